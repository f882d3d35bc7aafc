// Seeded crowds: people who fidget, rest a palm on the screen, tap steadily, and jam a switch.
#include <stdlib.h>
#include <string.h>

#include "cabinet/scene.h"
#include "tests/unit/support/crowd.h"
#include "tests/unit/support/guests.h"
#include "tests/unit/support/test.h"
#include "tests/unit/support/test_cabinet.h"

enum { TAPPING_FINGER = 3, PALM_FINGER = 4 };

// What an onlooker sees, without asking the cabinet what it thinks is going on.
struct onlooker {
    struct test_cabinet *cab;
    int64_t pulses, cents[COIN_CHUTES];
    int hold_ticks, longest_hold; // of any button or finger, since the game was last running
    struct text screen;
    int age_ticks;
    bool played;        // somebody has pressed on this play's screen
    unsigned pads_seen; // since attract mode
    int places_touched; // likewise, counting each touch that is far from the one before
    vec2 last_touch;
    int plays, timed_out, continues, dear_plays, champions;
};

static int age_limit_seconds(const char *screen)
{
    static const struct {
        const char *screen;
        int seconds;
    } limits[] = {{"select", 60},
                  {"levels", 60},
                  {"result", 20},
                  {"initials", 90 * MAX_PLAYERS},
                  {"podium", 5},
                  {"cup-lobby", 120},
                  {"cup-names", 30 + 18 * MAX_PLAYERS},
                  {"cup-briefing", 60},
                  {"cup-standings", 7},
                  {"cup-champion", 40},
                  {"service", 120}};
    for (int i = 0; i < COUNT_OF(limits); i++)
        if (text_equal(screen, limits[i].screen))
            return limits[i].seconds;
    return 0;
}

static void watch_presses(struct onlooker *seen)
{
    const struct input_frame *input = &seen->cab->input;
    if (test_cabinet_shows(seen->cab, "attract"))
        seen->pads_seen = seen->places_touched = 0;
    for (int i = 0; i < MAX_PLAYERS; i++)
        seen->pads_seen |= input->pads[i].pressed & BUTTONS_PUSH ? 1u << i : 0;
    const struct finger *finger = input_frame_new_finger(input);
    if (finger) {
        seen->places_touched +=
            !seen->places_touched || vec_distance(finger->at, seen->last_touch) > 0.06f;
        seen->last_touch = finger->at;
    }
    const struct session *session = cabinet_session(seen->cab->cabinet);
    for (int i = 0; test_cabinet_shows(seen->cab, "play") && i < session->setup.players; i++)
        seen->played |= session->input.players[i].pad.pressed != 0;
}

static void watch_holds(struct onlooker *seen)
{
    const struct input_frame *input = &seen->cab->input;
    const struct session *session = cabinet_session(seen->cab->cabinet);
    bool held = input_frame_any_pad(input).held & BUTTONS_PUSH;
    for (int i = 0; i < MAX_FINGERS; i++)
        held |= input->fingers[i].held;
    const bool over = session && session->status.over;
    seen->hold_ticks = held && over ? seen->hold_ticks + 1 : 0;
    seen->longest_hold = over ? MAX(seen->longest_hold, seen->hold_ticks) : 0;
}

// Credits go only for seats, at the game's price, and for continues that somebody held out for.
static void watch_spending(struct onlooker *seen, int64_t spent, int64_t seats, int64_t continues)
{
    const struct settings *settings = cabinet_settings(seen->cab->cabinet);
    const int price =
        seats && settings->coins.mode == COINS_PAID
            ? settings->games[games_index(cabinet_session(seen->cab->cabinet)->game)].credits
            : 0;
    assert_int_equal(spent, seats * price + continues);
    assert_true(!continues || seen->longest_hold > TICKS_PER_SECOND / 2);
    seen->continues += continues > 0;
    seen->dear_plays += price > 1;
}

