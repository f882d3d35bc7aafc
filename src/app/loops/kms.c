// The frame loop on KMS.

#include <stdlib.h>

#include "app/cli/commands.h"
#include "app/live.h"
#include "app/loops/display_config.h"
#include "app/loops/fault_status.h"
#include "base/log.h"
#include "platform/input/backend.h"
#include "platform/kms/presenter.h"
#include "platform/system/clock.h"
#include "platform/system/process.h"

struct kms_loop {
    struct process process;
    struct input_backend *input;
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

static void log_display(struct app *app, const struct display *display)
{
    if (!display->output) {
        app_log(app, (struct log_event){.kind = LOG_DISPLAY});
        return;
    }
    const struct live_screen screen = describe(display);
    const struct text mode = mode_name(&display->output->mode);
    app_log(app, (struct log_event){LOG_DISPLAY, mode.chars,
                                    .display = {display->connector, display->output->card.driver,
                                                display->screen_id, screen.width, screen.height}});
}

static double mean_ms(nanos sum, int count)
{
    return count ? (double)sum / count / MILLISECOND : 0;
}

static void log_figures(struct kms_loop *loop)
{
    const struct presenter_stats stats = presenter_take_stats(loop->presenter);
    const nanos now = clock_now();
    app_log(loop->live.app,
            (struct log_event){LOG_FRAMES,
                               .frames = {
                                   .seconds = (double)(now - loop->last_report) / SECOND,
                                   .frame_ms = mean_ms(stats.frame_time, stats.flips),
                                   .read_to_vblank_ms = mean_ms(stats.lead, stats.flips),
                                   .press_to_vblank_ms = mean_ms(stats.press_lag, stats.presses),
                                   .flips = stats.flips,
                                   .missed = stats.missed,
                                   .presses = stats.presses,
                               }});
    loop->last_report = now;
}

static void run_frame(struct kms_loop *loop)
{
    struct live *live = &loop->live;
    const struct settings *settings = app_settings(live->app);
    const struct presenter_options options = {
        .config = display_config_from_settings(settings),
        .frame_delay = settings->display.frame_delay == FRAME_DELAY_AUTO,
        .in_play = app_in_play(live->app),
        .screen_off = app_wants_screen_off(live->app),
    };
    const struct presenter_frame frame = presenter_wait(loop->presenter, &options);

    const struct display *display = presenter_display(loop->presenter);
    live->status.screens = display->screens;
    live->status.modes = display->modes;
    live->status.faults[PART_DISPLAY] = display->fault;
    live_begin_frame(live, describe(display));
    input_backend_drain(loop->input, live_event, live);
    const nanos pressed = live_run(live, frame.steps.ticks);

    if (frame.can_paint && (live_draw(live, frame.steps.blend) || frame.must_paint)) {
        int age;
        const struct surface canvas = presenter_canvas(loop->presenter, &age);
        presenter_show(loop->presenter, app_paint(live->app, &canvas, age), pressed);
    }
    if (frame.display_changed)
        log_display(live->app, display);
    live_end_frame(live);
}

static void drive_lamps(struct kms_loop *loop)
{
    const struct settings *settings = app_settings(loop->live.app);
    const struct lamp_names names = {{
        settings->lamps.start1,
        settings->lamps.start2,
        settings->lamps.start3,
        settings->lamps.start4,
        [LAMP_COIN_METER] = settings->lamps.coin_meter,
        [LAMP_COIN_LOCKOUT] = settings->lamps.coin_lockout,
    }};
    input_backend_set_lamps(loop->input, &names, app_lamps(loop->live.app));
    loop->live.status.faults[PART_LAMPS] = input_backend_lamp_fault(loop->input);
}

// A desktop will not let go of the screen, and we would hold its keyboard and mouse meanwhile.
static bool waits_in_vain(const struct kms_loop *loop)
{
    return !loop->live.status.has_picture && !loop->process.under_unit &&
           (getenv("DISPLAY") || getenv("WAYLAND_DISPLAY"));
}

static int run_frames(struct kms_loop *loop)
{
    loop->live.status.under_unit = loop->process.under_unit;
    loop->live.status.on_kms = true;
    loop->last_report = clock_now();
    // Or the wrong screen would light first, or in a mode that it cannot show.
    app_await_settings(loop->live.app);
    run_frame(loop);
    if (waits_in_vain(loop)) {
        log_message("on a desktop, run flapcade-window instead");
        return STATUS_FAILURE;
    }
    while (app_exit_request(loop->live.app) == EXIT_NONE) {
        drive_lamps(loop);
        input_backend_set_connector(loop->input, loop->live.screen.connector);
        fault_status_update(&loop->fault_status, app_cabinet(loop->live.app), clock_now());
        const int64_t calendar = app_take_clock_request(loop->live.app);
        if (calendar && loop->process.under_unit)
            process_set_clock(calendar);
        const enum process_signal signal = process_check_in(&loop->process, clock_now());
        if (signal == SIGNAL_STOP)
            break;
        if (signal == SIGNAL_REPORT)
            log_figures(loop);
        run_frame(loop);
    }
    return process_exit_status(&loop->process, app_exit_request(loop->live.app));
}

int command_run(const struct options *options)
{
    struct kms_loop loop = {0};
    struct error error;
    int status = STATUS_FAILURE;
    process_init(&loop.process);
    // Input comes first: after a crash, coins are waiting in a short queue.
    if (!(loop.input = input_backend_create(&error)) ||
        !(loop.presenter = presenter_create(CARD_FOLDER, &error))) {
        log_message("%s", error.message);
    } else if (live_init(&loop.live, options, false)) {
        presenter_before_change(loop.presenter,
                                (struct signal_hook){live_release_screen, &loop.live});
        status = run_frames(&loop);
        presenter_before_change(loop.presenter, (struct signal_hook){0});
        live_finish(&loop.live);
    }
    input_backend_destroy(loop.input);
    presenter_destroy(loop.presenter);
    process_finish(&loop.process);
    return status;
}
