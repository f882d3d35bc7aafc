#include "platform/kms/presenter.h"

#include <stdlib.h>

#include "base/log.h"
#include "platform/dynamic_resolution.h"
#include "platform/kms/lid.h"
#include "platform/kms/page_flip.h"
#include "platform/system/clock.h"
#include "platform/system/hotplug.h"

// How long ticks wait for a flip that is late.
#define LATE_FLIP_WAIT (50 * MILLISECOND)
#define LID_INTERVAL (250 * MILLISECOND)

struct frame_record {
    struct frame_plan plan;
    nanos begun, begun_thread_time, pressed;
};

struct presenter {
    struct hotplug *hotplug;
    struct lid *lid;
    bool lid_shut;
    nanos next_lid_check;
    struct display display;
    int output_serial; // of the output that the fields below belong to, or zero for none
    struct page_flip_state flip;
    int buffer, buffer_age;      // of the one being painted
    struct flip_event last_flip; // the last whose event came
    bool flips_by_frame;         // one vblank for both fields of an interlaced mode
    struct pacer pacer;
    struct dynamic_resolution resolution;
    struct frame_record current, in_flight;
    struct presenter_stats stats;
};

struct presenter *presenter_create(const char *folder, struct error *error)
{
    struct hotplug *hotplug = hotplug_create(error);
    if (!hotplug)
        return NULL;
    struct presenter *presenter = allocate(1, sizeof *presenter);
    presenter->hotplug = hotplug;
    presenter->lid = lid_create();
    presenter->output_serial = -1;
    presenter->display.folder = folder;
    return presenter;
}

void presenter_destroy(struct presenter *presenter)
{
    if (!presenter)
        return;
    display_drop_output(&presenter->display);
    lid_destroy(presenter->lid);
    hotplug_destroy(presenter->hotplug);
    free(presenter);
}

void presenter_before_change(struct presenter *presenter, struct signal_hook hook)
{
    presenter->display.before_change = hook;
}

static void apply_options(struct presenter *presenter, const struct presenter_options *options)
{
    struct display_config config = options->config;
    struct display *display = &presenter->display;
    const struct kms_output *output = display->output;
    struct dynamic_resolution *resolution = &presenter->resolution;
    if (output && !options->in_play)
        dynamic_resolution_update(resolution, display->canvas.width, display->canvas.height,
                                  display->high_refresh);
    config.high_refresh = !resolution->no_high_refresh;
    if (config.canvas_is_set)
        resolution->short_side = 0;
    else
        config.canvas = (struct size){UINT16_MAX, resolution->short_side};
    display_configure(display, &config);
    presenter->pacer.avoid_misses = options->in_play;
    if (output && output->asleep != options->screen_off && !presenter->flip.in_flight)
        display_sleep(display, options->screen_off, clock_now());
}

static void poll_lid(struct presenter *presenter)
{
    if (clock_now() < presenter->next_lid_check)
        return;
    presenter->next_lid_check = clock_now() + LID_INTERVAL;
    const bool shut = lid_is_shut(presenter->lid);
    if (shut != presenter->lid_shut)
        display_request_probe(&presenter->display);
    presenter->lid_shut = shut;
}

// Returns whether the output has changed.
static bool update_display(struct presenter *presenter)
{
    struct display *display = &presenter->display;
    if (page_flip_has_failed(&presenter->flip)) {
        log_message("%s has stopped taking frames; setting it up again", display->connector);
        display_drop_output(display);
    }
    display_update(display, clock_now());
    const int serial = display->output ? display->output_serial : 0;
    if (serial == presenter->output_serial)
        return false;

    // The mode set waited for any flip in flight. Discard that event, as it is not a new flip's.
    if (serial)
        page_flip_read_events(display->output);
    presenter->output_serial = serial;
    presenter->flip = (struct page_flip_state){0};
    presenter->last_flip = (struct flip_event){0};
    presenter->flips_by_frame = false;
    pacer_init(&presenter->pacer, serial ? mode_period(&display->output->mode) : TICK_NANOS,
               clock_now());
    return true;
}

// Some drivers, such as the Pi 5's for composite before August 2025, have one vblank for both
// fields. That shows only in the time between two consecutive vblanks.
static nanos vblank_period(struct presenter *presenter, struct flip_event event)
{
    const drmModeModeInfo *mode = &presenter->display.output->mode;
    const nanos field = mode_period(mode);
    if (mode->flags & DRM_MODE_FLAG_INTERLACE &&
        event.sequence == presenter->last_flip.sequence + 1)
        presenter->flips_by_frame =
            (event.time - presenter->last_flip.time + field / 2) / field == 2;
    presenter->last_flip = event;
    return presenter->flips_by_frame ? 2 * field : field;
}

