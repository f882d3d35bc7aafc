#include "games/sling/view/coach.h"

#include "base/ease.h"
#include "base/text.h"
#include "games/kit/hint.h"
#include "games/kit/hud.h"
#include "games/kit/skin.h"

enum { NUDGE_AFTER_TICKS = 5 * TICKS_PER_SECOND };

static const float MARGIN = 12;
static const float GAUGE_LEFT = 84, RIGHT_CORNER = 124; // where the cabinet counts a coin
static const vec2 GAUGE = {176, 40};

// The part that a press would fix is gold.
static void draw_gauge(const struct sling_aiming *aiming, const struct stage *stage,
                       struct rect area)
{
    const struct view *view = &stage->view;
    const struct rect bar = {area.x + 58, area.y + 9, area.width - 68, area.height - 22};
    struct rect filled = rect_grow(bar, -2);
    filled.width *= aiming->mode == AIM_ANGLE ? 0 : (float)aiming->aim.power / SLING_POWER_MAX;
    hud_box(stage, area, "kit/board");
    hud_text(stage,
             text_fill_number(theme_word(stage->theme, "sling/angle"), aiming->aim.angle).chars,
             vec(area.x + 31, rect_centre(bar).y - 1),
             aiming->mode == AIM_ANGLE ? "kit/gold" : "kit/paper", 15, 44);
    draw_round_rect(view, bar, 7, theme_colour(stage->theme, "kit/ink"));
    if (filled.width < 10)
        return;
    draw_round_rect(view, filled, 5,
                    colour_mix(theme_colour(stage->theme, "kit/gold"),
                               theme_colour(stage->theme, "kit/red"),
                               (aiming->aim.power - 50) / 50.0f));
    hud_text(stage,
             text_fill_number(theme_word(stage->theme, "sling/power"), aiming->aim.power).chars,
             vec_add(rect_centre(bar), vec(0, -1)), "kit/paper", 12, 60);
}

// Returns the name of what is worth saying now, or NULL.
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

void sling_coach_draw(const struct sling_rules *rules, const struct stage *stage,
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
    // The cabinet has the deck in a demo, and at first to invite a second player.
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
    if (rules->setup.players > 1 && pouch.x > 0) {
        const vec2 at =
            vec(fmaxf(pouch.x - 52, 70), pouch.y - 58 + 4 * ease_wave(stage->seconds, 0.9f));
        skin_player_badge(&stage->view, stage->theme, rules->turn, at, 20);
        hud_text(stage, theme_word(stage->theme, "sling/your-turn"), vec(at.x, at.y - 34),
                 "kit/paper", 13, 130);
    }
}
