// The dispenser's logic against a sensor that bounces and a frame thread and disk that dawdle, and
// the outputs that a motor refuses. tests/guest/test_tickets.py has the kernel's part.
#include <stdio.h>

#include "base/rng.h"
#include "platform/outputs/dispenser.h"
#include "platform/outputs/motor.h"
#include "tests/unit/support/test.h"

static const nanos START = 100 * SECOND;
static const int64_t EPOCH = INT64_C(1) << 50;

static struct dispenser asked_for(int64_t tickets, int64_t recall_after)
{
    struct dispenser dispenser = {.status.motor = MOTOR_READY};
    dispenser_request(&dispenser,
                      &(struct dispenser_request){.notch = {1, KEY_A, EPOCH},
                                                  .until = tickets,
                                                  .recall_after = recall_after},
                      START);
    return dispenser;
}

static void edge(struct dispenser *dispenser, nanos time, bool down, bool recalled)
{
    dispenser_edge(dispenser,
                   &(struct device_event){EVENT_KEY, 1, time, KEY_A, down, .recalled = recalled});
}

static void notch(struct dispenser *dispenser, nanos time, bool recalled)
{
    edge(dispenser, time, true, recalled);
    edge(dispenser, time + 5 * MILLISECOND, false, recalled);
}

static void bouncing_edge(struct dispenser *dispenser, struct rng *rng, nanos time, bool down)
{
    const int edges = 1 + 2 * rng_int(rng, 0, 2);
    for (int i = 0; i < edges; i++)
        edge(dispenser, time + i * 100 * MICROSECOND, i % 2 ? !down : down, false);
}

static void run_payout(struct rng *rng, int ticket_ms, int owed, bool inverted)
{
    struct dispenser dispenser = asked_for(owed, -1);
    struct dispenser_request request = dispenser.request;
    request.notch.inverted = inverted;
    int moved_ms = ticket_ms / 3, issued = 0, next_frame_ms = 0;
    int64_t saving = 0;
    nanos last_frame = START;
    for (int ms = 0; ms < 1000 * owed + 5000; ms++) {
        const nanos now = START + ms * MILLISECOND;
        if (ms == next_frame_ms) {
            next_frame_ms += rng_chance(rng, 0.03f) ? rng_int(rng, 100, 900) : 16;
            if (rng_chance(rng, 0.3f)) {
                request.saved = saving;
                saving = dispenser.status.fed;
            }
            dispenser_request(&dispenser, &request, now);
            last_frame = now;
        }
        if (!dispenser_update(&dispenser, now))
            continue;
        assert_true(now - last_frame < MOTOR_TIMEOUT);
        moved_ms = (moved_ms + 1) % ticket_ms;
        issued += moved_ms == 0;
        if (moved_ms == 0 || moved_ms == ticket_ms / 3)
            bouncing_edge(&dispenser, rng, now, (moved_ms == 0) != inverted);
        assert_true(ticket_ms < 100 || issued - request.saved <= 1);
    }
    assert_int_equal(issued, owed);
    assert_int_equal(dispenser.status.fed, owed);
    assert_int_equal(dispenser.status.stray, 0);
}

TEST(the_count_is_exact_and_a_power_cut_would_forget_one_notch_at_most)
{
    for (int seed = 0; seed < 60; seed++) {
        struct rng rng = rng_seeded(seed, 0);
        const int ticket_ms = seed < 2 ? 10 : seed < 10 ? 100 : rng_int(&rng, 10, 400);
        run_payout(&rng, ticket_ms, rng_int(&rng, 1, 40), seed % 2);
    }
}

// Returns for how many milliseconds of them the motor ran.
static int run_frames(struct dispenser *dispenser, nanos *now, int milliseconds)
{
    int ran = 0;
    for (int ms = 0; ms < milliseconds; ms++, *now += MILLISECOND) {
        const struct dispenser_request request = dispenser->request;
        dispenser_request(dispenser, &request, *now);
        ran += dispenser_update(dispenser, *now) > 0;
    }
    return ran;
}

TEST(a_jam_stops_the_motor_until_paper_has_been_fed_by_hand_which_pays_nothing)
{
    struct dispenser dispenser = asked_for(5, -1);
    nanos now = START;
    assert_int_equal(run_frames(&dispenser, &now, 60000), 2000);
    assert_true(dispenser.status.stalled);
    notch(&dispenser, now, false);
    assert_int_equal(run_frames(&dispenser, &now, 3000), 0);
    assert_int_equal(dispenser.status.fed, 0);
    assert_int_equal(dispenser.status.stray, 1);
    assert_int_equal(run_frames(&dispenser, &now, 60000), 2000);
}