static void watch_tick(struct onlooker *seen)
{
    struct test_cabinet *cab = seen->cab;
    const int64_t plays = test_cabinet_counter(cab, "plays");
    const int64_t cut_short = test_cabinet_counter(cab, "plays_cut_short");
    const int64_t spent = test_cabinet_counter(cab, "credits_played");
    const int64_t continues = test_cabinet_counter(cab, "continues");
    watch_presses(seen);
    watch_holds(seen);
    test_cabinet_run(cab, 1);

    const int64_t seats = test_cabinet_counter(cab, "plays") - plays;
    assert_true(seats <= __builtin_popcount(seen->pads_seen) + seen->places_touched);
    assert_int_equal(test_cabinet_counter(cab, "plays_cut_short"), cut_short);
    seen->plays += seats > 0;
    watch_spending(seen, test_cabinet_counter(cab, "credits_played") - spent, seats,
                   test_cabinet_counter(cab, "continues") - continues);

    const int limit = age_limit_seconds(seen->screen.chars) * TICKS_PER_SECOND;
    if (test_cabinet_shows(cab, seen->screen.chars)) {
        assert_true(++seen->age_ticks <= limit || !limit);
        return;
    }
    assert_true(!seen->played || test_cabinet_shows(cab, "result") ||
                test_cabinet_shows(cab, "podium") || test_cabinet_shows(cab, "cup-standings") ||
                test_cabinet_shows(cab, "cup-briefing"));
    seen->champions += test_cabinet_shows(cab, "cup-champion");
    seen->timed_out += limit && seen->age_ticks >= limit - 2;
    seen->screen = text_format("%s", cabinet_screen(cab->cabinet));
    seen->age_ticks = 0;
    seen->played = false;
}

static void visit(struct onlooker *seen, struct rng *rng)
{
    struct input_frame *input = &seen->cab->input;
    const float fuss = rng_chance(rng, 0.5f) ? rng_float(rng, 0.02f, 0.6f) : 0;
    const int rhythm = !fuss || rng_chance(rng, 0.3f) ? rng_int(rng, 8, 60) : 0;
    const int press = rhythm > 50 ? 48 : 3;
    const bool by_thumb = rng_chance(rng, 0.5f);
    const vec2 thumb = rng_chance(rng, 0.5f) ? vec(0.5f, 0.92f) : vec(0.4f, 0.5f);
    if (rng_chance(rng, 0.4f))
        finger_set(&input->fingers[PALM_FINGER], vec(rng_chance(rng, 0.5f) ? 0.02f : 0.98f, 0.98f),
                   true);
    if (rng_chance(rng, 0.4f))
        pad_set(&input->pads[rng_int(rng, 0, 1)], 1u << rng_int(rng, 0, 6), true);

    for (int tick = rng_int(rng, 10, fuss ? 900 : 5000); tick > 0; tick--) {
        crowd_fidget(rng, input, fuss);
        if (rhythm && by_thumb)
            finger_set(&input->fingers[TAPPING_FINGER],
                       vec_add(thumb, vec(0, rng_float(rng, -0.02f, 0.02f))),
                       tick % rhythm < press);
        else if (rhythm)
            pad_set(&input->pads[0], BUTTON_A, tick % rhythm < press);
        const int coin = rng_chance(rng, 0.004f);
        const int chute = rng_int(rng, 0, 1);
        input->coin_pulses[chute] = coin;
        seen->cents[chute] += coin ? 20 + 40 * chute : 0;
        input->service = rng_chance(rng, 0.0002f);
        seen->pulses += coin;
        watch_tick(seen);
    }
    crowd_leave(input);
    watch_tick(seen);
    watch_tick(seen);
}

static void restart(struct onlooker *seen, bool crash)
{
    struct test_cabinet *cab = seen->cab;
    // A play that is waiting on a continue has ended, and an orderly stop keeps its score.
    const bool ends =
        !crash && test_cabinet_shows(cab, "play") && cabinet_session(cab->cabinet)->status.over;
    const int64_t due =
        ledger_credits(cab->ledger).count + (ends ? 0 : ledger_books(cab->ledger)->money.stake);
    test_cabinet_restart(cab, crash);
    assert_int_equal(ledger_credits(cab->ledger).count, due);
    seen->played = false;
}

static void wait_for_attract(struct onlooker *seen)
{
    for (int ticks = 0; !test_cabinet_shows(seen->cab, "attract"); ticks++) {
        assert_true(ticks < 10 * 60 * TICKS_PER_SECOND);
        watch_tick(seen);
    }
}

static void check_tickets(const struct test_cabinet *cab)
{
    assert_true(tickets_balance(&ledger_books(cab->ledger)->money));
    assert_int_equal(test_cabinet_counter(cab, "tickets_paid"), cab->dispenser.issued);
    assert_int_equal(test_cabinet_counter(cab, "tickets_overpaid"), 0);
    assert_int_equal(test_cabinet_counter(cab, "tickets_voided"), 0);
}

