#include "platform/kms/display.h"

#include <errno.h>
#include <string.h>
#include <strings.h>

#include "base/log.h"

// No event tells that another program has let go of a card, or that memory has come free.
#define RETRY_INTERVAL SECOND
// How long a screen may take to come out of standby and say that it is there.
#define WAKING_TIME (15 * SECOND)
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
        !size_equal(old->canvas, wishes->canvas) || old->overscan != wishes->overscan ||
        old->mode.interlaced != wishes->mode.interlaced || old->aspect != wishes->aspect ||
        old->rotation_is_set != wishes->rotation_is_set)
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

void display_sleep(struct display *display, bool asleep, nanos now)
{
    announce_change(display);
    output_sleep(display->output, asleep);
    display->held_until = now + WAKING_TIME;
}

static void replace_output(struct display *display, struct output *output)
{
    output_destroy(display->output);
    stretcher_destroy(display->stretcher);
    display->output = output;
    display->stretcher = NULL;
    display->held_until = 0;
}

void display_drop(struct display *display)
{
    if (display->output)
        announce_change(display);
    replace_output(display, NULL);
    display->connector[0] = display->screen_id[0] = '\0';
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

static void list_screen(struct screen_list *list, const struct screen *screen)
{
    if (list->count == SCREEN_LIST_MAX)
        return;
    // The menu's rows must not move when one of them is picked, so they go by id.
    struct listed_screen *item = &list->items[list->count++];
    for (; item > list->items && strcmp(item[-1].id, screen->id) > 0; item--)
        item[0] = item[-1];
    const struct size size = mode_size(screen->connector->modes);
    TEXT_COPY(item->id, screen->id);
    TEXT_COPY(item->label, text_format("%s, %dx%d", screen->name, size.width, size.height).chars);
}

void display_list_modes(const struct screen *screen, struct screen_choices *modes)
{
    modes->count = 0;
    for (int i = 0; i < screen->connector->count_modes; i++)
        offer(modes, mode_name(&screen->connector->modes[i]).chars);
}

// Another overscan takes new buffers too, for their black edges.
static bool is_showing(const struct display *display, const struct screen *screen,
                       const drmModeModeInfo *mode, struct size size, struct size canvas)
{
    const struct output *output = display->output;
    return output && screen->card->was_open && !screen->link_failed &&
           output->connector == screen->connector->connector_id &&
           memcmp(&output->mode, mode, sizeof *mode) == 0 && size_equal(output->size, size) &&
           size_equal(display->canvas, canvas) && display->overscan == display->wishes.overscan;
}

// The old output stays lit until the new one is, so that a TV need not find the signal again,
// unless its memory is needed. `size` is the buffers'.
static bool try_output(struct display *display, const struct screen *screen,
                       const drmModeModeInfo *mode, struct size size, struct size canvas)
{
    if (is_showing(display, screen, mode, size, canvas))
        return true;
    announce_change(display);
    struct output *output = output_create(screen, mode, size);
    if (!output && errno == ENOMEM && display->output) {
        display_drop(display);
        output = output_create(screen, mode, size);
    }
    if (!output)
        return false;
    replace_output(display, output);
    if (!size_equal(canvas, size))
        display->stretcher = stretcher_create(canvas, size.width);
    display->canvas = canvas;
    display->outputs++;
    display->overscan = display->wishes.overscan;
    return true;
}

// Pixels that are not square are made by the plane, or failing that by the processor.
static bool try_mode(struct display *display, const struct screen *screen,
                     const drmModeModeInfo *mode)
{
    const struct size canvas = aspect_square_size(screen->connector, mode, display->wishes.aspect);
    return is_showing(display, screen, mode, mode_size(mode), canvas) ||
           try_output(display, screen, mode, canvas, canvas) ||
           (!size_equal(canvas, mode_size(mode)) &&
            try_output(display, screen, mode, mode_size(mode), canvas));
}

// Tries a scaled canvas, then a mode of about that size, then every mode from the best down. It
// never goes past the owner's video= mode, since another could harm an arcade monitor.
static bool try_modes(struct display *display, const struct screen *screen, struct text *fault)
{
    const drmModeModeInfo *modes = screen->connector->modes;
    const int count = screen->connector->count_modes;
    const struct display_wishes *wishes = &display->wishes;
    const struct size whole = aspect_square_size(screen->connector, modes, wishes->aspect);
    const struct size canvas = size_within(whole, wishes->canvas);
    if (!size_equal(canvas, whole)) {
        if (try_output(display, screen, modes, canvas, canvas))
            return true;
        const drmModeModeInfo *smaller = &modes[modes_smaller(modes, count, wishes->canvas)];
        if (smaller != modes && !mode_grants(modes, wishes->mode) && !mode_is_owners(modes) &&
            try_mode(display, screen, smaller))
            return true;
        if (wishes->canvas_is_set)
            *fault = text_format("This card cannot scale a canvas of %dx%d. Set display.canvas to "
                                 "auto, or choose a smaller mode.",
                                 canvas.width, canvas.height);
    }
    for (int i = 0; i < count; i++) {
        if (try_mode(display, screen, &modes[i]))
            return true;
        if (i == 0)
            *fault = text_format("%s cannot show %s: %m.%s", screen->name, mode_name(modes).chars,
                                 errno == ENOMEM ? " On a Raspberry Pi, raise the CMA size." : "");
        if (mode_is_owners(&modes[i]))
            break;
    }
    return false;
}

struct text display_unmet_wish(const struct display_wishes *wishes, const struct screen *screen)
{
    const char *connector = wishes->connector.chars;
    if (strcasecmp(connector, "auto") != 0 && !screen_has_name(screen, connector))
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

    const enum rotation console =
        display->wishes.rotation_is_set ? ROTATION_0 : screen->console_rotation;
    display->orientation = (screen->orientation + console) % (ROTATION_270 + 1);
    TEXT_COPY(display->connector, screen->name);
    TEXT_COPY(display->screen_id, screen->id);
    display_list_modes(screen, &display->modes);
    return true;
}

// Some screens seem unplugged in standby, and come back only after seconds of signal.
static bool is_still_waking(const struct display *display, const struct survey *survey, nanos now)
{
    for (int i = 0; i < survey->screen_count && now < display->held_until; i++)
        if (survey->screens[i].card->was_open &&
            survey->screens[i].connector->connector_id == display->output->connector)
            return !screen_is_present(&survey->screens[i]);
    return false;
}

void display_update(struct display *display, nanos now)
{
    // A screen in standby may seem unplugged, and letting go of it would wake it.
    if (now < display->next_survey || (display->output && display->output->asleep))
        return;
    struct survey survey;
    survey_init(&survey, display->folder, display->wishes.connector.chars,
                display->output ? &display->output->card : NULL);
    if (is_still_waking(display, &survey, now)) {
        survey_finish(&survey);
        display->next_survey = display->held_until;
        return;
    }

    struct text fault = {""};
    bool lit = false;
    display->screens.count = 0;
    for (int i = 0; i < survey.screen_count; i++) {
        const struct screen *screen = &survey.screens[i];
        if (screen->card->state == CARD_OURS && screen_is_present(screen)) {
            list_screen(&display->screens, screen);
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

struct box display_safe_area(const struct display *display)
{
    const struct size whole = display->canvas;
    const int left = whole.width * display->overscan / 100;
    const int top = whole.height * display->overscan / 100;
    return (struct box){left, top, whole.width - left, whole.height - top};
}

struct surface display_canvas(const struct display *display, int buffer)
{
    const struct surface *whole = display->stretcher ? &display->stretcher->canvas
                                                     : &display->output->buffers[buffer].surface;
    const struct box area = display_safe_area(display);
    return (struct surface){surface_row(whole, area.top) + area.left, area.right - area.left,
                            area.bottom - area.top, whole->pitch};
}