static int64_t count_recalled(int64_t recall_after)
{
    struct dispenser dispenser = asked_for(9, recall_after);
    for (int i = 3; i > 0; i--)
        notch(&dispenser, START - i * SECOND, true);
    notch(&dispenser, START - SECOND, true);
    return dispenser.status.fed;
}

TEST(after_a_crash_the_notches_that_were_not_booked_count_once)
{
    assert_int_equal(count_recalled(EPOCH + (START - 3 * SECOND) / MICROSECOND), 2);
    assert_int_equal(count_recalled(EPOCH + (START - SECOND) / MICROSECOND), 0);
    assert_int_equal(count_recalled(EPOCH / 2), 3);
    assert_int_equal(count_recalled(EPOCH * 2), 3);
    assert_int_equal(count_recalled(-1), 0);
}

TEST(a_motor_that_the_kernel_cannot_time_out_is_refused)
{
    test_file("leds/plain/max_brightness", "1\n");
    test_file("leds/input3::capslock/max_brightness", "1\n");
    test_file("leds/input3::capslock/pattern", "");
    test_file("leds/input3::capslock/repeat", "");
    const struct text folder = test_path("leds");
    assert_int_equal(motor_open(folder.chars, "plain", false).state, MOTOR_NO_TIMER);
    assert_int_equal(motor_open(folder.chars, "input3::capslock", false).state, MOTOR_NO_TIMER);
    assert_int_equal(motor_open(folder.chars, "absent", false).state, MOTOR_MISSING);
    assert_int_equal(motor_open(folder.chars, "", false).state, MOTOR_MISSING);
}

TEST(the_wrong_polarity_is_refused_since_it_would_run_the_motor)
{
    test_file("leds/motor/max_brightness", "1\n");
    const struct text folder = test_path("leds");
    for (int on = 0; on <= 1; on++) {
        test_file("leds/motor/brightness", on ? "1\n" : "0\n");
        assert_int_equal(motor_open(folder.chars, "motor", !on).state, MOTOR_NOT_AT_REST);
        assert_int_not_equal(motor_open(folder.chars, "motor", on).state, MOTOR_NOT_AT_REST);
    }
}

// As when "Invert the motor" is switched in mid-payout, and the stop has yet to take effect.
TEST(a_motor_that_is_still_running_is_not_taken_for_an_inverted_one_at_rest)
{
    test_file("leds/running/max_brightness", "1\n");
    test_file("leds/running/brightness", "1\n");
    test_file("leds/running/repeat", "1\n");
    test_file("leds/running/pattern", "1 200 1 0 0 1 0 0\n");
    const struct text folder = test_path("leds");
    assert_int_equal(motor_open(folder.chars, "running", true).state, MOTOR_NOT_AT_REST);
    test_file("leds/running/pattern", "0 200 0 0 1 1 1 0\n");
    struct motor motor = motor_open(folder.chars, "running", true);
    assert_int_equal(motor.state, MOTOR_READY);
    motor_close(&motor);
}

TEST(an_inverted_motor_is_left_with_a_trigger_that_holds_it_at_rest)
{
    test_file("leds/held/max_brightness", "1\n");
    test_file("leds/held/brightness", "1\n");
    for (int held = 0; held <= 1; held++) {
        test_file("leds/held/trigger", held ? "none [default-on]\n" : "[none] default-on\n");
        assert_int_equal(motor_open(test_path("leds").chars, "held", true).state, MOTOR_NO_TIMER);
        char trigger[8] = {0};
        FILE *file = fopen(test_path("leds/held/trigger").chars, "r");
        assert_non_null(fgets(trigger, sizeof trigger, file));
        fclose(file);
        assert_string_equal(trigger, held ? "none [d" : "pattern");
    }
}

RUN_TESTS(
    cmocka_unit_test(a_motor_that_is_still_running_is_not_taken_for_an_inverted_one_at_rest),
    cmocka_unit_test(an_inverted_motor_is_left_with_a_trigger_that_holds_it_at_rest),
    cmocka_unit_test(the_wrong_polarity_is_refused_since_it_would_run_the_motor),
    cmocka_unit_test(the_count_is_exact_and_a_power_cut_would_forget_one_notch_at_most),
    cmocka_unit_test(a_jam_stops_the_motor_until_paper_has_been_fed_by_hand_which_pays_nothing),
    cmocka_unit_test(after_a_crash_the_notches_that_were_not_booked_count_once),
    cmocka_unit_test(a_motor_that_the_kernel_cannot_time_out_is_refused))
