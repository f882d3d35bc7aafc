#include "platform/kms/display.h"

#include <errno.h>
#include <string.h>
#include <strings.h>

#include "base/log.h"

// No event says that another program has released a card, or that memory has been freed.
#define RETRY_INTERVAL SECOND
// How long a screen may take to come out of standby and say that it is there.
#define WAKING_TIME (15 * SECOND)
#define NEVER INT64_MAX

void display_configure(struct display *display, const struct display_config *config)
{
    const struct display_config *old = &display->config;
    if (!text_equal(old->connector.chars, config->connector.chars) ||
        !size_equal(old->mode.size, config->mode.size) || old->mode.hertz != config->mode.hertz ||
        !size_equal(old->canvas, config->canvas) || old->overscan != config->overscan ||
        old->mode.interlaced != config->mode.interlaced || old->aspect != config->aspect ||
        old->rotation_is_set != config->rotation_is_set ||
        old->high_refresh != config->high_refresh)
        display_request_probe(display);
    display->config = *config;
}

void display_request_probe(struct display *display)
{
    display->next_probe = 0;
}

static void notify_before_change(struct display *display)
{
    if (display->before_change.call)
        display->before_change.call(display->before_change.context);
}

void display_sleep(struct display *display, bool asleep, nanos now)
{
    notify_before_change(display);
    output_sleep(display->output, asleep);
    display->held_until = now + WAKING_TIME;
}

static void replace_output(struct display *display, struct kms_output *output)
{
    output_destroy(display->output);
    software_scaler_destroy(display->scaler);
    display->output = output;
    display->scaler = NULL;
    display->held_until = 0;
}

void display_drop_output(struct display *display)
{
    if (display->output)
        notify_before_change(display);
    replace_output(display, NULL);
    display->connector[0] = display->screen_id[0] = '\0';
    display->modes.count = 0;
    display_request_probe(display);
}

static void add_mode_name(struct screen_choices *choices, const char *name)
{
    for (int i = 0; i < choices->count; i++)
        if (text_equal(choices->names[i], name))
            return;
    if (choices->count == SCREEN_CHOICES_MAX)
        return;
    TEXT_COPY(choices->names[choices->count], name);
    choices->count++;
}

static void list_connector(struct screen_list *list, const struct connector *connector)
{
    if (list->count == SCREEN_LIST_MAX)
        return;
    // The menu's rows must not move when one of them is picked, so they go by id.
    struct listed_screen *item = &list->items[list->count++];
    for (; item > list->items && strcmp(item[-1].id, connector->id) > 0; item--)
        item[0] = item[-1];
    const struct size size = mode_size(connector->drm->modes);
    TEXT_COPY(item->id, connector->id);
    TEXT_COPY(item->label,
              text_format("%s, %dx%d", connector->name, size.width, size.height).chars);
}

void display_list_modes(const struct connector *connector, struct screen_choices *modes)
{
    modes->count = 0;
    for (int i = 0; i < connector->drm->count_modes; i++)
        add_mode_name(modes, mode_name(&connector->drm->modes[i]).chars);
}

// A change of overscan needs new buffers too, so that their edges are black.
static bool is_showing(const struct display *display, const struct connector *connector,
                       const drmModeModeInfo *mode, struct size size, struct size canvas)
{
    const struct kms_output *output = display->output;
    return output && connector->card->was_open && !connector->link_failed &&
           output->connector == connector->drm->connector_id &&
           memcmp(&output->mode, mode, sizeof *mode) == 0 && size_equal(output->size, size) &&
           size_equal(display->canvas, canvas) && display->overscan == display->config.overscan;
}

// The old output is kept until the new one works, so that a TV need not find the signal again,
// unless its memory is needed. `size` is that of the buffers.
static bool try_output(struct display *display, const struct connector *connector,
                       const drmModeModeInfo *mode, struct size size, struct size canvas)
{
    if (is_showing(display, connector, mode, size, canvas))
        return true;
    notify_before_change(display);
    struct kms_output *output = output_create(connector, mode, size);
    if (!output && errno == ENOMEM && display->output) {
        display_drop_output(display);
        output = output_create(connector, mode, size);
    }
    if (!output)
        return false;
    replace_output(display, output);
    if (!size_equal(canvas, size))
        display->scaler = software_scaler_create(canvas, size.width);
    display->canvas = canvas;
    display->output_serial++;
    display->overscan = display->config.overscan;
    return true;
}

// For pixels that are not square the plane stretches the canvas, or failing that the processor.
static bool try_mode(struct display *display, const struct connector *connector,
                     const drmModeModeInfo *mode)
{
    const struct size canvas = mode_square_size(connector->drm, mode, display->config.aspect);
    return is_showing(display, connector, mode, mode_size(mode), canvas) ||
           try_output(display, connector, mode, canvas, canvas) ||
           (!size_equal(canvas, mode_size(mode)) &&
            try_output(display, connector, mode, mode_size(mode), canvas));
}

// A refusal is no fault, since the owner did not ask for the mode.
static bool try_high_refresh(struct display *display, const struct connector *connector)
{
    const struct display_config *config = &display->config;
    const drmModeModeInfo *mode = modes_high_refresh(connector->drm, config->mode);
    if (!config->high_refresh || !mode)
        return false;
    const struct size whole = mode_square_size(connector->drm, mode, config->aspect);
    const struct size canvas = size_within(whole, config->canvas);
    return size_equal(canvas, whole) ? try_mode(display, connector, mode)
                                     : try_output(display, connector, mode, canvas, canvas);
}

