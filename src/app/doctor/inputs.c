#include "app/doctor/doctor.h"
#include "controls/controls.h"
#include "platform/input/backend.h"

bool doctor_inputs(FILE *out, const struct settings *settings, const char *share, const char *saved,
                   struct problems *problems)
{
    struct controls *controls = controls_create(share, problems);
    controls_restore(controls, STORE_READY, saved ? saved : "", (const int64_t[COIN_CHUTES]){0});
    input_backend_list(controls_event, controls);

    fprintf(out, "\nInputs\n");
    bool well = true;
    for (int i = 0; i < controls_device_count(controls); i++) {
        const struct device_summary device = controls_device(controls, i);
        fprintf(out, "  %s: %s\n    %s\n", device.name.chars, device.use.chars, device.where.chars);
        if (device.unusable)
            well &= doctor_advise(out, device.advice.chars);
        else if (device.advice.chars[0])
            fprintf(out, "    %s\n", device.advice.chars);
    }
    struct machine_status status = {0};
    controls_report(controls, &status);
    if (well && !status.styles)
        well = doctor_advise(out, "There are no buttons and no touch screen. Plug one in.");
    if (settings->coins.mode == COINS_PAID && !controls_coins_are_bound(controls))
        well = doctor_advise(out, "The cabinet is paid, but its coin inputs are not bound. Bind "
                                  "them in the service menu.");
    controls_destroy(controls);
    return well;
}
