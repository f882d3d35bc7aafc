#include "cabinet/screens/continue_offer.h"

#include "base/ease.h"
#include "cabinet/credits.h"
#include "cabinet/price_words.h"
#include "cabinet/ui/widgets.h"

enum {
    OFFER_TICKS = 10 * TICKS_PER_SECOND,
    OTHERS_TICKS = 5 * TICKS_PER_SECOND, // the most that one who has continued waits for the rest
    DROP_TICKS = TICKS_FROM_MS(600),
    HURRY_FROM_TICKS = 2 * TICKS_PER_SECOND, // earlier taps are left over from the game
    HOLD_TICKS = TICKS_FROM_MS(700),
    WORTH_BUYING_TICKS = 15 * TICKS_PER_SECOND, // of a time limit, which a continue does not extend
};

static const vec2 BOARD = {410, 286};
static const float PADDING = 18;

static int count_of(unsigned players)
{
    return __builtin_popcount(players);
}

static struct rect board_area(struct rect screen)
{
    return rect_around(vec(screen.width / 2, screen.height / 2 - 8), BOARD.x, BOARD.y);
}

static struct rect player_area(const struct continue_offer *offer, struct rect board, int player)
{
    const float pitch = (board.width - 2 * PADDING + 6) / (float)count_of(offer->asked);
    const int place = count_of(offer->asked & ((1u << player) - 1));
    return (struct rect){board.x + PADDING + pitch * (float)place, board.y + 168, pitch - 6, 68};
}

static struct rect refusal_area(struct rect board)
{
    return rect_around(vec(rect_centre(board).x, board.y + board.height + 30), 180, 44);
}

struct continue_offer continue_offer_make(const struct cabinet *cabinet,
                                          const struct session *session, unsigned players)
{
    struct continue_offer offer = {.ticks_left = OFFER_TICKS};
    const bool out_of_time = session->setup.time_limit && session->ticks_left < WORTH_BUYING_TICKS;
    if (!session->game->continue_for || session->bots[0] || out_of_time ||
        !credits_are_needed(cabinet) ||
        !(credits_cover(cabinet, 1) || credits_can_book_coins(cabinet)))
        return offer;
    for (int i = 0; i < session->setup.players; i++)
        if (session->continues[i] < cabinet->settings.coins.continues)
            offer.asked |= players & 1u << i;
    return offer;
}

// Only a press that began during the offer counts, so that a jammed switch buys nothing.
static bool is_holding(const struct continue_offer *offer, const struct cabinet *cabinet,
                       const struct input_frame *input, int player)
{
    const struct rect screen = scene_screen(cabinet).bounds;
    const struct rect area = player_area(offer, board_area(screen), player);
    for (int i = 0; i < MAX_FINGERS; i++) {
        const struct finger *finger = &input->fingers[i];
        if (offer->fingers_new[i] && finger->held &&
            rect_contains(area, rect_point(screen, finger->at.x, finger->at.y)))
            return true;
    }
    const struct pad *pad = &input->pads[roster_seat_of(&cabinet->roster, player)];
    return pad->held & BUTTONS_PUSH && !(pad->released & BUTTONS_PUSH) &&
           (offer->hold_ticks[player] || pad->pressed & BUTTONS_PUSH);
}

static void follow_player(struct continue_offer *offer, struct cabinet *cabinet,
                          const struct input_frame *input, int player)
{
    int *held = &offer->hold_ticks[player];
    const bool holding = is_holding(offer, cabinet, input, player);
    const bool tapped = !holding && *held > 0 && *held < HOLD_TICKS / 2;
    // Someone who is alone with a button may tap the seconds away.
    if (tapped && cabinet->scene->session->setup.styles[player] != STYLE_TOUCH &&
        offer->ticks > HURRY_FROM_TICKS && count_of(offer->asked) == 1 &&
        !credits_coin_is_arriving(cabinet))
        offer->ticks_left = (offer->ticks_left - 1) / TICKS_PER_SECOND * TICKS_PER_SECOND + 1;
    *held = holding ? *held + 1 : 0;
    if (*held != HOLD_TICKS)
        return;
    if (!credits_cover(cabinet, count_of(offer->taken) + 1)) {
        credits_deny(cabinet);
        return;
    }
    offer->taken |= 1u << player;
    offer->ticks_left = MIN(offer->ticks_left, OTHERS_TICKS);
    scene_sound(cabinet, "cabinet/join");
}

bool continue_offer_tick(struct continue_offer *offer, struct cabinet *cabinet,
                         const struct input_frame *input)
{
    if (++offer->ticks < DROP_TICKS)
        return true;
    if (cabinet->pulse_tick == cabinet->ticks)
        offer->ticks_left = OFFER_TICKS;
    for (int i = 0; i < MAX_FINGERS; i++)
        offer->fingers_new[i] |= input->fingers[i].pressed;
    bool about_to_take = false;
    for (int i = 0; i < MAX_PLAYERS; i++) {
        if ((offer->asked & ~offer->taken) >> i & 1) {
            follow_player(offer, cabinet, input, i);
            about_to_take |= offer->hold_ticks[i] > 0 && offer->hold_ticks[i] < HOLD_TICKS;
        }
    }
    vec2 at;
    const bool refused = offer->ticks > HURRY_FROM_TICKS && scene_tap(cabinet, input, &at) &&
                         rect_contains(refusal_area(board_area(scene_screen(cabinet).bounds)), at);
    offer->ticks_left = refused ? -HOLD_TICKS : offer->ticks_left - 1;
    const bool decided = offer->taken == offer->asked;
    if (!decided && offer->ticks_left > 0 && offer->ticks_left % TICKS_PER_SECOND == 0)
        scene_sound(cabinet, "cabinet/warning");

    // Paying ends the count towards a bonus, so it waits for the rest of a coin's pulses.
    if (offer->taken && credits_coin_is_arriving(cabinet))
        return true;
    return !decided && offer->ticks_left > (about_to_take ? -HOLD_TICKS : 0);
}

