#include "games/kit/crew_view.h"

#include "base/ease.h"
#include "base/text.h"
#include "games/kit/hint.h"
#include "games/kit/hud.h"
#include "games/kit/look.h"

static const float BUBBLE_RADIUS = 40; // as its sprite is drawn, in screen units
static const float MARGIN = 12;
static const float HEARTS_APART = 28;

static vec2 stepped_scale(float scale)
{
    return pose_scale(look_stepped(scale, 0.2f));
}

float crew_seconds_since(const struct crew *crew, const struct stage *stage, int tick)
{
    return fmaxf(crew->tick - tick - 1 + stage->blend, 0) * TICK_SECONDS;
}

void crew_draw_marks(const struct crew *crew, const struct stage *stage, const struct view *world,
                     int player, vec2 at, float radius)
{
    const struct member *member = &crew->members[player];
    const vec2 centre = view_convert(world, at, &stage->view);
    radius *= world->scale / stage->view.scale;
    if (member->safe_ticks > 0) {
        // It wavers before it bursts, twice a second.
        const float left = member->safe_ticks * TICK_SECONDS;
        const float grown = ease_pop(crew_seconds_since(crew, stage, member->since) / 0.25f);
        const struct pose pose = {
            .scale = vec_scale(stepped_scale(grown), radius * 1.75f / BUBBLE_RADIUS),
            .fade = left < 1 ? 0.35f - 0.35f * cosf(left * 2 * TAU) : 0};
        draw_sprite_posed(&stage->view, "kit/bubble", centre, pose);
    }
    if (crew->players > 1 && member->life == LIFE_ALIVE)
        look_player_badge(&stage->view, stage->theme, player,
                          vec(centre.x + radius * 0.3f, centre.y - radius - 17), 10);
}

// Returns how far a player's crash is through `seconds`, and 1 if there is none.
static float crash_progress(const struct crew *crew, const struct stage *stage, int player,
                            float seconds)
{
    const struct member *member = &crew->members[player];
    if (member->life != LIFE_LOST)
        return 1;
    return ease_progress(crew_seconds_since(crew, stage, member->since), 0, seconds);
}

void crew_draw_crash(const struct crew *crew, const struct stage *stage, const struct view *world,
                     int player, vec2 at)
{
    const float age = crash_progress(crew, stage, player, 0.3f);
    if (age < 1)
        draw_sprite_posed(
            &stage->view, "kit/pow", view_convert(world, at, &stage->view),
            (struct pose){.scale = stepped_scale(ease_pop(0.2f + age * 3) - ease_in(age))});
}

float crew_jolt(const struct crew *crew, const struct stage *stage)
{
    // It must not put off those who are still playing.
    float age = 1;
    for (int i = 0; i < crew->players && crew_count_alive(crew) == 0; i++)
        age = fminf(age, crash_progress(crew, stage, i, 0.35f));
    return ease_wave(age, 0.3f) * (1 - age);
}

// A heart that has just been lost swells and fades over its empty place.
static void draw_lives(const struct crew *crew, const struct stage *stage, int player, vec2 first,
                       float step, float scale)
{
    const struct member *member = &crew->members[player];
    for (int i = 0; i < crew->lives; i++) {
        const vec2 at = vec(first.x + i * step, first.y);
        draw_sprite_posed(&stage->view, i < member->lives ? "kit/heart" : "kit/heart-empty", at,
                          (struct pose){.scale = pose_scale(scale)});
        const float gone = crash_progress(crew, stage, player, 0.6f);
        if (i == member->lives && gone < 1)
            draw_sprite_posed(&stage->view, "kit/heart", at,
                              (struct pose){.scale = stepped_scale(scale * (1 + ease_out(gone))),
                                            .fade = ease_in_out(gone)});
    }
}

static void draw_card(const struct crew *crew, const struct stage *stage, int player,
                      struct rect card)
{
    const struct member *member = &crew->members[player];
    const bool out = member->life == LIFE_OUT;
    const float left = card.x + 36, width = card.width - 46;
    hud_slab(stage, card, out ? "kit/row" : "kit/board");
    look_player_badge(&stage->view, stage->theme, player, vec(card.x + 21, card.y + 25), 13);

    struct lettering style = look_lettering(
        stage->theme, out ? "kit/dim" : text_format("kit/player-%d", player + 1).chars, 17);
    style.max_width = width;
    draw_text(&stage->view, text_format("%d", member->score).chars,
              vec(left + width / 2, card.y + 17), style);

    const float step = fminf(17, width / crew->lives);
    const vec2 first = vec(left + (width - step * (crew->lives - 1)) / 2, card.y + 39);
    draw_lives(crew, stage, player, first, step, 0.55f);
}

static void draw_cards(const struct crew *crew, const struct stage *stage)
{
    const struct rect screen = stage->view.bounds;
    const float pitch = fminf(118, (screen.width - MARGIN) / crew->players);
    const float down = view_is_portrait(&stage->view) ? 60 : 33;
    for (int i = 0; i < crew->players; i++) {
        const float across = rect_centre(screen).x + pitch * (i - (crew->players - 1) / 2.0f);
        draw_card(crew, stage, i, rect_around(vec(across, screen.y + down), pitch - 8, 56));
    }
}

// Shows two who share a touchscreen their halves, and anyone else what to press.
static void draw_invitation(const struct crew *crew, const struct stage *stage, float seconds)
{
    const struct view *view = &stage->view;
    const bool pressed = fmodf(seconds, 0.8f) > 0.5f;
    const int halves[] = {crew_toucher(crew, 0), crew_toucher(crew, 1)};
    if (halves[0] == halves[1]) {
        hint_press(view, crew->members[0].style, rect_point(view->bounds, 0.56f, 0.6f), pressed);
        return;
    }
    for (int dot = 0; dot < 7; dot++)
        draw_disc(view, rect_point(view->bounds, 0.5f, 0.47f + dot * 0.06f), 4,
                  theme_colour(stage->theme, "kit/paper"));
    for (int i = 0; i < COUNT_OF(halves); i++) {
        const vec2 at = rect_point(view->bounds, 0.36f + 0.28f * i, 0.68f);
        look_player_badge(view, stage->theme, halves[i], vec(at.x - 22, at.y - 16), 22);
        hint_hand(view, vec(at.x + 8, at.y), pressed);
    }
}

void crew_draw_hud(const struct crew *crew, const struct stage *stage, float since_bonus)
{
    if (!stage->hud)
        return;
    const float seconds = crew_seconds_since(crew, stage, 0);
    if (crew->players > 1) {
        draw_cards(crew, stage);
    } else {
        const struct rect pill = {stage->view.bounds.x + MARGIN, stage->view.bounds.y + MARGIN,
                                  14 + crew->lives * HEARTS_APART, 40};
        hud_score(stage, hud_score_place(stage), crew->members[0].score, since_bonus);
        draw_round_rect(&stage->view, pill, pill.height / 2, theme_colour(stage->theme, "kit/ink"));
        draw_lives(crew, stage, 0, vec(pill.x + 7 + HEARTS_APART / 2, pill.y + 20), HEARTS_APART,
                   1);
    }
    if (!crew->started_at)
        draw_invitation(crew, stage, seconds);
    const int ready_ticks = crew->started_at ? crew->started_at : CREW_READY_TICKS;
    hud_banner(stage, theme_word(stage->theme, "kit/get-ready"), "kit/gold", seconds,
               ready_ticks * TICK_SECONDS + 0.25f);
}
