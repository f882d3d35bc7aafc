// The sections on displays and inputs.

#include "app/doctor/doctor.h"
#include "app/loops/display_config.h"
#include "controls/controls.h"
#include "platform/input/backend.h"
#include "platform/system/node.h"
#include "platform/system/process.h"

static bool is_held_by_unit(const struct drm_card *card)
{
    const struct text holder = node_holder(card->path.chars);
    // Only root can see who holds a card.
    return card->state == CARD_BUSY && process_unit_is_running() &&
           (!holder.chars[0] || text_equal(holder.chars, "flapcade"));
}

static struct text card_use(const struct drm_card *card)
{
    if (card->state == CARD_UNOPENED)
        return text_format("cannot be opened");
    if (card->state == CARD_NO_DISPLAY)
        return text_format("%s, cannot display", card->driver);
    if (card->state == CARD_OURS)
        return text_format("%s, free%s", card->driver, card->atomic ? "" : ", cannot scale");
    const struct text holder =
        is_held_by_unit(card) ? text_format("flapcade.service") : node_holder(card->path.chars);
    return text_format("%s, in use by %s", card->driver,
                       holder.chars[0] ? holder.chars : "another program");
}

static void print_connector(FILE *out, const struct connector *connector,
                            struct mode_request request, bool chosen)
{
    const drmModeConnector *drm = connector->drm;
    if (!connector_is_present(connector)) {
        fprintf(out, "    %s: nothing connected\n", connector->name);
        return;
    }
    fprintf(out, "    %s: %s", connector->name, mode_name(drm->modes).chars);
    const drmModeModeInfo *faster = modes_high_refresh(drm, request);
    if (faster)
        fprintf(out, ", or %s while frames are cheap enough", mode_name(faster).chars);
    if (drm->connection != DRM_MODE_CONNECTED)
        fprintf(out, ", if anything is plugged in");
    if (connector->orientation != ROTATION_0)
        fprintf(out, ", turned by %d degrees", 90 * connector->orientation);
    fprintf(out, "; display.connector = %s", connector->id);
    // tools/run looks for these words.
    fprintf(out, "%s\n", chosen ? "; the picture goes here" : "");

    struct screen_choices modes;
    display_list_modes(connector, &modes);
    for (int i = 0; i < modes.count; i++)
        fprintf(out, "%s%s%s", i % 6 ? " " : "      ", modes.names[i],
                i % 6 == 5 || i == modes.count - 1 ? "\n" : "");
}

bool doctor_displays(FILE *out, const struct settings *settings)
{
    const struct display_config config = display_config_from_settings(settings);
    struct drm_probe probe;
    drm_probe_init(&probe, CARD_FOLDER, config.connector.chars, NULL);
    const struct connector *chosen = NULL;
    for (int i = 0; i < probe.connector_count && connector_is_present(&probe.connectors[i]); i++) {
        const struct connector *connector = &probe.connectors[i];
        modes_rank(connector->drm->modes, connector->drm->count_modes, config.mode);
        if (!chosen && (connector->card->state == CARD_OURS || is_held_by_unit(connector->card)))
            chosen = connector;
    }

    fprintf(out, "Displays\n");
    for (const struct drm_card *card = probe.cards; card < probe.cards + probe.card_count; card++) {
        fprintf(out, "  %s: %s\n", card->path.chars, card_use(card).chars);
        for (int i = 0; i < probe.connector_count; i++)
            if (probe.connectors[i].card == card)
                print_connector(out, &probe.connectors[i], config.mode,
                                &probe.connectors[i] == chosen && card->state == CARD_OURS);
    }
    const struct text fault =
        chosen ? display_config_fault(&config, chosen) : drm_probe_fault(&probe);
    drm_probe_finish(&probe);
    return doctor_advise(out, fault.chars);
}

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
