#include "platform/kms/display.h"

#include <errno.h>
#include <string.h>
#include <strings.h>

#include "base/log.h"

// No event tells that another program has let go of a card, or that memory has come free.
#define RETRY_INTERVAL SECOND
#define NEVER INT64_MAX

void display_init(struct display *display, const char *folder)
{
    *display = (struct display){.folder = folder};
}

void display_finish(struct display *display)
{
    display_drop(display);
}

void display_wish(struct display *display, const struct display_wishes *wishes)
{
    const struct display_wishes *old = &display->wishes;
    if (!text_equal(old->connector.chars, wishes->connector.chars) ||
        !size_equal(old->mode.size, wishes->mode.size) || old->mode.hertz != wishes->mode.hertz ||
        !size_equal(old->canvas, wishes->canvas) || old->overscan != wishes->overscan)
        display_suspect(display);
    display->wishes = *wishes;
}

void display_suspect(struct display *display)
{
    display->next_survey = 0;
}

static void announce_change(struct display *display)
{
    if (display->before_change.call)
        display->before_change.call(display->before_change.context);
}

void display_sleep(struct display *display, bool asleep)
{
    announce_change(display);
    output_sleep(display->output, asleep);
}

void display_drop(struct display *display)
{
    if (display->output)
        announce_change(display);
    output_destroy(display->output);
    display->output = NULL;
    display->connector[0] = '\0';
    display->modes.count = 0;
    display_suspect(display);
}

static void offer(struct screen_choices *choices, const char *name)
{
    for (int i = 0; i < choices->count; i++)
        if (text_equal(choices->names[i], name))
            return;
    if (choices->count == SCREEN_CHOICES_MAX)
        return;
    TEXT_COPY(choices->names[choices->count], name);
    choices->count++;
}

void display_list_modes(const struct screen *screen, struct screen_choices *modes)
{
    modes->count = 0;
    for (int i = 0; i < screen->connector->count_modes; i++)
        offer(modes, mode_name(&screen->connector->modes[i]).chars);
}

// Another overscan takes new buffers too, for their black edges.
static bool is_showing(const struct display *display, const struct screen *screen,
                       const drmModeModeInfo *mode, struct size size)
{
    const struct output *output = display->output;
    return output && screen->card->was_open && !screen->link_failed &&
           output->connector == screen->connector->connector_id &&
           memcmp(&output->mode, mode, sizeof *mode) == 0 && size_equal(output->size, size) &&
           display->overscan == display->wishes.overscan;
}

// The old output stays lit until the new one is, so that a TV need not find the signal again,
// unless its memory is needed.
static bool try_output(struct display *display, const struct screen *screen,
                       const drmModeModeInfo *mode, struct size size)
{
    if (is_showing(display, screen, mode, size))
        return true;
    announce_change(display);
    struct output *output = output_create(screen, mode, size);
    if (!output && errno == ENOMEM && display->output) {
        display_drop(display);
        output = output_create(screen, mode, size);
    }
    if (!output)
        return false;
    output_destroy(display->output);
    display->output = output;
    display->outputs++;
    display->overscan = display->wishes.overscan;
    return true;
}

// Tries a scaled canvas, then a mode of about that size, then every mode from the best down.
static bool try_modes(struct display *display, const struct screen *screen, struct text *fault)
{
    const drmModeModeInfo *modes = screen->connector->modes;
    const int count = screen->connector->count_modes;
    const struct display_wishes *wishes = &display->wishes;
    const struct size canvas = size_within(mode_size(modes), wishes->canvas);
    if (!size_equal(canvas, mode_size(modes))) {
        if (try_output(display, screen, modes, canvas))
            return true;
        const drmModeModeInfo *smaller = &modes[modes_smaller(modes, count, wishes->canvas)];
        if (smaller != modes && !mode_grants(modes, wishes->mode) &&
            try_output(display, screen, smaller, mode_size(smaller)))
            return true;
        if (wishes->canvas_is_set)
            *fault = text_format("This card cannot scale a canvas of %dx%d. Set display.canvas to "
                                 "auto, or choose a smaller mode.",
                                 canvas.width, canvas.height);
    }
    for (int i = 0; i < count; i++) {
        if (try_output(display, screen, &modes[i], mode_size(&modes[i])))
            return true;
        if (i == 0)
            *fault = text_format("%s cannot show %s: %m.%s", screen->name, mode_name(modes).chars,
                                 errno == ENOMEM ? " On a Raspberry Pi, raise the CMA size." : "");
    }
    return false;
}

struct text display_unmet_wish(const struct display_wishes *wishes, const struct screen *screen)
{
    const char *connector = wishes->connector.chars;
    if (strcasecmp(connector, "auto") != 0 && strcasecmp(connector, screen->name) != 0)
        return text_format("There is no screen on %s, so the picture is on %s. Check the cable, or "
                           "set display.connector to auto.",
                           connector, screen->name);
    if (wishes->mode.size.width && !mode_grants(screen->connector->modes, wishes->mode))
        return text_format("The screen on %s lacks the mode in display.mode, so it shows %s. "
                           "Choose another, or auto.",
                           screen->name, mode_name(screen->connector->modes).chars);
    return (struct text){""};
}

static bool try_screen(struct display *display, const struct screen *screen, struct text *fault)
{
    drmModeConnector *connector = screen->connector;
    modes_rank(connector->modes, connector->count_modes, display->wishes.mode);
    if (!try_modes(display, screen, fault))
        return false;
    if (!fault->chars[0])
        *fault = display_unmet_wish(&display->wishes, screen);

    display->orientation = screen->orientation;
    TEXT_COPY(display->connector, screen->name);
    display_list_modes(screen, &display->modes);
    return true;
}

void display_update(struct display *display, nanos now)
{
    // A screen in standby may seem unplugged, and letting go of it would wake it.
    if (now < display->next_survey || (display->output && display->output->asleep))
        return;
    struct survey survey;
    survey_init(&survey, display->folder, display->wishes.connector.chars,
                display->output ? &display->output->card : NULL);

    struct text fault = {""};
    bool lit = false;
    display->connectors.count = 0;
    for (int i = 0; i < survey.screen_count; i++) {
        const struct screen *screen = &survey.screens[i];
        if (screen->card->state == CARD_OURS && screen_is_present(screen)) {
            offer(&display->connectors, screen->name);
            lit = lit || try_screen(display, screen, &fault);
        }
    }
    if (!lit)
        display_drop(display);
    if (!lit && !fault.chars[0])
        fault = survey_fault(&survey);
    survey_finish(&survey);

    if (fault.chars[0] && !text_equal(fault.chars, display->fault.chars))
        log_message("%s", fault.chars);
    display->fault = fault;
    display->next_survey = lit ? NEVER : now + RETRY_INTERVAL;
}

struct surface display_canvas(const struct display *display, int buffer)
{
    const struct surface *whole = &display->output->buffers[buffer].surface;
    const int left = whole->width * display->overscan / 100;
    const int top = whole->height * display->overscan / 100;
    return (struct surface){surface_row(whole, top) + left, whole->width - 2 * left,
                            whole->height - 2 * top, whole->pitch};
}
