// The last screen before a shutdown, a restart or the login prompt, so that none looks like a
// crash.
#include "cabinet/screens/screens.h"
#include "cabinet/ui/widgets.h"

enum { SHOWN_TICKS = TICKS_FROM_MS(1500) };

static enum next tick(struct cabinet *cabinet, struct scene *scene, const struct input_frame *input)
{
    (void)input;
    if (scene->ticks >= SHOWN_TICKS)
        cabinet->requests.exit = cabinet->handover.exit;
    return NEXT_STAY;
}

static void draw(const struct cabinet *cabinet, const struct scene *scene,
                 const struct stage *stage)
{
    static const char *const words[] = {
        [EXIT_TO_LOGIN] = "cabinet/leaving",
        [EXIT_RESTART] = "cabinet/restarting",
        [EXIT_POWER_OFF] = "cabinet/shutting-down",
    };
    const struct rect screen = stage->view.bounds;
    scene->game->draw_backdrop(stage);
    widget_ribbon(stage, scene->game, scene_word(cabinet, words[cabinet->handover.exit]),
                  rect_point(screen, 0.5f, 0.45f), 36, screen.width - 12);
}

static void enter(struct cabinet *cabinet, struct scene *scene)
{
    (void)scene;
    cabinet->roster = (struct roster){0};
    cabinet->service_entry = (struct service_entry){0};
    cabinet->lockout = LOCKOUT_CLOSED;
}

const struct screen goodbye_screen = {
    .name = "goodbye",
    .is_operators = true,
    .enter = enter,
    .tick = tick,
    .draw = draw,
};
