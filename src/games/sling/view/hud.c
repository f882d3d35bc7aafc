#include "games/sling/view/hud.h"

#include "base/ease.h"
#include "base/text.h"
#include "games/kit/hud.h"
#include "games/kit/skin.h"
#include "games/sling/view/coach.h"
#include "games/sling/view/sprites.h"

static const float MARGIN = 12;
static const vec2 PLATE = {100, 62};
static const vec2 SCORE_PLATE = {120, 46};
static const float BANNER_ROOM = 180;
static const float SHUTTER_SECONDS = 0.3f;

static struct text fill_word(const struct stage *stage, const char *name, int number)
{
    return text_fill_number(theme_word(stage->theme, name), number);
}

// Its stars are those that a win with the present bird would earn.
static void draw_level_plate(const struct sling_rules *rules, const struct stage *stage)
{
    const struct rect plate = {MARGIN, MARGIN, PLATE.x, PLATE.y};
    const int birds = rules->birds_used + (rules->phase == PHASE_AIM);
    hud_box(stage, plate, "kit/board");
    hud_text(stage, fill_word(stage, "sling/level", rules->level_index + 1).chars,
             rect_point(plate, 0.5f, 0.27f), "kit/paper", 12, plate.width - 18);
    sling_draw_stars(&stage->view, rect_point(plate, 0.5f, 0.63f), 24,
                     rules->phase == PHASE_LOST ? 0 : sling_level_stars(rules->level, birds));
}

static void draw_clock(const struct sling_rules *rules, const struct stage *stage)
{
    const struct rect plate = {stage->view.bounds.width - MARGIN - PLATE.x, MARGIN, PLATE.x, 46};
    const int left = SLING_PLAY_TICKS - rules->ticks;
    const int seconds = (left + TICKS_PER_SECOND - 1) / TICKS_PER_SECOND;
    const bool hurry = left <= SLING_HURRY_TICKS;
    const bool beat = hurry && wrap(-left, TICKS_PER_SECOND) < 10;
    hud_box(stage, plate, "kit/board");
    draw_sprite(&stage->view, "sling/clock", rect_point(plate, 0.22f, 0.42f));
    hud_text(stage, text_format("%d:%02d", seconds / 60, seconds % 60).chars,
             rect_point(plate, 0.65f, 0.42f), hurry ? "kit/red" : "kit/paper", beat ? 20 : 17, 54);
}

static void draw_scores(const struct sling_rules *rules, const struct sling_effects *effects,
                        const struct stage *stage)
{
    const float middle = stage->view.bounds.width / 2;
    if (rules->setup.players == 1) {
        hud_score(stage, vec(middle, 46), effects->scores[0],
                  effects->score_ticks[0] * TICK_SECONDS);
        return;
    }
    for (int i = 0; i < rules->setup.players; i++) {
        const bool up = i == (rules->phase == PHASE_AIM ? rules->turn : rules->shooter);
        const struct rect plate = {middle + (i ? 2 : -2 - SCORE_PLATE.x), MARGIN, SCORE_PLATE.x,
                                   SCORE_PLATE.y};
        hud_box(stage, plate, up ? "kit/board" : "kit/row");
        skin_player_badge(&stage->view, stage->theme, i, rect_point(plate, 0.18f, 0.43f), 13);
        hud_text(stage, text_format("%d", effects->scores[i]).chars,
                 rect_point(plate, 0.62f, 0.42f), up ? "kit/paper" : "kit/dim", 17, 74);
    }
}

static void draw_level_result(const struct sling_rules *rules, const struct stage *stage)
{
    const float seconds = (rules->phase_ticks + stage->blend) * TICK_SECONDS;
    if (rules->phase == PHASE_LOST)
        hud_banner(stage, theme_word(stage->theme, "sling/lost"), "kit/red", seconds,
                   SLING_LOST_TICKS * TICK_SECONDS);
    if (rules->phase != PHASE_WON) {
        if (rules->phase == PHASE_AIM && rules->birds_used == 0)
            hud_banner(stage, level_set_info(rules->levels, rules->level_index).title, "kit/gold",
                       (rules->level_ticks + stage->blend) * TICK_SECONDS, 1.7f);
        return;
    }
    hud_banner(stage, theme_word(stage->theme, "sling/cleared"), "kit/gold", seconds, INFINITY);
    const vec2 centre = vec_add(hud_banner_place(stage), vec(0, 92));
    for (int i = 0; i < SLING_STARS_MAX; i++) {
        const vec2 at = vec_add(centre, vec((i - 1) * 88, i == 1 ? -10 : 0));
        const float due = (i + 1) * SLING_STAR_EVERY_TICKS * TICK_SECONDS;
        struct pose pose = {.angle = (i - 1) * 12 * DEGREE};
        pose.scale = pose_scale(quantize(ease_pop((seconds - 0.1f) / 0.25f), 0.1f));
        draw_sprite_posed(&stage->view, "sling/star-empty", at, pose);
        pose.scale = pose_scale(quantize(lerp(1.7f, 1, ease_pop((seconds - due) / 0.25f)), 0.1f));
        if (i < rules->stars && seconds >= due)
            draw_sprite_posed(&stage->view, "sling/star", at, pose);
    }
    if (rules->bonus > 0)
        hud_tag(stage, fill_word(stage, "sling/bonus", rules->bonus).chars,
                vec_add(centre, vec(0, 68)), "kit/mint", 17, 420);
}

// A cargo door comes down on one level and goes up on the next.
static void draw_shutter(const struct sling_rules *rules, const struct stage *stage)
{
    float shut = 0;
    if (rules->phase == PHASE_WON)
        shut = ease_in(1 - (SLING_WON_TICKS - rules->phase_ticks - stage->blend) * TICK_SECONDS /
                               SHUTTER_SECONDS);
    else if (rules->level_ticks < rules->ticks)
        shut = 1 - ease_out((rules->level_ticks + stage->blend) * TICK_SECONDS / SHUTTER_SECONDS);
    if (shut <= 0)
        return;
    struct rect door = stage->view.bounds;
    door.y -= (1 - shut) * door.height;
    draw_pattern(&stage->view, "sling/shutter", door, rect_point(door, 0, 1), COLOUR_WHITE);
    const struct rect edge = {door.x, door.y + door.height - 14, door.width, 14};
    draw_rect(&stage->view, rect_grow(edge, 3), theme_colour(stage->theme, "kit/ink"));
    struct view coarse = stage->view;
    coarse.art_density /= 2;
    draw_pattern(&coarse, "sling/hazard", edge, rect_point(edge, 0, 0), COLOUR_WHITE);
}

// On this stage banners come out from behind the monitor, and rest just below it.
static struct stage stage_below(const struct stage *stage, float overview_bottom)
{
    struct stage below = *stage;
    below.view = view_clip(&stage->view, rect_shift(stage->view.bounds, vec(0, overview_bottom)));
    below.view.bounds.y = overview_bottom;
    below.view.bounds.height = BANNER_ROOM;
    return below;
}

void sling_hud_draw(const struct sling_rules *rules, const struct sling_effects *effects,
                    const struct stage *stage, const struct view *world, float overview_bottom)
{
    if (stage->hud) {
        const struct stage banners =
            overview_bottom > 0 ? stage_below(stage, overview_bottom) : *stage;
        sling_coach_draw(rules, stage, world);
        draw_level_result(rules, &banners);
    }
    draw_shutter(rules, stage);
    if (stage->hud) {
        draw_level_plate(rules, stage);
        draw_clock(rules, stage);
        draw_scores(rules, effects, stage);
    }
}
