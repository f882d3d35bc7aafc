#include "tests/unit/support/guests.h"

#include <stdlib.h>

#include "cabinet/enabled_games.h"
#include "cabinet/ui/name_entry.h"
#include "tests/unit/support/crowd.h"
#include "tests/unit/support/test.h"

enum { HOLD_TICKS = 40, SETTLE_TICKS = 50 };

static bool by_touch(const struct guests *guests)
{
    return !roster_cabinet_has_buttons(guests->cab->cabinet);
}

// Touches the lobby's row of buttons, that far to the right of its middle.
static void touch_lobby(struct test_cabinet *cab, float right)
{
    const struct rect screen = scene_screen(cab->cabinet).bounds;
    test_cabinet_touch(cab, screen.width / 2 + right,
                       (screen.height + fminf(screen.height, 810)) / 2 - 70);
}

static void choose(struct test_cabinet *cab, int pad)
{
    test_cabinet_hold(cab, pad, BUTTON_A,
                      roster_pad_style(cab->cabinet) == STYLE_STICK ? 1 : HOLD_TICKS);
}

static void move_on(struct test_cabinet *cab, int steps)
{
    while (steps--)
        test_cabinet_press(cab, 0,
                           roster_pad_style(cab->cabinet) == STYLE_STICK ? BUTTON_RIGHT : BUTTON_A);
}

void guests_gather(struct guests *guests, int seats, int entrants)
{
    struct test_cabinet *cab = guests->cab;
    test_cabinet_run(cab, 2);
    const struct rect screen = scene_screen(cab->cabinet).bounds;
    if (by_touch(guests)) {
        test_cabinet_touch(cab, 200, 200);
        test_cabinet_run(cab, SETTLE_TICKS);
        test_cabinet_touch(cab, screen.width - 46, fmaxf(screen.height - 810, 0) / 2 + 42);
        test_cabinet_run(cab, SETTLE_TICKS);
        for (int i = CUP_FEWEST_ENTRANTS; i < entrants; i++)
            touch_lobby(cab, -196);
    } else {
        test_cabinet_press(cab, 0, BUTTON_A);
        test_cabinet_run(cab, SETTLE_TICKS);
        if (roster_pad_style(cab->cabinet) == STYLE_STICK)
            test_cabinet_press(cab, 0, BUTTON_UP);
        else
            move_on(cab, enabled_games_list(cab->cabinet).count + 1);
        choose(cab, 0);
        test_cabinet_run(cab, SETTLE_TICKS);
        for (int i = 1; i < seats; i++)
            test_cabinet_press(cab, i, BUTTON_A);
        move_on(cab, 2);
        for (int i = MAX(seats, CUP_FEWEST_ENTRANTS); i < entrants; i++)
            choose(cab, 0);
        move_on(cab, 3);
    }
    assert_string_equal(cabinet_screen(cab->cabinet), "cup-lobby");
    assert_int_equal(roster_count(&cab->cabinet->roster), seats);
    assert_int_equal(cab->cabinet->cup.entrants, entrants);
}

// Works a player's button, or the finger in their lane.
static void work(struct guests *guests, int player, int players, struct pad pad)
{
    struct test_cabinet *cab = guests->cab;
    const int seat = cup_seat_of(&cab->cabinet->cup, cab->cabinet->cup.first + player);
    if (by_touch(guests))
        cab->input.fingers[player] = (struct finger){vec((player + 0.5f) / players, 0.8f), pad.held,
                                                     pad.pressed, pad.released};
    else
        cab->input.pads[seat] = pad;
}

static struct pad in_rhythm(int tick, int period, int hold)
{
    return (struct pad){.held = tick % period < hold ? BUTTON_A : 0,
                        .pressed = tick % period == 0 ? BUTTON_A : 0,
                        .released = tick % period == hold ? BUTTON_A : 0};
}

static void play(struct guests *guests)
{
    const struct session *session = cabinet_session(guests->cab->cabinet);
    const struct game_bot *bot = &session->game->bot;
    for (int i = 0; i < session->setup.players; i++) {
        const int entrant = guests->cab->cabinet->cup.first + i;
        if (guests->are_bots && !guests->bots[i]) {
            guests->bots[i] = allocate(1, bot->size);
            bot->init(guests->bots[i], SKILL_NOVICE, session->setup.seed + entrant);
        }
        work(guests, i, session->setup.players,
             guests->are_bots ? bot->play(guests->bots[i], session->state, i).pad
                              : in_rhythm(session->ticks, 40 + 2 * entrant, 10 + 3 * entrant));
    }
}

void guests_tick(struct guests *guests)
{
    struct test_cabinet *cab = guests->cab;
    const struct cup *cup = &cab->cabinet->cup;
    const struct scene *scene = cab->cabinet->scene;
    const int ticks = scene->ticks;
    const struct rect board = name_entry_board(scene_screen(cab->cabinet).bounds);
    const bool was_playing = test_cabinet_shows(cab, "play");
    if (was_playing) {
        play(guests);
    } else if (test_cabinet_shows(cab, "cup-briefing")) {
        for (int i = 0; i < cup_heat_size(cup); i++)
            work(guests, i, cup_heat_size(cup), in_rhythm(ticks, 70 + 12 * i, 2));
    } else if (ticks % SETTLE_TICKS == SETTLE_TICKS - 1) {
        if (test_cabinet_shows(cab, "cup-lobby") && by_touch(guests))
            touch_lobby(cab, 160);
        else if (test_cabinet_shows(cab, "cup-lobby"))
            choose(cab, 0);
        else if (test_cabinet_shows(cab, "cup-names") && by_touch(guests))
            test_cabinet_touch(cab, board.x + board.width - 47, board.y + 300);
        else if (test_cabinet_shows(cab, "cup-names"))
            choose(cab, cup_seat_of(cup, ticks / SETTLE_TICKS % cup->entrants));
    }
    test_cabinet_run(cab, 1);
    if (cab->cabinet->scene == scene)
        return;
    crowd_leave(&cab->input);
    for (int i = 0; i < MAX_PLAYERS; i++) {
        free(guests->bots[i]);
        guests->bots[i] = NULL;
    }
}