// Tries a scaled canvas, then a mode of about that size, then every mode from the best down. It
// never goes past the owner's video= mode, since another could harm an arcade monitor.
static bool try_modes(struct display *display, const struct connector *connector,
                      struct text *fault)
{
    const drmModeModeInfo *modes = connector->drm->modes;
    const int count = connector->drm->count_modes;
    const struct display_config *config = &display->config;
    const struct size whole = mode_square_size(connector->drm, modes, config->aspect);
    const struct size canvas = size_within(whole, config->canvas);
    if (!size_equal(canvas, whole)) {
        if (try_output(display, connector, modes, canvas, canvas))
            return true;
        const drmModeModeInfo *smaller = &modes[modes_smaller(modes, count, config->canvas)];
        if (smaller != modes && !mode_matches(modes, config->mode) &&
            !mode_is_user_defined(modes) && try_mode(display, connector, smaller))
            return true;
        if (config->canvas_is_set)
            *fault = text_format("This card cannot scale a canvas of %dx%d. Set display.canvas to "
                                 "auto, or choose a smaller mode.",
                                 canvas.width, canvas.height);
    }
    for (int i = 0; i < count; i++) {
        if (try_mode(display, connector, &modes[i]))
            return true;
        if (i == 0)
            *fault =
                text_format("%s cannot show %s: %m.%s", connector->name, mode_name(modes).chars,
                            errno == ENOMEM ? " On a Raspberry Pi, raise the CMA size." : "");
        if (mode_is_user_defined(&modes[i]))
            break;
    }
    return false;
}

struct text display_config_fault(const struct display_config *config,
                                 const struct connector *connector)
{
    const char *wanted = config->connector.chars;
    if (strcasecmp(wanted, "auto") != 0 && !connector_has_name(connector, wanted))
        return text_format("There is no screen on %s, so the picture is on %s. Check the cable, or "
                           "set display.connector to auto.",
                           wanted, connector->name);
    if (config->mode.size.width && !mode_matches(connector->drm->modes, config->mode))
        return text_format("The screen on %s lacks the mode in display.mode, so it shows %s. "
                           "Choose another, or auto.",
                           connector->name, mode_name(connector->drm->modes).chars);
    return (struct text){""};
}

static bool try_connector(struct display *display, const struct connector *connector,
                          struct text *fault)
{
    drmModeConnector *drm = connector->drm;
    modes_rank(drm->modes, drm->count_modes, display->config.mode);
    display->high_refresh = try_high_refresh(display, connector);
    if (!display->high_refresh && !try_modes(display, connector, fault))
        return false;
    if (!fault->chars[0])
        *fault = display_config_fault(&display->config, connector);

    const enum rotation console =
        display->config.rotation_is_set ? ROTATION_0 : connector->console_rotation;
    display->orientation = (connector->orientation + console) % (ROTATION_270 + 1);
    TEXT_COPY(display->connector, connector->name);
    TEXT_COPY(display->screen_id, connector->id);
    display_list_modes(connector, &display->modes);
    return true;
}

// Some screens seem unplugged in standby, and come back only after seconds of signal.
static bool is_still_waking(const struct display *display, const struct drm_probe *probe, nanos now)
{
    for (int i = 0; i < probe->connector_count && now < display->held_until; i++)
        if (probe->connectors[i].card->was_open &&
            probe->connectors[i].drm->connector_id == display->output->connector)
            return !connector_is_present(&probe->connectors[i]);
    return false;
}

void display_update(struct display *display, nanos now)
{
    // A screen in standby may seem unplugged, and dropping its output would wake it.
    if (now < display->next_probe || (display->output && display->output->asleep))
        return;
    struct drm_probe probe;
    drm_probe_init(&probe, display->folder, display->config.connector.chars,
                   display->output ? &display->output->card : NULL);
    if (is_still_waking(display, &probe, now)) {
        drm_probe_finish(&probe);
        display->next_probe = display->held_until;
        return;
    }

    struct text fault = {""};
    bool lit = false;
    display->screens.count = 0;
    for (int i = 0; i < probe.connector_count; i++) {
        const struct connector *connector = &probe.connectors[i];
        if (connector->card->state == CARD_OURS && connector_is_present(connector)) {
            list_connector(&display->screens, connector);
            lit = lit || try_connector(display, connector, &fault);
        }
    }
    if (!lit)
        display_drop_output(display);
    if (!lit && !fault.chars[0])
        fault = drm_probe_fault(&probe);
    drm_probe_finish(&probe);

    if (fault.chars[0] && !text_equal(fault.chars, display->fault.chars))
        log_message("%s", fault.chars);
    display->fault = fault;
    display->next_probe = lit ? NEVER : now + RETRY_INTERVAL;
}

struct box display_safe_area(const struct display *display)
{
    const struct size whole = display->canvas;
    const int left = whole.width * display->overscan / 100;
    const int top = whole.height * display->overscan / 100;
    return (struct box){left, top, whole.width - left, whole.height - top};
}

struct surface display_canvas(const struct display *display, int buffer)
{
    const struct surface *whole =
        display->scaler ? &display->scaler->canvas : &display->output->buffers[buffer].surface;
    const struct box area = display_safe_area(display);
    return (struct surface){surface_row(whole, area.top) + area.left, area.right - area.left,
                            area.bottom - area.top, whole->pitch};
}
