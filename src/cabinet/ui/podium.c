#include "cabinet/ui/podium.h"

#include "base/ease.h"
#include "cabinet/ui/character.h"
#include "cabinet/ui/confetti.h"
#include "cabinet/ui/widgets.h"
#include "games/kit/fireworks.h"

enum { STEPS = 3, FIREWORKS_AT_ONCE = 3 };

static const float STEP_WIDTH = 140, FALL_SECONDS = 0.5f, FIRST_BOUNCE_SECONDS = 0.18f;
static const float FRONT_ROW_PITCH = 92, FRONT_ROW_HEIGHT = 48;
static const float TALL_STEPS = 1.6f; // how much higher they are on a tall screen

static const struct podium_step {
    float height, figure;
    int lands_at; // a tick
    const char *fill;
} STEP[STEPS] = {
    {92, 100, PODIUM_WINNER_TICKS, "kit/gold"},
    {73, 82, TICKS_FROM_MS(950), "cup/silver"},
    {56, 74, TICKS_FROM_MS(600), "cup/bronze"},
};

void podium_tick(const struct placing *placing, struct cabinet *cabinet, const char *name)
{
    const int ticks = cabinet->scene->ticks;
    if (ticks == 1)
        scene_sound(cabinet, "cup/drum-roll");
    if (ticks == PODIUM_WINNER_TICKS)
        scene_sound(cabinet, "cup/winner");
    for (int i = 0; i < placing->count; i++) {
        const int place = placing->places[i];
        if (place <= STEPS && ticks == STEP[place - 1].lands_at)
            cues_add(&cabinet->requests.cues, character_chirp(i));
        if (place == 1 && ticks == PODIUM_WINNER_TICKS)
            scene_log(cabinet, (struct log_event){LOG_WINNER, name, .player = i});
    }
}

static void draw_name(const struct podium *podium, const struct stage *stage, int player, vec2 at,
                      float size, float width)
{
    if (podium->names[player])
        hud_tag(stage, podium->names[player], at, text_format("kit/player-%d", player + 1).chars,
                size, width);
    else
        skin_player_badge(&stage->view, stage->theme, player, at, size + 3);
}

static bool is_tall(const struct stage *stage)
{
    return stage->view.bounds.height > 600;
}

// Its lip is hidden by the platform, and its top juts out.
static void draw_block(const struct stage *stage, struct rect block, int place)
{
    const colour fill = theme_colour(stage->theme, STEP[place - 1].fill);
    skin_box(&stage->view, stage->theme,
             (struct rect){block.x + 4, block.y + 4, block.width - 8, block.height + 16}, fill);
    skin_box(&stage->view, stage->theme, (struct rect){block.x, block.y, block.width, 20},
             colour_mix(fill, theme_colour(stage->theme, "kit/paper"), 0.45f));
    hud_text(stage, text_format("%d", place).chars,
             vec(rect_centre(block).x, block.y + block.height / 2 + 4), "kit/paper",
             floorf(0.5f * block.height - 8), block.width - 20);
}

// A lone winner has it alongside. Joint winners stand too close for that, and have theirs in front.
static void draw_prize(const struct podium *podium, const struct stage *stage, vec2 foot,
                       float figure)
{
    const bool shared = placing_count_within(&podium->placing, 1) > 1;
    const vec2 offset = shared ? vec(0.3f, -0.1f) : vec(0.92f, -0.74f);
    const float scale =
        (shared ? 0.55f : 0.8f) * figure / draw_sprite_size(&stage->view, podium->prize).y;
    draw_sprite_posed(&stage->view, podium->prize, vec_add(foot, vec_scale(offset, figure)),
                      (struct pose){.scale = pose_scale(scale), .angle = 14 * DEGREE});
}

// `base` is the middle of the step's bottom edge.
static void draw_step(const struct podium *podium, const struct stage *stage, int player, vec2 base,
                      float width)
{
    const int place = podium->placing.places[player];
    const struct podium_step *step = &STEP[place - 1];
    const float rise = floorf(step->height * (is_tall(stage) ? TALL_STEPS : 1));
    const struct rect block = {base.x - width / 2 - 1.5f, base.y - rise, width + 3, rise};
    const float landed = stage->seconds - step->lands_at * TICK_SECONDS;
    struct stage above = *stage;
    above.view = view_clip(&stage->view, (struct rect){block.x, block.y, block.width, rise + 1});
    draw_block(&above, block, place);
    if (landed < -FIRST_BOUNCE_SECONDS)
        return;

    const float height = fminf(step->figure, floorf(width * 0.8f));
    const float fallen = ease_bounce((landed + FIRST_BOUNCE_SECONDS) / FALL_SECONDS);
    const vec2 foot = vec(base.x, block.y + 2 - (1 - fallen) * stage->view.bounds.height);
    const float jump = landed < FALL_SECONDS ? -1 : fmodf(landed - FALL_SECONDS, 0.55f * place);
    character_draw_jumping(stage, podium->game, player, foot, height, jump);
    if (podium->prize && place == 1)
        draw_prize(podium, stage, vec(foot.x, foot.y + 4 * ease_wave(landed, 1.1f)), height);
    if (landed < 0)
        return;
    draw_name(podium, stage, player, vec(base.x, base.y + 13), 14, width);
    hud_text(stage, text_format("%d", podium->scores[player]).chars, vec(base.x, base.y + 42),
             "kit/gold", 17, width - 14);
}

