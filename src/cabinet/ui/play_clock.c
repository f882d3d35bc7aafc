#include "cabinet/ui/play_clock.h"

#include "base/ease.h"
#include "cabinet/ui/widgets.h"
#include "games/kit/fireworks.h"

enum { HURRY_TICKS = 5 * TICKS_PER_SECOND, FIREWORKS = 5 };

void play_clock_sound(struct cabinet *cabinet, const struct session *session)
{
    const int left = session->ticks_left;
    if (session->timed_out) {
        scene_sound(cabinet, "kit/finish");
        scene_sound(cabinet, "kit/firework");
    } else if (left > 0 && left <= HURRY_TICKS && left % TICKS_PER_SECOND == 0 &&
               left < session->setup.time_limit * TICKS_PER_SECOND && !session->status.waiting &&
               !session->game->shows_time_limit) {
        scene_sound(cabinet, "cabinet/warning");
    }
}

// Several players' scores fill the top of the screen, and so does a game with buttons of its own.
static vec2 clock_place(const struct session *session, struct rect screen)
{
    if (session->setup.players == 1 && session->game->buttons_height == 0)
        return vec(screen.width - 72, 34);
    const bool by_touch = session->setup.styles[0] == STYLE_TOUCH;
    return vec(screen.width - 72,
               screen.height - 84 - (by_touch ? session->game->buttons_height : 0));
}

static void draw_clock(const struct session *session, const struct stage *stage)
{
    const int left = session->ticks_left;
    const int seconds = (left + TICKS_PER_SECOND - 1) / TICKS_PER_SECOND;
    const bool hurry = left <= HURRY_TICKS;
    const bool beat = hurry && left > 0 && wrap(-left, TICKS_PER_SECOND) < 10;
    const struct rect plate = rect_around(clock_place(session, stage->view.bounds), 120, 48);
    hud_box(stage, plate, hurry ? "kit/red" : "kit/board");
    draw_sprite_posed(&stage->view, "cabinet/stopwatch", rect_point(plate, 0.21f, 0.42f),
                      (struct pose){.angle = beat ? -15 * DEGREE : 0});
    hud_text(stage, text_format("%d:%02d", seconds / 60, seconds % 60).chars,
             rect_point(plate, 0.66f, 0.42f), "kit/paper", beat ? 24 : 20, 66);
}

void play_clock_draw(const struct session *session, const struct stage *stage, float since_time_up)
{
    if (session->setup.time_limit && !session->game->shows_time_limit)
        draw_clock(session, stage);
    if (!session->timed_out)
        return;
    for (int i = 0; i < FIREWORKS; i++) {
        const float age = since_time_up + FIREWORK_RISE_SECONDS / 2 - 0.2f * (float)i;
        if (age > 0 && age < FIREWORK_SECONDS)
            firework_draw(stage, i, 0.1f + 0.2f * (float)(i * 2 % FIREWORKS), i, age);
    }
    hud_banner(stage, theme_word(stage->theme, "cabinet/time-up"), "kit/gold", since_time_up,
               TIME_UP_TICKS * TICK_SECONDS);
}