// After a refill all that was won comes out: the least or more for each paid play, and none else.
static void check_tickets_after_refill(struct onlooker *seen, bool paid)
{
    struct test_cabinet *cab = seen->cab;
    cab->dispenser.jammed = false;
    restart(seen, true);
    test_cabinet_run(cab, TICKS_PER_SECOND * (1 + (int)dispensing_owed(cab->cabinet) / 5));
    check_tickets(cab);
    const int64_t finished =
        test_cabinet_counter(cab, "plays") - test_cabinet_counter(cab, "plays_cut_short");
    assert_int_equal(test_cabinet_counter(cab, "tickets_won"), cab->dispenser.issued);
    assert_true(paid ? cab->dispenser.issued >= 2 * finished : cab->dispenser.issued == 0);
}

TEST(no_play_is_interrupted_no_screen_is_held_and_nobody_pays_for_a_seat_unasked)
{
    const char *more = getenv("CROWD_SEEDS");
    int timed_out = 0, continues = 0, dear_plays = 0;
    for (int seed = 0; seed < (more ? strtol(more, NULL, 10) : 6); seed++) {
        struct rng rng = rng_seeded(seed, 0);
        const struct text settings = text_format(
            "coins.mode=%s coins.per_credit=%d coins.chute2_value=3 coins.bonus_every=%d "
            "coins.max_credits=6 controls.style=%s coins.currency=EUR coins.pulse_worth=0.20 "
            "coins.cashless=chute2 coins.continues=2 flap.credits=%d race.credits=2",
            seed % 6 ? "paid" : "free", 1 + seed % 4, seed % 4, seed % 2 ? "button" : "stick",
            1 + seed % 2);
        struct onlooker seen = {.cab = test_cabinet_create(seed % 6 < 4 ? NULL : "flap",
                                                           settings.chars,
                                                           text_format("crowd%d", seed).chars)};
        // So that the crowd meets the PIN rather than the resets.
        seen.cab->status.under_unit = true;
        live_settings_set(seen.cab->cabinet, SETTING(tickets.enabled), "on");
        for (int round = 0; round < 16; round++) {
            seen.cab->dispenser.jammed = round % 5 == 3;
            visit(&seen, &rng);
            if (rng_chance(&rng, 0.2f))
                restart(&seen, rng_chance(&rng, 0.7f));
            else if (rng_chance(&rng, 0.5f))
                wait_for_attract(&seen);
            assert_true(money_balances(&ledger_books(seen.cab->ledger)->money));
            assert_int_equal(test_cabinet_counter(seen.cab, "coins"), seen.pulses);
            assert_int_equal(test_cabinet_counter(seen.cab, "cash_EUR"), seen.cents[0]);
            assert_int_equal(test_cabinet_counter(seen.cab, "cashless_EUR"), seen.cents[1]);
            assert_int_equal(test_cabinet_counter(seen.cab, "credits_service"), 0);
            check_tickets(seen.cab);
        }
        assert_true(seen.plays > 0);
        timed_out += seen.timed_out;
        continues += seen.continues;
        dear_plays += seen.dear_plays;
        wait_for_attract(&seen);
        check_tickets_after_refill(&seen, seed % 6 != 0);
        test_cabinet_destroy(seen.cab);
    }
    assert_true(timed_out > 0);
    assert_true(continues > 0);
    assert_true(dear_plays > 0);
}

TEST(a_crowd_can_finish_a_cup_and_one_that_leaves_frees_the_cabinet)
{
    const char *more = getenv("CROWD_SEEDS");
    int champions = 0;
    for (int seed = 0; seed < (more ? strtol(more, NULL, 10) : 6); seed++) {
        struct rng rng = rng_seeded(seed, 1);
        struct onlooker seen = {
            .cab = test_cabinet_create(NULL, seed % 2 ? "controls.style=button" : "", NULL)};
        seen.cab->status.under_unit = true;
        const int seats = rng_int(&rng, 1, MAX_PLAYERS);
        struct guests guests = {.cab = seen.cab};
        guests_gather(&guests, seats, MAX(seats, 3));
        // Every third crowd finds the lobby, and the others the cup under way.
        while (seed % 3 && test_cabinet_shows(seen.cab, "cup-lobby"))
            guests_tick(&guests);
        seen.pads_seen = (1u << seats) - 1;
        for (int round = 0; round < (seed % 3 == 2 ? 1 : 12); round++) {
            visit(&seen, &rng);
            test_cabinet_draw(seen.cab);
        }
        wait_for_attract(&seen);
        assert_false(seen.cab->cabinet->cup.in_heat);
        champions += seen.champions;
        test_cabinet_destroy(seen.cab);
    }
    assert_true(champions > 0);
}

RUN_TESTS(
    cmocka_unit_test(a_crowd_can_finish_a_cup_and_one_that_leaves_frees_the_cabinet),
    cmocka_unit_test(no_play_is_interrupted_no_screen_is_held_and_nobody_pays_for_a_seat_unasked))