// The best is in the middle, and the others go left and right in turn.
static void draw_steps(const struct podium *podium, const struct stage *stage, vec2 base, int count)
{
    const float width = fminf(STEP_WIDTH, floorf((stage->view.bounds.width - 24) / count));
    const float middle = base.x + (count % 2 ? 0 : width / 2);
    for (int i = count - 1; i >= 0; i--) {
        const int steps_out = i % 2 ? -(i + 1) / 2 : i / 2;
        draw_step(podium, stage, podium->placing.order[i], vec(middle + steps_out * width, base.y),
                  width);
    }
}

static void draw_front_row(const struct podium *podium, const struct stage *stage, vec2 middle,
                           int first)
{
    const int count = podium->placing.count - first;
    for (int i = 0; i < count; i++) {
        const int player = podium->placing.order[first + i];
        const vec2 foot = vec(middle.x + (i - (count - 1) / 2.0f) * FRONT_ROW_PITCH, middle.y);
        character_draw_jumping(stage, podium->game, player, foot, FRONT_ROW_HEIGHT,
                               fmodf(stage->seconds + 0.1f * (count - i), 1.6f));
        draw_name(podium, stage, player, vec(foot.x, foot.y + 9), 10, FRONT_ROW_PITCH - 4);
        hud_text(stage, text_format("%d", podium->scores[player]).chars, vec(foot.x, foot.y + 30),
                 "kit/paper", 12, FRONT_ROW_PITCH - 8);
    }
}

static void draw_fireworks(const struct podium *podium, const struct stage *stage, float seconds)
{
    static const float ACROSS[] = {0.12f, 0.88f, 0.27f, 0.73f};
    const float gap = FIREWORK_SECONDS / FIREWORKS_AT_ONCE;
    const int latest = (int)floorf(seconds / gap);
    for (int i = MAX(0, latest - FIREWORKS_AT_ONCE); i <= latest; i++)
        firework_draw(stage, podium->placing.order[i % podium->placing.count],
                      ACROSS[i % COUNT_OF(ACROSS)], i, seconds - i * gap);
}

// The sun rises behind the platform as the winners land.
static void draw_rays(const struct stage *stage, float horizon, float won)
{
    const struct rect screen = stage->view.bounds;
    const float height = is_tall(stage) ? 480 : 330;
    const float sunk = height * (1 - ease_out(ease_progress(won, -0.15f, 0.5f)));
    const struct view sky = view_clip(&stage->view, (struct rect){0, 0, screen.width, horizon});
    draw_sprite_over(
        &sky, "cup/rays",
        rect_around(vec(screen.width / 2, horizon - height / 2 + sunk), 740, height),
        (struct pose){.tint = theme_colour(stage->theme, "kit/gold"), .additive = true});
}

// It fills the screen below `top`, and lamps chase along its edge.
static void draw_platform(const struct stage *stage, float top)
{
    static const float LAMP_PITCH = 32;
    const struct view *view = &stage->view;
    const struct rect screen = view->bounds;
    const int lamps = (int)(screen.width / LAMP_PITCH) + 1, lit = (int)(stage->seconds * 4) % 3;
    draw_gradient(view, (struct rect){0, top, screen.width, screen.height - top},
                  theme_colour(stage->theme, "kit/board"), theme_colour(stage->theme, "kit/row"));
    draw_rect(view, (struct rect){0, top, screen.width, 26}, theme_colour(stage->theme, "kit/ink"));
    draw_rect(view, (struct rect){0, top + 3, screen.width, 20},
              theme_colour(stage->theme, "kit/red"));
    for (int i = 0; i < lamps; i++) {
        const vec2 at = vec(screen.width / 2 + (i - (lamps - 1) / 2.0f) * LAMP_PITCH, top + 13);
        draw_disc(view, at, 6.5f, theme_colour(stage->theme, "kit/ink"));
        draw_disc(view, at, 4.5f,
                  theme_colour(stage->theme, i % 3 == lit ? "kit/paper" : "kit/gold"));
    }
}

void podium_draw(const struct podium *podium, const struct stage *stage, const char *verdict)
{
    const struct rect screen = stage->view.bounds;
    const int on_steps = placing_count_within(&podium->placing, STEPS);
    const bool tall = is_tall(stage), alone = on_steps == podium->placing.count;
    const float below = alone ? 110 : tall ? 240 : 162;
    const vec2 base = vec(screen.width / 2, fminf(screen.height - below, screen.height / 2 + 200));
    const float won = stage->seconds - PODIUM_WINNER_TICKS * TICK_SECONDS;
    draw_rays(stage, base.y, won);
    draw_fireworks(podium, stage, won + FIREWORK_RISE_SECONDS);

    struct stage rising = *stage;
    rising.view =
        view_shift(&stage->view, vec(0, screen.height * (1 - ease_out(stage->seconds / 0.4f))));
    draw_platform(&rising, base.y);
    if (podium->prize)
        confetti_draw(stage, won);
    draw_steps(podium, &rising, base, on_steps);
    draw_front_row(podium, &rising, vec(base.x, base.y + (tall ? 140 : 116)), on_steps);
    const float ribbon_y = fmaxf(38, base.y - (tall ? 390 : 310));
    if (won > 0)
        widget_ribbon(stage, podium->game ? podium->game : games_at(0), verdict,
                      vec(base.x, lerp(-60, ribbon_y, ease_pop(won / 0.35f))), 26,
                      screen.width - 8);
}

bool podium_is_on_tiebreak(const struct podium *podium)
{
    const int *order = podium->placing.order;
    return podium->scores[order[0]] == podium->scores[order[1]];
}
