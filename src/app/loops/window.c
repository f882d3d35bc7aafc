// flapcade-window: the same cabinet and commands, with a desktop window for a screen.

#include "platform/window/window.h"
#include "app/app.h"
#include "app/cli/commands.h"
#include "base/log.h"
#include "platform/frame_pacer.h"
#include "platform/system/clock.h"
#include "platform/system/process.h"

// Returns false once the window has been closed.
static bool run_frame(struct app *app, struct window *window, struct frame_steps steps)
{
    int age;
    const struct surface canvas = window_canvas(window, &age);
    app_begin_frame(app, (struct app_display){canvas.width, canvas.height, .connector = "",
                                              .lit = true, .is_window = true});
    const bool open = window_drain(window, app_event, app);
    app_run(app, steps);
    if (app_draw(app, canvas.width, canvas.height, app->rotation, steps.blend) || !age) {
        app_paint(app, &canvas, age);
        window_show(window);
    }
    app_end_frame(app);
    return open;
}

static void run_frames(struct app *app, struct window *window, struct process *process)
{
    struct pacer pacer;
    pacer_init(&pacer, TICK_NANOS, clock_now());
    struct frame_plan plan;
    do {
        plan = pacer_plan(&pacer, clock_now(), false);
        clock_wait(NULL, 0, plan.start);
    } while (run_frame(app, window, pacer_begin(&pacer, plan)) &&
             app->requests->exit == EXIT_NONE &&
             process_check_in(process, clock_now()) != SIGNAL_STOP);
}

static int run_in_window(const struct options *options)
{
    struct process process;
    struct error error;
    int status = STATUS_FAILURE;
    process_init(&process);
    struct window *window = window_create(options->width, options->height, &error);
    if (!window) {
        log_message("%s", error.message);
    } else {
        struct app *app = app_create(options, APP_LIVE);
        if (app) {
            run_frames(app, window, &process);
            app_destroy(app);
            status = STATUS_OK;
        }
        window_destroy(window);
    }
    process_finish(&process);
    return status;
}

int main(int argc, char **argv)
{
    return commands_main(argc, argv, run_in_window);
}
