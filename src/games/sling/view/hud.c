#include "games/sling/view/hud.h"

#include "base/ease.h"
#include "base/text.h"
#include "games/kit/hint.h"
#include "games/kit/hud.h"
#include "games/kit/skin.h"
#include "games/sling/view/sprites.h"

enum { NUDGE_AFTER_TICKS = 5 * TICKS_PER_SECOND };

static const float MARGIN = 12;
static const float GAUGE_LEFT = 84, RIGHT_CORNER = 124; // where the cabinet counts a coin
static const vec2 GAUGE = {176, 40};

static struct text fill_word(const struct stage *stage, const char *name, int number)
{
    return text_fill_number(theme_word(stage->theme, name), number);
}

// The part that a press would fix is gold.
static void draw_gauge(const struct sling_aiming *aiming, const struct stage *stage,
                       struct rect area)
{
    const struct view *view = &stage->view;
    const struct rect bar = {area.x + 58, area.y + 9, area.width - 68, area.height - 22};
    struct rect filled = rect_grow(bar, -2);
    filled.width *= aiming->mode == AIM_ANGLE ? 0 : (float)aiming->aim.power / SLING_POWER_MAX;
    hud_box(stage, area, "kit/board");
    hud_text(stage, fill_word(stage, "sling/angle", aiming->aim.angle).chars,
             vec(area.x + 31, rect_centre(bar).y - 1),
             aiming->mode == AIM_ANGLE ? "kit/gold" : "kit/paper", 15, 44);
    draw_round_rect(view, bar, 7, theme_colour(stage->theme, "kit/ink"));
    if (filled.width < 10)
        return;
    draw_round_rect(view, filled, 5,
                    colour_mix(theme_colour(stage->theme, "kit/gold"),
                               theme_colour(stage->theme, "kit/red"),
                               (aiming->aim.power - 50) / 50.0f));
    hud_text(stage, fill_word(stage, "sling/power", aiming->aim.power).chars,
             vec_add(rect_centre(bar), vec(0, -1)), "kit/paper", 12, 60);
}

// Returns the theme's name for the hint to show now, or NULL.
static const char *advice_for(const struct sling_rules *rules, bool unsure)
{
    static const char *const HOW[] = {
        [AIM_NONE] = "sling/how-pull",   [AIM_DRAG] = "sling/how-let-go",
        [AIM_STICK] = "sling/how-stick", [AIM_ANGLE] = "sling/how-angle",
        [AIM_POWER] = "sling/how-power",
    };
    const struct sling_aiming *aiming = &rules->aimings[rules->turn];
    const char *dash = aiming->style == STYLE_TOUCH ? "sling/how-dash-touch" : "sling/how-dash";
    if (rules->phase == PHASE_FLIGHT)
        return sling_sim_can_dash(&rules->sim) ? dash : NULL;
    if (rules->phase != PHASE_AIM)
        return NULL;
    if (unsure)
        return HOW[aiming->mode];
    const enum sling_bird bird = sling_rules_bird(rules, 0);
    return bird == BIRD_DASHER ? dash : bird == BIRD_BOMB ? "sling/how-bomb" : NULL;
}

static void draw_aiming_help(const struct sling_rules *rules, const struct stage *stage,
                             const struct view *world)
{
    const struct rect screen = stage->view.bounds;
    const struct sling_aiming *aiming = &rules->aimings[rules->turn];
    const bool portrait = view_is_portrait(&stage->view);
    const bool is_first_bird =
        rules->ticks == rules->level_ticks && rules->birds_used < rules->setup.players;
    const bool unsure = is_first_bird || rules->idle_ticks > NUDGE_AFTER_TICKS;
    const struct rect gauge = {portrait ? (screen.width - GAUGE.x) / 2 : GAUGE_LEFT,
                               screen.height - GAUGE.y - (portrait ? 44 : 6), GAUGE.x, GAUGE.y};
    // The cabinet writes along the bottom in a demo, and at first to invite a second player.
    const bool bottom_is_free = !stage->demo && (rules->ticks >= JOINING_TICKS || rules->begun);
    const char *advice = advice_for(rules, unsure);
    if (advice && bottom_is_free) {
        const float side = portrait ? MARGIN : gauge.x + gauge.width + MARGIN;
        const float room = screen.width - side - (portrait ? MARGIN : RIGHT_CORNER);
        const vec2 at = vec(side + room / 2, portrait ? gauge.y - 18 : screen.height - 25);
        hud_text(stage, theme_word(stage->theme, advice), at, "kit/paper", 15, room);
    }
    if (rules->phase != PHASE_AIM)
        return;

    const vec2 pouch = view_convert(world, SLING_POUCH, &stage->view);
    if (aiming->mode != AIM_NONE && bottom_is_free)
        draw_gauge(aiming, stage, gauge);
    if (aiming->mode == AIM_NONE && unsure) {
        const float t = fmodf(stage->seconds, 1.8f);
        const float pulled = ease_in_out(ease_progress(t, 0.4f, 0.7f));
        hint_hand(&stage->view, vec_add(pouch, vec(-66 * pulled, 40 * pulled)),
                  t > 0.3f && t < 1.4f);
    }
    if ((rules->setup.players > 1 || rules->setup.short_form) && pouch.x > 0) {
        const vec2 at =
            vec(fmaxf(pouch.x - 52, 70), pouch.y - 58 + 4 * ease_wave(stage->seconds, 0.9f));
        skin_player_badge(&stage->view, stage->theme, stage->first_character + rules->turn, at, 20);
        hud_text(stage, theme_word(stage->theme, "sling/your-turn"), vec(at.x, at.y - 34),
                 "kit/paper", 13, 130);
    }
}

static const vec2 PLATE = {100, 62};
static const vec2 SCORE_PLATE = {120, 46};
static const float BANNER_ROOM = 180;
static const float SHUTTER_SECONDS = 0.3f;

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
    const int left = rules->last_tick - rules->ticks;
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
    // They go in two rows where one would reach the plates in the corners.
    const int players = rules->setup.players;
    const float pitch = SCORE_PLATE.x + 4;
    const int columns = players * pitch <= 2 * (middle - MARGIN - PLATE.x) ? players : 2;
    for (int i = 0; i < players; i++) {
        const int row = i / columns;
        const bool up = i == (rules->phase == PHASE_AIM ? rules->turn : rules->shooter);
        const struct rect plate = {middle + 2 + pitch * (i % columns - columns / 2.0f),
                                   MARGIN + row * (SCORE_PLATE.y + 2), SCORE_PLATE.x,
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
    if (rules->phase == PHASE_WON && !rules->setup.short_form)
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

// Returns a stage on which banners come out from behind the overview, and rest just below it.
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
        draw_aiming_help(rules, stage, world);
        draw_level_result(rules, &banners);
    }
    draw_shutter(rules, stage);
    if (stage->hud) {
        draw_level_plate(rules, stage);
        if (!rules->setup.short_form)
            draw_clock(rules, stage);
        draw_scores(rules, effects, stage);
    }
}
