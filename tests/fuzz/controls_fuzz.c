// The input is an input profile, and also the saved bindings. A device with every key then uses
// them.
#include <stdlib.h>

#include "controls/controls.h"
#include "controls/saved_bindings.h"
#include "fuzz.h"

static void check_reads_back(const char *saved)
{
    struct saved_bindings bindings;
    saved_bindings_read(&bindings, saved);
    char *written = saved_bindings_write(&bindings);
    saved_bindings_read(&bindings, written);
    char *again = saved_bindings_write(&bindings);
    assert(text_equal(written, again));
    free(written);
    free(again);
}

static void use_device(struct controls *controls)
{
    struct device_info info = {.name = "Panel", .vendor = 0x79, .product = 6, .touch = true};
    for (int key = 1; key < KEY_CNT; key++)
        info.keys[key] = true;
    info.axes[ABS_X] = info.axes[ABS_Y] = (struct axis_info){0, 255, 128};
    controls_event(controls, &(struct device_event){EVENT_ADDED, .info = &info});
    for (int key = 1; key < BTN_DIGI; key++)
        controls_event(controls, &(struct device_event){EVENT_KEY, .code = key, .value = 1});
    controls_event(controls, &(struct device_event){EVENT_AXIS, .code = ABS_X, .value = 255});
    controls_event(controls, &(struct device_event){EVENT_TOUCH, .value = 1, .at = {0.3f, 0.9f}});
    const vec2 at = controls_tick(controls, SECOND).fingers[0].at;
    assert(at.x >= 0 && at.x <= 1 && at.y >= 0 && at.y <= 1);
    controls_report(controls, &(struct machine_status){0});
    controls_device(controls, 0);
}

int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t size)
{
    fuzz_file("profiles/fuzz.ini", bytes, size);
    struct controls *controls = controls_create(".", &(struct problems){0});
    char *saved = fuzz_text(bytes, size);
    check_reads_back(saved);
    controls_restore(controls, STORE_READY, saved, (const int64_t[COIN_CHUTES]){0});
    use_device(controls);
    controls_destroy(controls);
    free(saved);
    return 0;
}
