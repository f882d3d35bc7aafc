#include "base/ease.h"
#include "games/kit/hud.h"
#include "games/kit/skin.h"
#include "games/race/view/view.h"

enum { STEPS = 3, CONFETTI = 60 };

static const float STEP_WIDTH = 124;
static const float LEAVE_SECONDS = 0.4f;
static const float BOARD_WIDTH = 290, ROW_HEIGHT = 37;

static const float FIGURE_HEIGHT = 124;

void race_draw_character(const struct stage *stage, int character, vec2 foot, float height,
                         float cheering)
{
    const float scale = height / FIGURE_HEIGHT;
    draw_sprite_posed(&stage->view, cheering > 0 ? "race/suit-cheer" : "race/suit",
                      vec(foot.x, foot.y - 37 * scale), (struct pose){.scale = pose_scale(scale)});
    draw_sprite_posed(&stage->view, race_driver_sprite(character), vec(foot.x, foot.y - 81 * scale),
                      (struct pose){.scale = pose_scale(1.1f * scale)});
}

// `foot` is the middle of the front of the winner's step.
static void draw_step(const struct race *race, const struct stage *stage, int place, vec2 foot)
{
    static const struct {
        float across, height, arrives;
        const char *fill;
    } STEP[STEPS] = {
        {0, 132, 1.1f, "kit/gold"}, {-1, 96, 0.7f, "race/silver"}, {1, 70, 0.3f, "race/bronze"}};
    const struct view *view = &stage->view;
    const int racer = race->order[place];
    const float seconds = stage->seconds - STEP[place].arrives;
    const vec2 top =
        vec(foot.x + STEP[place].across * (STEP_WIDTH - 3), foot.y - STEP[place].height);
    hud_box(stage, (struct rect){top.x - STEP_WIDTH / 2, top.y, STEP_WIDTH, STEP[place].height},
            STEP[place].fill);
    hud_text(stage, text_format("%d", place + 1).chars,
             vec(top.x, top.y + STEP[place].height / 2 - 5), "kit/paper", 44 - 8 * place, 0);
    if (seconds < 0)
        return;

    const float hop = fmaxf(ease_wave(fmaxf(seconds - 0.6f, 0), 0.8f + 0.17f * place), 0);
    const float lift =
        view->bounds.height * (1 - ease_bounce(seconds / 0.6f)) + hop * (place ? 8 : 16);
    const vec2 body = vec(top.x, top.y - 37 - lift);
    race_draw_character(stage, racer, vec(top.x, top.y - lift), FIGURE_HEIGHT,
                        place == 0 ? 1 : hop);
    if (place == 0)
        draw_sprite_posed(view, "race/trophy", vec(body.x + 50, body.y - 62),
                          (struct pose){.scale = pose_scale(0.85f), .angle = 18 * DEGREE});
    if (racer < race->setup.players)
        skin_player_badge(view, stage->theme, racer, vec(body.x, body.y - 106), 14);
}

static void draw_row(const struct race *race, const struct stage *stage, int place, struct rect row)
{
    const struct view *view = &stage->view;
    const int index = race->order[place], finish = race_time(race, index);
    const bool player = index < race->setup.players;
    const float middle = rect_centre(row).y;
    draw_round_rect(view, row, 9,
                    player ? race_colour(stage->theme, index)
                           : theme_colour(stage->theme, "kit/row"));
    struct text_style style = {
        .size = 14, .fill = theme_colour(stage->theme, player ? "kit/ink" : "kit/paper")};
    draw_text(view, text_format("%d", place + 1).chars, vec(row.x + 17, middle), style);
    draw_sprite_posed(view, race_driver_sprite(index), vec(row.x + 50, middle + 1),
                      (struct pose){.scale = pose_scale(0.4f)});
    const struct text name = text_fill_number(player ? theme_word(stage->theme, "race/player")
                                                     : race_driver_name(stage->theme, index),
                                              index + 1);
    style.align = ALIGN_LEFT;
    style.max_width = 100;
    draw_text(view, name.chars, vec(row.x + 74, middle), style);
    style.align = ALIGN_RIGHT;
    style.max_width = 80;
    draw_text(view,
              finish ? race_time_text(finish).chars : theme_word(stage->theme, "race/no-time"),
              vec(row.x + row.width - 10, middle), style);
}

static void draw_board(const struct race *race, const struct stage *stage, vec2 centre)
{
    centre.y -=
        stage->view.bounds.height * (1 - ease_out(ease_progress(stage->seconds, 0.2f, 0.6f)));
    const struct rect board = rect_around(centre, BOARD_WIDTH, RACERS * ROW_HEIGHT + 28);
    hud_box(stage, board, "kit/board");
    for (int place = 0; place < RACERS; place++)
        draw_row(race, stage, place,
                 (struct rect){board.x + 12, board.y + 12 + place * ROW_HEIGHT, BOARD_WIDTH - 24,
                               ROW_HEIGHT - 4});
}

static void draw_confetti(const struct stage *stage)
{
    const struct rect screen = rect_grow(stage->view.bounds, 12);
    struct rng rng = rng_seeded(0, 0);
    for (int i = 0; i < CONFETTI; i++) {
        const float across = rng_float(&rng, 0, 1), speed = rng_float(&rng, 70, 130);
        const float age = stage->seconds - 1.2f - rng_float(&rng, 0, 4);
        const vec2 at = vec(screen.x + across * screen.width + 14 * ease_wave(age, 1.5f),
                            screen.y + fmodf(age * speed, screen.height));
        if (age > 0)
            draw_sprite_posed(&stage->view, "race/confetti", at,
                              (struct pose){.angle = age * (i % 2 ? 3 : -4),
                                            .tint = race_colour(stage->theme, i % RACERS)});
    }
}

void race_draw_podium(const struct race *race, const struct stage *stage)
{
    // The board goes beside the steps or below them, and a squarer screen zooms out to fit both.
    const bool below = view_is_portrait(&stage->view);
    const struct rect needed = {0, 0, below ? SCREEN_UNITS : 720, below ? 800 : SCREEN_UNITS};
    struct stage scene = *stage;
    scene.view = view_camera(&stage->view, needed, vec(0.5f, 0.5f), stage->view.art_density);
    scene.seconds = (race->phase_ticks + stage->blend) * TICK_SECONDS;
    const struct rect screen = scene.view.bounds;
    const float road = below ? 0.4f : 0.8f;
    race_draw_roadside(&scene, road, 0);
    draw_confetti(&scene);

    vec2 foot = vec_add(rect_point(screen, 0.5f, road), vec(0, 60));
    vec2 board = vec(foot.x, (foot.y + screen.y + screen.height) / 2 + 8);
    if (!below) {
        const float gap = fminf((screen.width - STEPS * STEP_WIDTH - BOARD_WIDTH) / 3, 70);
        board = vec(foot.x + (STEPS * STEP_WIDTH + gap) / 2, rect_centre(screen).y);
        foot.x -= (BOARD_WIDTH + gap) / 2;
    }
    // At the end both slide away, to leave the stage to the result.
    const float left = RACE_PODIUM_TICKS * TICK_SECONDS - scene.seconds;
    const vec2 away = vec(screen.width * ease_in(1 - left / LEAVE_SECONDS), 0);
    for (int place = STEPS - 1; place >= 0; place--)
        draw_step(race, &scene, place, vec_sub(foot, away));
    if (stage->hud)
        draw_board(race, &scene, vec_add(board, away));
}
