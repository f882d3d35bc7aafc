// The frame loop on KMS.

#include <stdlib.h>

#include "app/commands.h"
#include "app/fault_status.h"
#include "app/live.h"
#include "app/wishes.h"
#include "base/log.h"
#include "platform/input/input.h"
#include "platform/kms/presenter.h"
#include "platform/system/clock.h"
#include "platform/system/process.h"

struct run {
    struct process process;
    struct input *input;
    struct presenter *presenter;
    struct live live;
    struct fault_status fault_status;
    nanos last_report;
};

static struct live_screen describe(const struct display *display)
{
    const struct surface canvas =
        display->output ? display_canvas(display, 0) : (struct surface){0};
    return (struct live_screen){
        .width = canvas.width,
        .height = canvas.height,
        .orientation = display->orientation,
        .overscan = display->overscan,
        .connector = display->connector,
        .lit = display->output && !display->output->asleep,
    };
}

static void log_display(struct arcade *arcade, const struct display *display)
{
    if (!display->output) {
        arcade_log(arcade, (struct log_event){.kind = LOG_DISPLAY});
        return;
    }
    const struct live_screen screen = describe(display);
    const struct text mode = mode_name(&display->output->mode);
    arcade_log(arcade,
               (struct log_event){LOG_DISPLAY, mode.chars,
                                  .display = {display->connector, display->output->card.driver,
                                              display->screen_id, screen.width, screen.height}});
}

static double mean_ms(nanos sum, int count)
{
    return count ? (double)sum / count / MILLISECOND : 0;
}

static void log_figures(struct run *run)
{
    const struct presenter_figures figures = presenter_take_figures(run->presenter);
    const nanos now = clock_now();
    arcade_log(
        run->live.arcade,
        (struct log_event){LOG_FRAMES,
                           .frames = {
                               .seconds = (double)(now - run->last_report) / SECOND,
                               .frame_ms = mean_ms(figures.frame_time, figures.flips),
                               .read_to_vblank_ms = mean_ms(figures.lead, figures.flips),
                               .press_to_vblank_ms = mean_ms(figures.press_lag, figures.presses),
                               .flips = figures.flips,
                               .missed = figures.missed,
                               .presses = figures.presses,
                           }});
    run->last_report = now;
}

static void run_frame(struct run *run)
{
    struct live *live = &run->live;
    const struct settings *settings = arcade_settings(live->arcade);
    const struct presenter_options options = {
        .wishes = wishes_from_settings(settings),
        .frame_delay = settings->display.frame_delay == FRAME_DELAY_AUTO,
        .in_play = arcade_in_play(live->arcade),
        .screen_off = arcade_wants_screen_off(live->arcade),
    };
    const struct presenter_frame frame = presenter_wait(run->presenter, &options);

    const struct display *display = presenter_display(run->presenter);
    live->status.screens = display->screens;
    live->status.modes = display->modes;
    live->status.faults[PART_DISPLAY] = display->fault;
    live_begin_frame(live, describe(display));
    input_drain(run->input, live_event, live);
    const nanos pressed = live_run(live, frame.steps.ticks);

    if (frame.can_paint && (live_draw(live, frame.steps.blend) || frame.must_paint)) {
        int age;
        const struct surface canvas = presenter_canvas(run->presenter, &age);
        presenter_show(run->presenter, arcade_paint(live->arcade, &canvas, age), pressed);
    }
    if (frame.display_changed)
        log_display(live->arcade, display);
    live_end_frame(live);
}

static void drive_lamps(struct run *run)
{
    const struct settings *settings = arcade_settings(run->live.arcade);
    const struct lamp_names names = {{
        settings->lamps.start1,
        settings->lamps.start2,
        settings->lamps.start3,
        settings->lamps.start4,
        [LAMP_COIN_METER] = settings->lamps.coin_meter,
        [LAMP_COIN_LOCKOUT] = settings->lamps.coin_lockout,
    }};
    input_set_lamps(run->input, &names, arcade_lamps(run->live.arcade));
    run->live.status.faults[PART_LAMPS] = input_lamp_fault(run->input);
}

// A desktop will not let go of the screen, and we would hold its keyboard and mouse meanwhile.
static bool waits_in_vain(const struct run *run)
{
    return !run->live.status.has_picture && !run->process.under_unit &&
           (getenv("DISPLAY") || getenv("WAYLAND_DISPLAY"));
}

static int run_frames(struct run *run)
{
    run->live.status.under_unit = run->process.under_unit;
    run->live.status.on_kms = true;
    run->last_report = clock_now();
    // Or the wrong screen would light first, or in a mode that it cannot show.
    arcade_await_settings(run->live.arcade);
    run_frame(run);
    if (waits_in_vain(run)) {
        log_message("on a desktop, run flapcade-window instead");
        return STATUS_FAILURE;
    }
    while (arcade_exit_request(run->live.arcade) == EXIT_NONE) {
        drive_lamps(run);
        input_set_connector(run->input, run->live.screen.connector);
        fault_status_update(&run->fault_status, arcade_cabinet(run->live.arcade), clock_now());
        const int64_t calendar = arcade_take_clock_request(run->live.arcade);
        if (calendar && run->process.under_unit)
            process_set_clock(calendar);
        const enum process_signal signal = process_check_in(&run->process, clock_now());
        if (signal == SIGNAL_STOP)
            break;
        if (signal == SIGNAL_REPORT)
            log_figures(run);
        run_frame(run);
    }
    return process_exit_status(&run->process, arcade_exit_request(run->live.arcade));
}

int command_run(const struct options *options)
{
    struct run run = {0};
    struct error error;
    int status = STATUS_FAILURE;
    process_init(&run.process);
    // Input comes first: after a crash, coins are waiting in a short queue.
    if (!(run.input = input_create(&error)) ||
        !(run.presenter = presenter_create(CARD_FOLDER, &error))) {
        log_message("%s", error.message);
    } else if (live_init(&run.live, options, false)) {
        presenter_before_change(run.presenter,
                                (struct signal_hook){live_release_screen, &run.live});
        status = run_frames(&run);
        presenter_before_change(run.presenter, (struct signal_hook){0});
        live_finish(&run.live);
    }
    input_destroy(run.input);
    presenter_destroy(run.presenter);
    process_finish(&run.process);
    return status;
}
