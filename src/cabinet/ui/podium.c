#include "cabinet/ui/podium.h"

#include "base/ease.h"
#include "cabinet/ui/character.h"
#include "cabinet/ui/widgets.h"
#include "games/kit/fireworks.h"

enum { STEPS = 3, FIREWORKS_AT_ONCE = 3 };

static const float STEP_WIDTH = 140, FALL_SECONDS = 0.5f, FIRST_BOUNCE_SECONDS = 0.18f;
static const float FRONT_ROW_PITCH = 92, FRONT_ROW_HEIGHT = 46;

static const struct podium_step {
    float height, figure;
    int lands_at; // a tick
    const char *fill;
} STEP[STEPS] = {
    {126, 104, PODIUM_WINNER_TICKS, "kit/gold"},
    {96, 78, TICKS_FROM_MS(950), "cup/silver"},
    {72, 70, TICKS_FROM_MS(600), "cup/bronze"},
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

// `base` is the middle of the step's bottom edge.
static void draw_step(const struct podium *podium, const struct stage *stage, int player, vec2 base,
                      float width)
{
    const int place = podium->placing.places[player];
    const struct podium_step *step = &STEP[place - 1];
    const struct rect block = {base.x - width / 2 - 1.5f, base.y - step->height, width + 3,
                               step->height};
    const float landed = stage->seconds - step->lands_at * TICK_SECONDS;
    hud_box(stage, block, step->fill);
    hud_text(stage, text_format("%d", place).chars,
             vec(base.x, block.y + (step->height - 34) / 2 + 2), "kit/paper", 58 - 12 * place,
             width - 12);
    if (landed < -FIRST_BOUNCE_SECONDS)
        return;

    const float height = fminf(step->figure, floorf(width * 0.8f));
    const float fallen = ease_bounce((landed + FIRST_BOUNCE_SECONDS) / FALL_SECONDS);
    const vec2 foot = vec(base.x, block.y + 2 - (1 - fallen) * stage->view.bounds.height);
    const float jump = landed < FALL_SECONDS ? -1 : fmodf(landed - FALL_SECONDS, 0.55f * place);
    character_draw_jumping(stage, podium->game, player, foot, height, jump);
    if (podium->prize && place == 1) {
        const float scale = 0.8f * height / draw_sprite_size(&stage->view, podium->prize).y;
        draw_sprite_posed(
            &stage->view, podium->prize,
            vec(foot.x + 0.8f * height, foot.y - 0.8f * height + 4 * ease_wave(landed, 1.1f)),
            (struct pose){.scale = pose_scale(scale), .angle = 14 * DEGREE});
    }
    if (landed < 0)
        return;
    widget_label(stage, text_format("%d", podium->scores[player]).chars, vec(base.x, base.y - 27),
                 14, "kit/ink", ALIGN_CENTRE, width - 14);
    draw_name(podium, stage, player, vec(base.x, base.y + 2), 13, width);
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
        draw_name(podium, stage, player, vec(foot.x, foot.y + 10), 9, FRONT_ROW_PITCH - 4);
        hud_text(stage, text_format("%d", podium->scores[player]).chars, vec(foot.x, foot.y + 31),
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

void podium_draw(const struct podium *podium, const struct stage *stage, const char *verdict)
{
    const struct rect screen = stage->view.bounds;
    const int on_steps = placing_count_within(&podium->placing, STEPS);
    const bool tall = screen.height > 600, alone = on_steps == podium->placing.count;
    const vec2 base = vec(screen.width / 2, screen.height / 2 + (alone ? 140 : 104));
    const float won = stage->seconds - PODIUM_WINNER_TICKS * TICK_SECONDS;
    draw_fireworks(podium, stage, won + FIREWORK_RISE_SECONDS);

    struct stage rising = *stage;
    rising.view =
        view_shift(&stage->view, vec(0, screen.height * (1 - ease_out(stage->seconds / 0.4f))));
    draw_steps(podium, &rising, base, on_steps);
    draw_front_row(podium, &rising, vec(base.x, base.y + (tall ? 110 : 84)), on_steps);
    if (won > 0)
        widget_ribbon(stage, podium->game ? podium->game : games_at(0), verdict,
                      vec(base.x, lerp(-60, base.y - (tall ? 350 : 304), ease_pop(won / 0.35f))),
                      26, screen.width - 8);
}

bool podium_is_on_tiebreak(const struct podium *podium)
{
    const int *order = podium->placing.order;
    return podium->scores[order[0]] == podium->scores[order[1]];
}

void podium_dim(const struct stage *stage, float amount)
{
    draw_rect(&stage->view, stage->view.bounds,
              colour_fade(theme_colour(stage->theme, "kit/ink"), 0.7f * amount));
}
