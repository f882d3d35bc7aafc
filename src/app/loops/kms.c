// The frame loop on KMS: the real cabinet, by hand or as flapcade.service.

#include <stdlib.h>

#include "app/app.h"
#include "app/cli/commands.h"
#include "app/loops/display_config.h"
#include "app/loops/fault_status.h"
#include "app/paid_mark.h"
#include "base/log.h"
#include "platform/input/backend.h"
#include "platform/kms/presenter.h"
#include "platform/system/clock.h"
#include "platform/system/gpio_overlay.h"
#include "platform/system/process.h"

struct kms_loop {
    struct process process;
    struct input_backend *input;
    struct presenter *presenter;
    struct app *app;
    struct fault_status fault_status;
    nanos last_report;
    bool has_gpio_overlay;
};

static struct app_display describe(const struct display *display)
{
    const struct surface canvas =
        display->output ? display_canvas(display, 0) : (struct surface){0};
    return (struct app_display){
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
    const struct text mode = mode_name(&display->output->mode);
    app_log(app, (struct log_event){LOG_DISPLAY, mode.chars,
                                    .display = {display->connector, display->output->card.driver,
                                                display->screen_id, app->display.width,
                                                app->display.height}});
}

static double mean_ms(nanos sum, int count)
{
    return count ? (double)sum / count / MILLISECOND : 0;
}

static void log_frame_stats(struct kms_loop *loop)
{
    const struct presenter_stats stats = presenter_take_stats(loop->presenter);
    const nanos now = clock_now();
    app_log(loop->app,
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
    struct app *app = loop->app;
    const struct presenter_options options = {
        .config = display_config_from_settings(app->settings),
        .frame_delay = app->settings->display.frame_delay == FRAME_DELAY_AUTO,
        .in_play = app->requests->in_play,
        .screen_off = app->requests->screen_off,
    };
    const struct presenter_frame frame = presenter_wait(loop->presenter, &options);

    const struct display *display = presenter_display(loop->presenter);
    app->status.screens = display->screens;
    app->status.modes = display->modes;
    app->status.faults[PART_DISPLAY] = display->fault;
    app_begin_frame(app, describe(display));
    input_backend_drain(loop->input, app_event, app);
    // Both before and after the ticks, so that neither a notch nor its receipt waits for a frame.
    app->status.dispenser = input_backend_dispense(loop->input, &app->requests->dispenser);
    const nanos pressed = app_run(app, frame.steps);
    input_backend_dispense(loop->input, &app->requests->dispenser);

    if (frame.can_paint &&
        (app_draw(app, app->display.width, app->display.height, app->rotation, frame.steps.blend) ||
         frame.must_paint)) {
        int age;
        const struct surface canvas = presenter_canvas(loop->presenter, &age);
        presenter_show(loop->presenter, app_paint(app, &canvas, age), pressed);
    }
    if (frame.display_changed)
        log_display(app, display);
    app_end_frame(app);
}

static void drive_lamps(struct kms_loop *loop)
{
    const struct settings *settings = loop->app->settings;
    struct lamp_names names = {{
        settings->lamps.start1,
        settings->lamps.start2,
        settings->lamps.start3,
        settings->lamps.start4,
        settings->lamps.start5,
        settings->lamps.start6,
        settings->lamps.start7,
        settings->lamps.start8,
        [LAMP_COIN_METER] = settings->lamps.coin_meter,
        [LAMP_COIN_LOCKOUT] = settings->lamps.coin_lockout,
    }};
    if (loop->has_gpio_overlay)
        gpio_overlay_name_lamps(&names);
    input_backend_set_lamps(loop->input, &names, loop->app->requests->lamps);
    loop->app->status.faults[PART_LAMPS] = input_backend_lamp_fault(loop->input);
}

static int run_frames(struct kms_loop *loop)
{
    struct app *app = loop->app;
    const bool under_unit = loop->process.under_unit;
    app->status.under_unit = under_unit;
    app->status.on_image = under_unit && getenv("FLAPCADE_IMAGE");
    app->status.marked_paid = under_unit && paid_mark_exists();
    app->status.on_kms = true;
    loop->last_report = clock_now();
    // Otherwise the wrong screen could light first, or in a mode that it cannot show.
    app_await_settings(app);
    run_frame(loop);
    // A desktop never lets go of the screen, and while we waited we would hold its keyboard.
    if (!app->status.has_picture && !under_unit &&
        (getenv("DISPLAY") || getenv("WAYLAND_DISPLAY"))) {
        log_message("on a desktop, run flapcade-window instead");
        return STATUS_FAILURE;
    }
    while (app->requests->exit == EXIT_NONE) {
        drive_lamps(loop);
        input_backend_set_connector(loop->input, app->display.connector);
        fault_status_update(&loop->fault_status, app->cabinet, clock_now());
        if (app->set_clock && under_unit)
            process_set_clock(app->set_clock);
        app->set_clock = 0;
        if (*app->set_time_zone.chars)
            process_set_time_zone(app->set_time_zone.chars);
        app->set_time_zone.chars[0] = '\0';
        if (under_unit)
            paid_mark_follow(app);
        const enum process_signal signal = process_check_in(&loop->process, clock_now());
        if (signal == SIGNAL_STOP)
            break;
        if (signal == SIGNAL_REPORT)
            log_frame_stats(loop);
        run_frame(loop);
    }
    return process_exit_status(&loop->process, app->requests->exit);
}

int command_run(const struct options *options)
{
    struct kms_loop loop = {.has_gpio_overlay = gpio_overlay_is_loaded()};
    struct error error;
    int status = STATUS_FAILURE;
    process_init(&loop.process);
    // Input comes first: after a crash, coin pulses are waiting in a short kernel queue.
    if (!(loop.input = input_backend_create(&error)) ||
        !(loop.presenter = presenter_create(CARD_FOLDER, &error))) {
        log_message("%s", error.message);
    } else if ((loop.app = app_create(options, APP_LIVE))) {
        presenter_before_change(loop.presenter, (struct signal_hook){app_release_hdmi, loop.app});
        status = run_frames(&loop);
        presenter_before_change(loop.presenter, (struct signal_hook){0});
        app_destroy(loop.app);
    }
    input_backend_destroy(loop.input);
    presenter_destroy(loop.presenter);
    process_finish(&loop.process);
    return status;
}
