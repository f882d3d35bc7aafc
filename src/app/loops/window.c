// flapcade-window: the same cabinet and commands, with a desktop window for a screen.

#include "platform/window/window.h"
#include "app/cli/commands.h"
#include "app/live.h"
#include "base/log.h"
#include "platform/frame_pacer.h"
#include "platform/system/clock.h"
#include "platform/system/process.h"

// Returns false once the window has been closed.
static bool run_frame(struct live *live, struct window *window, struct frame_steps steps)
{
    int age;
    const struct surface canvas = window_canvas(window, &age);
    live_begin_frame(live, (struct live_screen){canvas.width, canvas.height, .connector = ""});
    const bool open = window_drain(window, live_event, live);
    live_run(live, steps.ticks);
    if (live_draw(live, steps.blend) || !age) {
        app_paint(live->app, &canvas, age);
        window_show(window);
    }
    live_end_frame(live);
    return open;
}

static void run_frames(struct live *live, struct window *window, struct process *process)
{
    struct pacer pacer;
    pacer_init(&pacer, TICK_NANOS, clock_now());
    struct frame_plan plan;
    do {
        plan = pacer_plan(&pacer, clock_now(), false);
        clock_wait(NULL, 0, plan.start);
    } while (run_frame(live, window, pacer_begin(&pacer, plan)) &&
             app_exit_request(live->app) == EXIT_NONE &&
             process_check_in(process, clock_now()) != SIGNAL_STOP);
}

static int run_in_window(const struct options *options)
{
    struct process process;
    struct error error;
    struct live live;
    int status = STATUS_FAILURE;
    process_init(&process);
    struct window *window = window_create(options->width, options->height, &error);
    if (!window) {
        log_message("%s", error.message);
    } else {
        if (live_init(&live, options, true)) {
            run_frames(&live, window, &process);
            live_finish(&live);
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
