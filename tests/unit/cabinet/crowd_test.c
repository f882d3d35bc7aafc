// Seeded crowds: people who fidget, rest a palm on the screen, tap steadily, and jam a switch.
#include <stdlib.h>
#include <string.h>

#include "cabinet/scene.h"
#include "tests/unit/support/booth.h"
#include "tests/unit/support/crowd.h"
#include "tests/unit/support/test.h"

enum { TAPPING_FINGER = 3, PALM_FINGER = 4 };

// What an onlooker sees, without asking the cabinet what it thinks is going on.
struct onlooker {
    struct booth *booth;
    int64_t pulses;
    struct text screen;
    int age_ticks;
    bool played;        // somebody has pressed on this play's screen
    unsigned pads_seen; // since attract mode
    int places_touched; // likewise, counting each touch that is far from the one before
    vec2 last_touch;
    int plays, timed_out;
};

static int limit_seconds(const char *screen)
{
    static const struct {
        const char *screen;
        int seconds;
    } limits[] = {{"select", 60},
                  {"levels", 60},
                  {"result", 20},
                  {"initials", 90 * MAX_PLAYERS},
                  {"service", 120}};
    for (int i = 0; i < COUNT_OF(limits); i++)
        if (text_equal(screen, limits[i].screen))
            return limits[i].seconds;
    return 0;
}

static void watch_presses(struct onlooker *seen)
{
    const struct panel *panel = &seen->booth->panel;
    if (booth_shows(seen->booth, "attract"))
        seen->pads_seen = seen->places_touched = 0;
    for (int i = 0; i < MAX_PLAYERS; i++)
        seen->pads_seen |= panel->pads[i].pressed & BUTTONS_PUSH ? 1u << i : 0;
    const struct finger *finger = panel_new_finger(panel);
    if (finger) {
        seen->places_touched +=
            !seen->places_touched || vec_distance(finger->at, seen->last_touch) > 0.06f;
        seen->last_touch = finger->at;
    }
    const struct play *play = cabinet_play(seen->booth->cabinet);
    for (int i = 0; booth_shows(seen->booth, "play") && i < play->setup.players; i++)
        seen->played |= play->input.players[i].pad.pressed != 0;
}

static void watch_tick(struct onlooker *seen)
{
    struct booth *booth = seen->booth;
    const int64_t plays = booth_counter(booth, "plays");
    const int64_t cut_short = booth_counter(booth, "plays_cut_short");
    watch_presses(seen);
    booth_run(booth, 1);

    const int64_t seats = booth_counter(booth, "plays") - plays;
    assert_true(seats <= __builtin_popcount(seen->pads_seen) + seen->places_touched);
    assert_int_equal(booth_counter(booth, "plays_cut_short"), cut_short);
    seen->plays += seats > 0;

    const int limit = limit_seconds(seen->screen.chars) * TICKS_PER_SECOND;
    if (booth_shows(booth, seen->screen.chars)) {
        assert_true(++seen->age_ticks <= limit || !limit);
        return;
    }
    assert_true(!seen->played || booth_shows(booth, "result"));
    seen->timed_out += limit && seen->age_ticks >= limit - 2;
    seen->screen = text_format("%s", cabinet_screen(booth->cabinet));
    seen->age_ticks = 0;
    seen->played = false;
}

static void visit(struct onlooker *seen, struct rng *rng)
{
    struct panel *panel = &seen->booth->panel;
    const float fuss = rng_chance(rng, 0.5f) ? rng_float(rng, 0.02f, 0.6f) : 0;
    const int rhythm = !fuss || rng_chance(rng, 0.3f) ? rng_int(rng, 8, 60) : 0;
    const bool by_thumb = rng_chance(rng, 0.5f);
    const vec2 thumb = rng_chance(rng, 0.5f) ? vec(0.5f, 0.92f) : vec(0.4f, 0.5f);
    if (rng_chance(rng, 0.4f))
        finger_set(&panel->fingers[PALM_FINGER], vec(rng_chance(rng, 0.5f) ? 0.02f : 0.98f, 0.98f),
                   true);
    if (rng_chance(rng, 0.4f))
        pad_set(&panel->pads[rng_int(rng, 0, 1)], 1u << rng_int(rng, 0, 6), true);

    for (int tick = rng_int(rng, 10, fuss ? 900 : 5000); tick > 0; tick--) {
        crowd_fidget(rng, panel, fuss);
        if (rhythm && by_thumb)
            finger_set(&panel->fingers[TAPPING_FINGER],
                       vec_add(thumb, vec(0, rng_float(rng, -0.02f, 0.02f))), tick % rhythm < 3);
        else if (rhythm)
            pad_set(&panel->pads[0], BUTTON_A, tick % rhythm < 3);
        const int coin = rng_chance(rng, 0.004f);
        panel->coin_pulses[rng_int(rng, 0, 1)] = coin;
        panel->service = rng_chance(rng, 0.0002f);
        seen->pulses += coin;
        watch_tick(seen);
    }
    crowd_leave(panel);
    watch_tick(seen);
    watch_tick(seen);
}

static void restart(struct onlooker *seen, bool crash)
{
    struct booth *booth = seen->booth;
    const int64_t due =
        ledger_credits(booth->ledger).count + ledger_books(booth->ledger)->money.stake;
    booth_restart(booth, crash);
    assert_int_equal(ledger_credits(booth->ledger).count, due);
    seen->played = false;
}

static void wait_for_attract(struct onlooker *seen)
{
    for (int ticks = 0; !booth_shows(seen->booth, "attract"); ticks++) {
        assert_true(ticks < 10 * 60 * TICKS_PER_SECOND);
        watch_tick(seen);
    }
}

TEST(no_play_is_interrupted_no_screen_is_held_and_nobody_pays_for_a_seat_unasked)
{
    const char *more = getenv("CROWD_SEEDS");
    int timed_out = 0;
    for (int seed = 0; seed < (more ? strtol(more, NULL, 10) : 6); seed++) {
        struct rng rng = rng_seeded(seed, 0);
        const struct text settings = text_format(
            "coins.mode=%s coins.per_credit=%d coins.chute2_value=3 coins.bonus_every=%d "
            "coins.max_credits=6 controls.style=%s",
            seed % 6 ? "paid" : "free", 1 + seed % 4, seed % 4, seed % 2 ? "button" : "stick");
        struct onlooker seen = {.booth = booth_create(seed % 6 < 4 ? NULL : "flap", settings.chars,
                                                      text_format("crowd%d", seed).chars)};
        // So that the crowd meets the PIN rather than the resets.
        seen.booth->status.under_unit = true;
        for (int round = 0; round < 16; round++) {
            visit(&seen, &rng);
            if (rng_chance(&rng, 0.2f))
                restart(&seen, rng_chance(&rng, 0.7f));
            else if (rng_chance(&rng, 0.5f))
                wait_for_attract(&seen);
            assert_true(money_balances(&ledger_books(seen.booth->ledger)->money));
            assert_int_equal(booth_counter(seen.booth, "coins"), seen.pulses);
            assert_int_equal(booth_counter(seen.booth, "credits_service"), 0);
        }
        assert_true(seen.plays > 0);
        timed_out += seen.timed_out;
        wait_for_attract(&seen);
        booth_destroy(seen.booth);
    }
    assert_true(timed_out > 0);
}

RUN_TESTS(
    cmocka_unit_test(no_play_is_interrupted_no_screen_is_held_and_nobody_pays_for_a_seat_unasked))
