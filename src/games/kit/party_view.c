#include "games/kit/party_view.h"

#include "base/ease.h"
#include "base/text.h"
#include "games/kit/hint.h"
#include "games/kit/hud.h"
#include "games/kit/skin.h"

static const float BUBBLE_RADIUS = 40; // as its sprite is drawn, in screen units
static const float MARGIN = 12;
static const float HEARTS_APART = 28;

static vec2 stepped_scale(float scale)
{
    return pose_scale(quantize(scale, 0.2f));
}

float party_seconds_since(const struct party *party, const struct stage *stage, int tick)
{
    return fmaxf(party->tick - tick - 1 + stage->blend, 0) * TICK_SECONDS;
}

void party_draw_markers(const struct party *party, const struct stage *stage,
                        const struct view *world, int player, vec2 at, float radius)
{
    const struct party_member *member = &party->members[player];
    const vec2 centre = view_convert(world, at, &stage->view);
    radius *= world->scale / stage->view.scale;
    if (member->safe_ticks > 0) {
        // The bubble blinks during its last second.
        const float left = member->safe_ticks * TICK_SECONDS;
        const float grown = ease_pop(party_seconds_since(party, stage, member->since) / 0.25f);
        const struct pose pose = {
            .scale = vec_scale(stepped_scale(grown), radius * 1.75f / BUBBLE_RADIUS),
            .fade = left < 1 ? 0.35f - 0.35f * cosf(left * 2 * TAU) : 0};
        draw_sprite_posed(&stage->view, "kit/bubble", centre, pose);
    }
    if (party->players > 1 && member->life == LIFE_ALIVE)
        skin_player_badge(&stage->view, stage->theme, player,
                          vec(centre.x + radius * 0.3f, centre.y - radius - 17), 10);
}

// Returns how far a player's crash is through `seconds`, and 1 if there is none.
static float crash_progress(const struct party *party, const struct stage *stage, int player,
                            float seconds)
{
    const struct party_member *member = &party->members[player];
    if (member->life != LIFE_LOST)
        return 1;
    return ease_progress(party_seconds_since(party, stage, member->since), 0, seconds);
}

void party_draw_crash(const struct party *party, const struct stage *stage,
                      const struct view *world, int player, vec2 at)
{
    const float age = crash_progress(party, stage, player, 0.3f);
    if (age < 1)
        draw_sprite_posed(
            &stage->view, "kit/pow", view_convert(world, at, &stage->view),
            (struct pose){.scale = stepped_scale(ease_pop(0.2f + age * 3) - ease_in(age))});
}

float party_screen_shake(const struct party *party, const struct stage *stage)
{
    // No shake while anyone is still playing.
    float age = 1;
    for (int i = 0; i < party->players && party_count_alive(party) == 0; i++)
        age = fminf(age, crash_progress(party, stage, i, 0.35f));
    return ease_wave(age, 0.3f) * (1 - age);
}

// A heart that has just been lost swells and fades over its empty place.
static void draw_lives(const struct party *party, const struct stage *stage, int player, vec2 first,
                       float step, float scale)
{
    const struct party_member *member = &party->members[player];
    for (int i = 0; i < party->lives; i++) {
        const vec2 at = vec(first.x + i * step, first.y);
        draw_sprite_posed(&stage->view, i < member->lives ? "kit/heart" : "kit/heart-empty", at,
                          (struct pose){.scale = pose_scale(scale)});
        const float gone = crash_progress(party, stage, player, 0.6f);
        if (i == member->lives && gone < 1)
            draw_sprite_posed(&stage->view, "kit/heart", at,
                              (struct pose){.scale = stepped_scale(scale * (1 + ease_out(gone))),
                                            .fade = ease_in_out(gone)});
    }
}

static void draw_card(const struct party *party, const struct stage *stage, int player,
                      struct rect card)
{
    const struct party_member *member = &party->members[player];
    const bool out = member->life == LIFE_OUT;
    const float left = card.x + 36, width = card.width - 46;
    hud_box(stage, card, out ? "kit/row" : "kit/board");
    skin_player_badge(&stage->view, stage->theme, player, vec(card.x + 21, card.y + 25), 13);

    const struct text fill =
        out ? text_format("kit/dim") : text_format("kit/player-%d", player + 1);
    hud_text(stage, text_format("%d", member->score).chars, vec(left + width / 2, card.y + 17),
             fill.chars, 17, width);

    const float step = fminf(17, width / party->lives);
    const vec2 first = vec(left + (width - step * (party->lives - 1)) / 2, card.y + 39);
    draw_lives(party, stage, player, first, step, 0.55f);
}

static void draw_cards(const struct party *party, const struct stage *stage)
{
    const struct rect screen = stage->view.bounds;
    const float pitch = fminf(118, (screen.width - MARGIN) / party->players);
    const float down = view_is_portrait(&stage->view) ? 60 : 33;
    for (int i = 0; i < party->players; i++) {
        const float across = rect_centre(screen).x + pitch * (i - (party->players - 1) / 2.0f);
        draw_card(party, stage, i, rect_around(vec(across, screen.y + down), pitch - 8, 56));
    }
}

// Shows what to press or, to two players on one touchscreen, whose half is whose.
static void draw_invitation(const struct party *party, const struct stage *stage, float seconds)
{
    const struct view *view = &stage->view;
    const bool pressed = fmodf(seconds, 0.8f) > 0.5f;
    const int halves[] = {party_player_at(party, 0), party_player_at(party, 1)};
    if (halves[0] == halves[1]) {
        hint_press(view, party->members[0].style, rect_point(view->bounds, 0.56f, 0.6f), pressed);
        return;
    }
    for (int dot = 0; dot < 7; dot++)
        draw_disc(view, rect_point(view->bounds, 0.5f, 0.47f + dot * 0.06f), 4,
                  theme_colour(stage->theme, "kit/paper"));
    for (int i = 0; i < COUNT_OF(halves); i++) {
        const vec2 at = rect_point(view->bounds, 0.36f + 0.28f * i, 0.68f);
        skin_player_badge(view, stage->theme, halves[i], vec(at.x - 22, at.y - 16), 22);
        hint_hand(view, vec(at.x + 8, at.y), pressed);
    }
}

void party_draw_hud(const struct party *party, const struct stage *stage, float since_bonus)
{
    if (!stage->hud)
        return;
    const float seconds = party_seconds_since(party, stage, 0);
    if (party->players > 1) {
        draw_cards(party, stage);
    } else {
        const struct rect pill = {stage->view.bounds.x + MARGIN, stage->view.bounds.y + MARGIN,
                                  14 + party->lives * HEARTS_APART, 40};
        hud_score(stage, hud_score_place(stage), party->members[0].score, since_bonus);
        draw_round_rect(&stage->view, pill, pill.height / 2, theme_colour(stage->theme, "kit/ink"));
        draw_lives(party, stage, 0, vec(pill.x + 7 + HEARTS_APART / 2, pill.y + 20), HEARTS_APART,
                   1);
    }
    if (!party->started_at)
        draw_invitation(party, stage, seconds);
    const int ready_ticks = party->started_at ? party->started_at : PARTY_READY_TICKS;
    hud_banner(stage, theme_word(stage->theme, "kit/get-ready"), "kit/gold", seconds,
               ready_ticks * TICK_SECONDS + 0.25f);
}
