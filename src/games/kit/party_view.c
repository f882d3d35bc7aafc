#include "games/kit/party_view.h"

#include "base/ease.h"
#include "base/text.h"
#include "games/kit/fireworks.h"
#include "games/kit/hint.h"
#include "games/kit/hud.h"
#include "games/kit/skin.h"

enum { KEY_DOWN_TICKS = 6, GO_TICKS = TICKS_FROM_MS(600) };

static const float BUBBLE_RADIUS = 40;    // as its sprite is drawn, in screen units
static const float ABOVE_THE_HAT = 1.75f; // in radii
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

int party_player_to_draw(const struct party *party, int turn)
{
    for (int alive = 0; alive <= 1; alive++)
        for (int i = party->players - 1; i >= 0; i--)
            if (party_is_alive(party, i) == alive && turn-- == 0)
                return i;
    return 0;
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
        skin_player_badge(&stage->view, stage->theme, stage->first_character + player,
                          vec(centre.x, centre.y - radius * ABOVE_THE_HAT - 10), 10);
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

static float card_pitch(const struct party *party, const struct stage *stage)
{
    return fminf(118, (stage->view.bounds.width - MARGIN) / party->players);
}

// Returns where a player's card is, from 0 (left) to 1.
static float card_across(const struct party *party, const struct stage *stage, int player)
{
    const float width = stage->view.bounds.width;
    return 0.5f + card_pitch(party, stage) * (player - (party->players - 1) / 2.0f) / width;
}

void party_draw_cheers(const struct party *party, const struct stage *stage)
{
    for (int i = 0; i < party->players; i++)
        for (int cheer = 0; cheer < PARTY_CHEERS && party->members[i].cheered_at[cheer]; cheer++) {
            const int tick = party->members[i].cheered_at[cheer];
            firework_draw(stage, stage->first_character + i, card_across(party, stage, i), tick,
                          party_seconds_since(party, stage, tick));
        }
}

void party_draw_finish_line(const struct stage *stage, const struct view *world, float x)
{
    const struct rect screen = stage->view.bounds;
    const float width = draw_sprite_size(&stage->view, "kit/chequer").x;
    const vec2 top = vec(view_convert(world, vec(x, 0), &stage->view).x - width / 2, screen.y);
    if (top.x < screen.x + screen.width && top.x + width > screen.x)
        draw_pattern(&stage->view, "kit/chequer", (struct rect){top.x, top.y, width, screen.height},
                     top, COLOUR_WHITE);
}

// The badge is beside the score or, on a narrow card, on its top edge.
static void draw_card(const struct party *party, const struct stage *stage, int player,
                      struct rect card)
{
    const struct party_member *member = &party->members[player];
    const int character = stage->first_character + player;
    const bool out = member->life == LIFE_OUT, narrow = card.width < 80;
    const float left = card.x + (narrow ? 6 : 36), width = card.width - (narrow ? 12 : 46);
    hud_box(stage, card, out ? "kit/row" : "kit/board");
    skin_player_badge(&stage->view, stage->theme, character,
                      narrow ? vec(rect_centre(card).x, card.y - 7) : vec(card.x + 21, card.y + 25),
                      13);

    const struct text fill =
        out ? text_format("kit/dim") : text_format("kit/player-%d", character + 1);
    hud_text(stage, text_format("%d", member->score).chars,
             vec(left + width / 2, card.y + (narrow ? 19 : 17)), fill.chars, narrow ? 15 : 17,
             width);

    const float step = fminf(17, width / party->lives);
    const vec2 first = vec(left + (width - step * (party->lives - 1)) / 2, card.y + 39);
    if (out)
        hud_text(stage, theme_word(stage->theme, "kit/cheer"), vec(left + width / 2, first.y - 1),
                 "kit/gold", 9, width);
    else
        draw_lives(party, stage, player, first, step, narrow ? 0.5f : 0.55f);
}

static void draw_cards(const struct party *party, const struct stage *stage)
{
    const struct rect screen = stage->view.bounds;
    const float pitch = card_pitch(party, stage), width = pitch - (pitch < 100 ? 3 : 8);
    const float down = view_is_portrait(&stage->view) ? 60 : width < 80 ? 50 : 33;
    for (int i = 0; i < party->players; i++) {
        const float across = rect_point(screen, card_across(party, stage, i), 0).x;
        draw_card(party, stage, i, rect_around(vec(across, screen.y + down), width, 56));
    }
}

static bool is_tall(const struct view *view)
{
    return view->bounds.height > 1.5f * view->bounds.width;
}

float party_key_height(const struct view *view)
{
    return is_tall(view) ? 64 : 22;
}

// Shows whose lane of the touchscreen is whose: in full before the start, and then as a row of
// keys along the bottom, which dip as they are touched.
static void draw_lanes(const struct party *party, const struct stage *stage, enum party_start start,
                       bool hand_is_down)
{
    const struct view *view = &stage->view;
    const int lanes = party_count_lanes(party);
    const float width = view->bounds.width / lanes;
    const bool tall = is_tall(view);
    const float key = party_key_height(view);
    const float down = tall ? 0.79f : start == PARTY_ON_THE_GROUND ? 0.44f : 0.62f;
    for (int lane = 0; lane < lanes; lane++) {
        const float across = (lane + 0.5f) / lanes;
        const int player = party_player_at(party, across),
                  pressed = party->members[player].pressed_at;
        const int character = stage->first_character + player;
        const colour fill = skin_player_colour(stage->theme, character);
        const float dip = pressed && party->tick - pressed < KEY_DOWN_TICKS ? 6 : 0;
        const vec2 foot = vec_add(rect_point(view->bounds, across, 1), vec(0, dip));
        // A cup has just shown everyone their place, and a wide screen has no room to spare.
        if (party->started_at || (party->short_form && !tall)) {
            skin_box(view, stage->theme, rect_around(foot, width - 4, 2 * key), fill);
            draw_text(view, text_format("%d", character + 1).chars, vec(foot.x, foot.y - key / 2),
                      (struct text_style){.size = tall ? 22 : 10,
                                          .fill = theme_colour(stage->theme, "kit/ink")});
            continue;
        }
        const vec2 at = vec_add(rect_point(view->bounds, across, down), vec(0, dip));
        const struct rect strip = {at.x - width / 2 + 3, at.y - 34, width - 6, view->bounds.height};
        draw_round_rect(view, strip, 14, colour_fade(fill, 0.5f));
        skin_player_badge(view, stage->theme, character, at, 22);
        if (width > HINT_SIZE || lane % 2 == 0)
            hint_hand(view, vec(at.x, at.y + 44), hand_is_down);
    }
}

static void draw_countdown(const struct party *party, const struct stage *stage, float seconds)
{
    const int left = PARTY_COUNTDOWN_TICKS / TICKS_PER_SECOND - (int)seconds;
    const float size = quantize(64 * ease_pop(0.3f + 4 * fmodf(seconds, 1)), 8);
    if (left > 0)
        hud_text(stage, text_format("%d", left).chars, hud_banner_place(stage), "kit/gold", size,
                 0);
    else if (party->tick - party->started_at < GO_TICKS)
        hud_text(stage, theme_word(stage->theme, "kit/go"), hud_banner_place(stage), "kit/mint",
                 size, stage->view.bounds.width - 60);

    int first = party->tick + 1;
    for (int i = 0; i < party->players; i++)
        if (party->members[i].finished_at)
            first = MIN(first, party->members[i].finished_at);
    if (first <= party->tick)
        hud_banner(stage, theme_word(stage->theme, "kit/finish"), "kit/gold",
                   party_seconds_since(party, stage, first), INFINITY);
}

void party_draw_hud(const struct party *party, const struct stage *stage, enum party_start start,
                    float since_bonus)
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
    const bool pressed = fmodf(seconds, 0.8f) > 0.5f;
    if (party_count_lanes(party) > 1)
        draw_lanes(party, stage, start, pressed);
    else if (!party->started_at)
        hint_press(&stage->view, party->members[0].style,
                   rect_point(stage->view.bounds, 0.56f, party->players > 4 ? 0.68f : 0.6f),
                   pressed);
    if (party->short_form) {
        draw_countdown(party, stage, seconds);
        return;
    }
    const int ready_ticks = party->started_at ? party->started_at : PARTY_READY_TICKS;
    hud_banner(stage, theme_word(stage->theme, "kit/get-ready"), "kit/gold", seconds,
               ready_ticks * TICK_SECONDS + 0.25f);
}
