#include "cabinet/ui/join_row.h"

#include "cabinet/credits.h"
#include "cabinet/price_words.h"
#include "cabinet/ui/widgets.h"

enum { ASKING_TICKS = 4 * TICKS_PER_SECOND };

static const float BADGE_PITCH = 44, BADGE_RADIUS = 19, INVITATION_WIDTH = 220, HEIGHT = 44;
static const float CONFIRMATION_RISE = 76; // further than a tapping thumb strays

static bool has_room(const struct cabinet *cabinet, const struct game *game)
{
    return roster_has_room(cabinet, game, true) || roster_has_room(cabinet, game, false);
}

bool join_row_has_room(const struct cabinet *cabinet, const struct game *game)
{
    return has_room(cabinet, game) &&
           credits_suffice_for(cabinet, roster_count(&cabinet->roster) + 1);
}

// Many badges on a narrow screen overlap a little.
static float badge_pitch(const struct cabinet *cabinet, const struct game *game)
{
    const float room =
        scene_screen(cabinet).bounds.width - 20 - (has_room(cabinet, game) ? INVITATION_WIDTH : 0);
    return fminf(BADGE_PITCH, room / MAX(roster_count(&cabinet->roster), 1));
}

// The badges come to its left. With no room for more players, it has no width.
static struct rect invitation(const struct cabinet *cabinet, const struct game *game, float y)
{
    const float badges = roster_count(&cabinet->roster) * badge_pitch(cabinet, game);
    const float width = has_room(cabinet, game) ? INVITATION_WIDTH : 0;
    return rect_around(vec((scene_screen(cabinet).bounds.width + badges) / 2, y), width, HEIGHT);
}

static struct rect confirmation(struct rect invitation)
{
    return rect_shift(invitation, vec(0, -CONFIRMATION_RISE));
}

static vec2 badge_place(const struct cabinet *cabinet, const struct game *game,
                        struct rect invitation, int player)
{
    return vec(invitation.x -
                   (roster_count(&cabinet->roster) - player - 0.45f) * badge_pitch(cabinet, game),
               rect_centre(invitation).y);
}

static void draw_badges(const struct cabinet *cabinet, const struct game *game,
                        const struct stage *stage, struct rect invitation)
{
    const struct roster *roster = &cabinet->roster;
    struct roster playing = *roster;
    if (game)
        roster_fit(&playing, game);
    for (int i = 0; i < roster_count(roster); i++) {
        const vec2 at = badge_place(cabinet, game, invitation, i);
        // Those for whom this game has no room keep their place, in case another is chosen.
        const bool plays = playing.seats[roster_seat_of(roster, i)].taken;
        skin_player_badge(&stage->view, stage->theme, i, at, plays ? BADGE_RADIUS : 11);
        if (i > 0 && plays && roster_cabinet_has_touch(cabinet))
            draw_sprite(&stage->view, "cabinet/remove", vec_add(at, vec(13, -16)));
    }
    if (roster_count(&playing) < roster_count(roster))
        hud_tag(
            stage,
            text_fill_number(scene_word(cabinet, "cabinet/only-players"), roster_count(&playing))
                .chars,
            vec(fminf(invitation.x + 84, stage->view.bounds.width - 74), rect_centre(invitation).y),
            "kit/gold", 12, 140);
}

static void draw_price(const struct cabinet *cabinet, const struct stage *stage, struct rect button)
{
    static const float WIDTH = 88;
    const float x = fminf(button.x + button.width - 48, stage->view.bounds.width - WIDTH - 2);
    if (credits_are_needed(cabinet))
        widget_button(stage, (struct rect){x, button.y - 11, WIDTH, 29},
                      price_words_credits(cabinet, credits_seat_price(cabinet)).chars, "kit/gold");
}

static void draw_question(const struct cabinet *cabinet, const struct stage *stage,
                          struct rect invitation)
{
    const struct rect yes = confirmation(invitation);
    const struct rect board = {yes.x - 18, yes.y - 62, yes.width + 36,
                               CONFIRMATION_RISE + HEIGHT + 74};
    hud_box(stage, board, "kit/board");
    hud_text(stage,
             text_fill_number(scene_word(cabinet, "cabinet/join-question"),
                              roster_count(&cabinet->roster) + 1)
                 .chars,
             vec(rect_centre(board).x, board.y + 26), "kit/paper", 18, board.width - 32);
    widget_button(stage, yes, scene_word(cabinet, "cabinet/join-yes"), "kit/mint");
    draw_price(cabinet, stage, yes);
    widget_button(stage, invitation, scene_word(cabinet, "cabinet/join-no"), "kit/cream");
}

void join_row_draw(const struct cabinet *cabinet, const struct game *game,
                   const struct stage *stage, float y)
{
    const int players = roster_count(&cabinet->roster);
    const struct rect area = invitation(cabinet, game, y);
    if (cabinet->roster.asking_ticks) {
        draw_question(cabinet, stage, area);
        return;
    }
    if (players > 1 || area.width > 0)
        draw_badges(cabinet, game, stage, area);
    if (area.width == 0)
        return;

    const bool affordable = credits_suffice_for(cabinet, players + 1);
    const bool by_touch = roster_has_room(cabinet, game, true);
    const char *words = affordable ? (by_touch ? "cabinet/join-touch" : "cabinet/join-button")
                        : credits_can_book_coins(cabinet) ? "cabinet/join-coin"
                                                          : "cabinet/no-coins";
    widget_button(stage, area, text_fill_number(scene_word(cabinet, words), players + 1).chars,
                  affordable && by_touch ? "kit/mint" : "kit/board");
    if (affordable)
        draw_price(cabinet, stage, area);
}

// Returns whether the touch was on the row.
static bool touch_row(struct cabinet *cabinet, const struct game *game, struct rect invitation,
                      vec2 at)
{
    struct roster *roster = &cabinet->roster;
    for (int i = 1; i < roster_count(roster); i++)
        if (vec_distance(badge_place(cabinet, game, invitation, i), at) < BADGE_PITCH / 2)
            return roster_leave(cabinet, roster_seat_of(roster, i));
    if (!roster_has_room(cabinet, game, true) || !rect_contains(invitation, at))
        return false;
    if (!join_row_has_room(cabinet, game)) {
        credits_deny(cabinet);
        return true;
    }
    roster->asking_ticks = ASKING_TICKS;
    scene_sound(cabinet, "cabinet/move");
    return true;
}

bool join_row_tick(struct cabinet *cabinet, const struct game *game,
                   const struct input_frame *input, float y)
{
    struct roster *roster = &cabinet->roster;
    const struct rect area = invitation(cabinet, game, y);
    const bool asking = roster->asking_ticks > 0;
    vec2 at;
    const bool tapped = scene_tap(cabinet, input, &at);
    const bool answered = tapped || input_frame_any_pad(input).pressed;
    roster->asking_ticks = answered ? 0 : MAX(0, roster->asking_ticks - 1);
    if (roster_admit(cabinet, game, input,
                     asking && tapped && rect_contains(confirmation(area), at)))
        return true;
    return tapped && (asking || touch_row(cabinet, game, area, at));
}