static void collect_flip(struct presenter *presenter)
{
    const struct flip_event event = page_flip_complete(&presenter->flip);
    if (!event.arrived)
        return;
    const struct frame_record *frame = &presenter->in_flight;
    struct presenter_stats *stats = &presenter->stats;
    // If the driver does not wait for vblank, one frame for each tick is smoothest.
    presenter->pacer.period = event.paced ? vblank_period(presenter, event) : TICK_NANOS;
    if (event.paced)
        stats->missed +=
            pacer_presented(&presenter->pacer, frame->plan, presenter->flip.submitted, event.time);
    stats->flips++;
    stats->frame_time += presenter->flip.submitted - frame->begun;
    stats->lead += event.time - frame->begun;
    if (frame->pressed) {
        stats->presses++;
        stats->press_lag += event.time - frame->pressed;
    }
}

// Returns whether it woke for an event, and not for the deadline.
static bool sleep_until(struct presenter *presenter, nanos deadline)
{
    const struct kms_output *output = presenter->display.output;
    struct pollfd watched[] = {
        {hotplug_descriptor(presenter->hotplug), POLLIN, 0},
        {output ? output->card.descriptor : -1, POLLIN, 0},
    };
    const bool woken = clock_wait(watched, COUNT_OF(watched), deadline);
    if (watched[0].revents) {
        hotplug_clear(presenter->hotplug);
        display_request_probe(&presenter->display);
    }
    if (watched[1].revents)
        page_flip_read_events(output);
    collect_flip(presenter);
    return woken;
}

struct presenter_frame presenter_wait(struct presenter *presenter,
                                      const struct presenter_options *options)
{
    apply_options(presenter, options);
    poll_lid(presenter);
    const bool changed = update_display(presenter);

    // The deadline keeps a stream of events, or a late flip, from holding up the frame.
    const nanos deadline = clock_now() + LATE_FLIP_WAIT;
    struct frame_plan plan;
    bool woken = true;
    while (woken) {
        const nanos now = clock_now();
        const bool blocked = presenter->flip.in_flight;
        plan = pacer_plan(&presenter->pacer, now, options->frame_delay);
        woken = sleep_until(presenter, blocked ? deadline : plan.start) && now < deadline;
        if (blocked && !woken)
            plan = pacer_plan(&presenter->pacer, clock_now(), false);
    }

    const struct kms_output *output = presenter->display.output;
    presenter->current = (struct frame_record){plan, clock_now(), clock_thread_time(), 0};
    return (struct presenter_frame){
        .steps = pacer_begin(&presenter->pacer, plan),
        .can_paint =
            output && !output->asleep && !options->screen_off && !presenter->flip.in_flight,
        .must_paint = !presenter->flip.flipped || presenter->flip.refused,
        .display_changed = changed,
    };
}

struct surface presenter_canvas(struct presenter *presenter, int *age)
{
    presenter->buffer = page_flip_begin_paint(&presenter->flip, &presenter->buffer_age);
    // The software scaler has one canvas for both buffers, so that is always one paint old.
    *age = presenter->display.scaler ? presenter->flip.paints > 1 : presenter->buffer_age;
    return display_canvas(&presenter->display, presenter->buffer);
}

// The painted box covers all that changed only if the buffers have been alternating.
static struct box damage_of(const struct presenter *presenter, struct box painted)
{
    const struct display *display = &presenter->display;
    if (display->scaler || presenter->buffer_age != OUTPUT_BUFFERS)
        return (struct box){0, 0, display->output->size.width, display->output->size.height};
    const struct box area = display_safe_area(display);
    return (struct box){area.left + painted.left, area.top + painted.top, area.left + painted.right,
                        area.top + painted.bottom};
}

void presenter_show(struct presenter *presenter, struct box painted, nanos pressed)
{
    const struct display *display = &presenter->display;
    if (display->scaler)
        software_scaler_blit(display->scaler, &display->output->buffers[presenter->buffer].surface);
    if (!page_flip_submit(&presenter->flip, display->output, damage_of(presenter, painted)))
        return;
    presenter->in_flight = presenter->current;
    presenter->in_flight.pressed = pressed;
    pacer_submitted(&presenter->pacer, presenter->current.plan, presenter->flip.submitted);
    dynamic_resolution_record(&presenter->resolution,
                              clock_thread_time() - presenter->current.begun_thread_time,
                              presenter->pacer.period, display->high_refresh);
}

const struct display *presenter_display(const struct presenter *presenter)
{
    return &presenter->display;
}

struct presenter_stats presenter_take_stats(struct presenter *presenter)
{
    const struct presenter_stats stats = presenter->stats;
    presenter->stats = (struct presenter_stats){0};
    return stats;
}