static void draw_player(const struct continue_offer *offer, const struct cabinet *cabinet,
                        const struct scene *scene, const struct stage *stage, struct rect area,
                        int player)
{
    const bool taken = offer->taken >> player & 1;
    const bool affordable = taken || credits_cover(cabinet, count_of(offer->taken) + 1);
    const float filled = taken ? 1 : fminf(1, (float)offer->hold_ticks[player] / HOLD_TICKS);
    struct stage filling = *stage;
    filling.view =
        view_clip(&stage->view, (struct rect){area.x, area.y, area.width * filled, area.height});
    hud_box(stage, area, affordable ? "kit/cream" : "kit/dim");
    if (affordable)
        hud_box(&filling, area, "kit/mint");

    const vec2 face = vec_sub(rect_centre(area), vec(0, 3));
    if (scene->session->setup.players > 1) {
        skin_player_badge(&stage->view, stage->theme, player, face,
                          fminf(20, floorf(area.width * 0.38f)));
        return;
    }
    const struct text cost = price_words_cost(cabinet, 1);
    widget_label(stage,
                 *cost.chars && !affordable ? cost.chars : price_words_credits(cabinet, 1).chars,
                 face, 22, "kit/ink", ALIGN_CENTRE, area.width - 30);
}

// Someone who plays alone also sees the score that they would go on from.
static void draw_countdown(const struct continue_offer *offer, const struct cabinet *cabinet,
                           const struct session *session, const struct stage *stage,
                           struct rect well)
{
    const int left = MAX(offer->ticks_left, 0);
    const int seconds = (left + TICKS_PER_SECOND - 1) / TICKS_PER_SECOND;
    const bool beat = left > 0 && left < OFFER_TICKS && wrap(-left, TICKS_PER_SECOND) < 7;
    const bool alone = session->setup.players == 1;
    const vec2 dial = rect_point(well, alone ? 0.82f : 0.5f, 0.5f);
    draw_round_rect(&stage->view, well, 10, theme_colour(stage->theme, "kit/row"));
    draw_disc(&stage->view, dial, 47, theme_colour(stage->theme, "kit/ink"));
    draw_disc(&stage->view, dial, 43,
              theme_colour(stage->theme, seconds <= 3 ? "kit/red" : "kit/gold"));
    hud_text(stage, text_format("%d", seconds).chars, vec(dial.x, dial.y - 2), "kit/paper",
             beat ? 50 : 44, 70);
    if (!alone)
        return;
    widget_label(stage, scene_word(cabinet, "cabinet/score"), rect_point(well, 0.35f, 0.22f), 14,
                 "kit/dim", ALIGN_CENTRE, 220);
    hud_text(stage, text_format("%d", session->status.scores[0]).chars,
             rect_point(well, 0.35f, 0.61f), "kit/paper", 42, 220);
}

static struct text invitation(const struct continue_offer *offer, const struct cabinet *cabinet,
                              const struct scene *scene)
{
    const int due = MIN(count_of(offer->taken) + 1, count_of(offer->asked));
    if (!credits_cover(cabinet, due))
        return price_words_missing(cabinet, due);
    const struct game_setup *setup = &scene->session->setup;
    const bool by_touch = setup->styles[__builtin_ctz(offer->asked)] == STYLE_TOUCH;
    const char *words = setup->players > 1 ? by_touch ? "cabinet/continue-touch-each"
                                                      : "cabinet/continue-button-each"
                        : by_touch         ? "cabinet/continue-touch"
                                           : "cabinet/continue-button";
    return text_format("%s", scene_word(cabinet, words));
}

void continue_offer_draw(const struct continue_offer *offer, const struct cabinet *cabinet,
                         const struct scene *scene, const struct stage *stage)
{
    const struct rect board = board_area(stage->view.bounds);
    const float middle = rect_centre(board).x, width = board.width - 2 * PADDING;
    const float dropped = ease_bounce(((float)offer->ticks + stage->blend) / DROP_TICKS);
    struct stage falling = *stage;
    falling.view = view_shift(&stage->view, vec(0, (dropped - 1) * (board.y + board.height)));

    hud_box(&falling, board, "kit/board");
    draw_countdown(offer, cabinet, scene->session, &falling,
                   (struct rect){board.x + PADDING, board.y + PADDING, width, 104});
    widget_ribbon(&falling, scene->game, scene_word(cabinet, "cabinet/continue"),
                  vec(middle, board.y - 27), 36, board.width);
    hud_text(&falling, invitation(offer, cabinet, scene).chars, vec(middle, board.y + 144),
             "kit/gold", 17, width);
    for (int i = 0; i < MAX_PLAYERS; i++)
        if (offer->asked >> i & 1)
            draw_player(offer, cabinet, scene, &falling, player_area(offer, board, i), i);

    const char *note = scene_word(cabinet, "cabinet/continue-ranks");
    const struct text_style small = {.size = 10, .max_width = width - 26};
    const float note_left = middle - (draw_text_width(&stage->view, note, small) + 26) / 2;
    draw_sprite(&falling.view, "cabinet/continued", vec(note_left + 10, board.y + 256));
    widget_label(&falling, note, vec(note_left + 26, board.y + 256), small.size, "kit/dim",
                 ALIGN_LEFT, small.max_width);
    if (roster_cabinet_has_touch(cabinet) && offer->ticks > HURRY_FROM_TICKS)
        widget_button(stage, refusal_area(board), scene_word(cabinet, "cabinet/continue-no"),
                      "kit/cream");
}
