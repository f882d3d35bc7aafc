#include "cabinet/flow.h"

#include "cabinet/screens/screens.h"

// Whatever is not listed leads to attract mode.
static const struct {
    const struct screen *from;
    enum next next;
    const struct screen *to;
} FLOW[] = {
    {&attract_screen, NEXT_ON, &select_screen},
    {&select_screen, NEXT_ON, &levels_screen},
    {&levels_screen, NEXT_ON, &play_screen},
    {&levels_screen, NEXT_BACK, &select_screen},
    {&play_screen, NEXT_BACK, &select_screen},
    {&play_screen, NEXT_ON, &podium_screen},
    {&podium_screen, NEXT_ON, &result_screen},
    {&result_screen, NEXT_NAME, &initials_screen},
    {&result_screen, NEXT_ON, &levels_screen},
    {&result_screen, NEXT_BACK, &select_screen},
    {&initials_screen, NEXT_NAME, &initials_screen},
    {&initials_screen, NEXT_ON, &result_screen},
    {&service_screen, NEXT_ON, &goodbye_screen},

    {&select_screen, NEXT_CUP, &cup_lobby_screen},
    {&cup_lobby_screen, NEXT_BACK, &select_screen},
    {&cup_lobby_screen, NEXT_ON, &cup_names_screen},
    {&cup_names_screen, NEXT_ON, &cup_briefing_screen},
    {&cup_briefing_screen, NEXT_ON, &play_screen},
    {&play_screen, NEXT_CUP, &cup_standings_screen},
    {&cup_standings_screen, NEXT_CUP, &cup_briefing_screen},
    {&cup_briefing_screen, NEXT_CUP, &cup_champion_screen},
    {&cup_champion_screen, NEXT_ON, &cup_lobby_screen},
};

static const struct screen *follow(const struct screen *from, enum next next)
{
    for (int i = 0; i < COUNT_OF(FLOW); i++)
        if (FLOW[i].from == from && FLOW[i].next == next)
            return FLOW[i].to;
    return &attract_screen;
}

void flow_enter(struct cabinet *cabinet, const struct screen *screen)
{
    if (screen == &attract_screen && cabinet->settings.cabinet.shows == SHOWS_BOARD &&
        !cabinet->replay_first)
        screen = &board_screen;
    screen->enter(cabinet, scene_show(cabinet, screen));
}

static enum next tick_scene(struct cabinet *cabinet, struct scene *scene,
                            const struct input_frame *input)
{
    const int left = scene_ticks_left(scene);
    if (left <= 0)
        return scene->screen->time_up ? scene->screen->time_up(cabinet, scene) : NEXT_ATTRACT;
    if (left <= WARNING_SECONDS * TICKS_PER_SECOND && left % TICKS_PER_SECOND == 0)
        scene_sound(cabinet, "cabinet/warning");
    return scene->screen->tick(cabinet, scene, input);
}

void flow_tick(struct cabinet *cabinet, const struct input_frame *input)
{
    struct scene *scene = cabinet->scene;
    const bool pressed = input_frame_any_pad(input).pressed || input_frame_new_finger(input);
    scene->ticks++;
    scene->idle_ticks = pressed ? 0 : scene->idle_ticks + 1;
    cabinet->press_tick = pressed ? cabinet->ticks : cabinet->press_tick;
    cabinet->wipe_ticks_left = MAX(0, cabinet->wipe_ticks_left - 1);

    const enum next next = tick_scene(cabinet, scene, input);
    if (next == NEXT_STAY)
        return;
    const struct screen *screen = follow(scene->screen, next);
    while (screen->is_skipped && screen->is_skipped(cabinet))
        screen = follow(screen, next);
    flow_enter(cabinet, screen);
}
