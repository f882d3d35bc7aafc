#include <linux/input.h>
#include <string.h>

#include "base/rng.h"
#include "tests/unit/controls/fixture.h"

enum { EDGES_MAX = 2048 };

// What happened on a line, as the input ring remembers it.
struct edge_log {
    struct device_event edges[EDGES_MAX];
    int count;
    nanos end;
};

static int plug_acceptor(struct controls_fixture *fixture, int64_t epoch)
{
    struct device_info info = fake_device("button@17", 1, 1, KEYS(KEY_5));
    info.epoch = epoch;
    return fixture_plug(fixture, info, "gpio-keys/input0");
}

static void record_level(struct edge_log *log, bool level, int ms, int bounces, struct rng *rng)
{
    nanos time = log->end;
    for (int i = 0; i <= 2 * bounces; i++) {
        log->edges[log->count++] =
            (struct device_event){EVENT_KEY, 1, time, KEY_5, .value = level ^ i % 2};
        time += (rng_int(rng, 100, 799)) * MICROSECOND;
    }
    log->end += ms * MILLISECOND;
}

// Returns how many pulses it recorded.
static int record_coins(struct edge_log *log, nanos start, struct rng *rng)
{
    const bool rest = rng_int(rng, 0, 1);
    const int pulses = rng_int(rng, 1, 60), widths[] = {20, 50, 100, 500};
    *log = (struct edge_log){.end = start};
    for (int i = 0; i < pulses; i++) {
        record_level(log, !rest, widths[rng_int(rng, 0, 3)], rng_int(rng, 0, 3), rng);
        record_level(log, rest, rng_int(rng, 0, 19) ? widths[rng_int(rng, 0, 3)] : 3000,
                     rng_int(rng, 0, 3), rng);
    }
    return pulses;
}

static int tick_at(struct controls_fixture *fixture, nanos now)
{
    return controls_tick(fixture->controls, fixture->now = now).coin_pulses[0];
}

static int recall(struct controls_fixture *fixture, const struct edge_log *log, int count)
{
    for (int i = 0; i < count; i++) {
        struct device_event edge = log->edges[i];
        edge.recalled = true;
        controls_event(fixture->controls, &edge);
    }
    return tick_at(fixture, fixture->now);
}

TEST(pulses_of_any_width_and_polarity_count_through_bounce_however_late_they_are_read)
{
    for (uint64_t seed = 0; seed < 100; seed++) {
        struct rng rng = rng_seeded(seed, 0);
        struct controls_fixture fixture = fixture_start("");
        plug_acceptor(&fixture, 0);
        struct edge_log log;
        const int pulses = record_coins(&log, fixture.now, &rng);
        int counted = 0;
        for (int i = 0; i < log.count; i++) {
            if (seed % 2)
                counted += tick_at(&fixture, log.edges[i].time + 15 * MILLISECOND);
            controls_event(fixture.controls, &log.edges[i]);
        }
        assert_int_equal(counted + tick_at(&fixture, log.end + 5 * SECOND), pulses);
        assert_string_equal(fixture_status(&fixture).faults[PART_COINS].chars, "");
        fixture_stop(&fixture);
    }
}

// An encoder reports each edge at its next poll, and the host stamps that a little late.
TEST(a_card_reader_counts_at_10_ms_on_and_off_through_any_encoder)
{
    for (uint64_t seed = 0; seed < 60; seed++) {
        struct rng rng = rng_seeded(seed, 0);
        struct controls_fixture fixture = fixture_start("");
        if (seed % 2)
            plug_acceptor(&fixture, 0);
        else
            fixture_plug(&fixture, fake_keyboard(1), "usb-1");
        const nanos poll = (nanos[]){1, MILLISECOND, 8 * MILLISECOND}[seed % 3];
        const nanos start = fixture.now + SECOND + rng_int(&rng, 0, 7999) * MICROSECOND;
        const int pulses = rng_int(&rng, 1, 200);
        int counted = 0;
        for (int edge = 0; edge < 2 * pulses; edge++) {
            const nanos time = ((start + 10 * MILLISECOND * edge) / poll + 1) * poll +
                               rng_int(&rng, 0, 2000) * MICROSECOND;
            counted += tick_at(&fixture, time);
            controls_event(fixture.controls,
                           &(struct device_event){EVENT_KEY, 1, time, KEY_5, .value = !(edge % 2)});
        }
        assert_int_equal(counted + tick_at(&fixture, fixture.now + SECOND), pulses);
        fixture_stop(&fixture);
    }
}

TEST(crashes_at_any_moment_book_each_pulse_once)
{
    for (uint64_t seed = 0; seed < 40; seed++) {
        struct rng rng = rng_seeded(seed, 0);
        struct edge_log log;
        const int pulses = record_coins(&log, 1000 * SECOND, &rng);
        int64_t pulse_time = 77; // from before the machine was last switched on
        int booked = 0;
        for (int read = 0; read < log.count;) {
            read += rng_int(&rng, 1, log.count / 2);
            const bool last = read >= log.count;
            struct controls_fixture fixture = fixture_start_after_coins(pulse_time);
            fixture.now = last ? log.end + SECOND : log.edges[read].time;
            plug_acceptor(&fixture, INT64_C(1) << 60);
            const int counted = recall(&fixture, &log, MIN(read, log.count));
            if (counted && (last || rng_int(&rng, 0, 2))) {
                booked += counted;
                pulse_time = controls_pulse_time(fixture.controls, 0);
            }
            fixture_stop(&fixture);
        }
        assert_int_equal(booked, pulses);
    }
}

static int recalled_after(int64_t pulse_time, nanos age)
{
    struct rng rng = rng_seeded(1, 0);
    struct controls_fixture fixture = fixture_start_after_coins(pulse_time);
    struct edge_log log = {.end = fixture.now - age};
    record_level(&log, true, 50, 0, &rng);
    record_level(&log, false, 50, 0, &rng);
    plug_acceptor(&fixture, 0);
    const int counted = recall(&fixture, &log, log.count);
    fixture_stop(&fixture);
    return counted;
}

TEST(recall_ignores_another_boots_pulse_time_and_spares_restored_books_and_old_coins)
{
    assert_int_equal(recalled_after(INT64_C(1) << 60, SECOND), 1);
    assert_int_equal(recalled_after(-1, SECOND), 0);
    assert_int_equal(recalled_after(0, 200 * SECOND), 0);
}

TEST(until_the_books_come_buttons_work_and_coins_wait)
{
    struct controls_fixture fixture = {controls_create(test_share(), &(struct problems){0}), SECOND,
                                       0};
    controls_restore(fixture.controls, STORE_LATE, "", NULL);
    const int keyboard = fixture_plug(&fixture, fake_keyboard(1), "usb-1");
    assert_int_equal(fixture_tap(&fixture, keyboard, KEY_5).coin_pulses[0], 0);
    const int64_t booked[COIN_CHUTES] = {fixture.now / MICROSECOND};
    assert_int_equal(fixture_tap(&fixture, keyboard, KEY_5).coin_pulses[0], 0);
    assert_int_equal(fixture_tap(&fixture, keyboard, KEY_1).pads[0].pressed, BUTTON_START);
    for (int i = 0; i < 2; i++)
        controls_restore(fixture.controls, STORE_READY, "", booked);
    const struct input_frame input = fixture_tick(&fixture);
    assert_true(input.coin_pulses[0] == 1 && !input.pads[0].pressed);
    fixture_stop(&fixture);
}

TEST(a_recalled_key_presses_nothing)
{
    struct controls_fixture fixture = fixture_start("");
    const int keyboard = fixture_plug(&fixture, fake_keyboard(1), "usb-1");
    controls_event(fixture.controls, &(struct device_event){EVENT_KEY, keyboard, fixture.now,
                                                            KEY_POWER, 1, .recalled = true});
    assert_false(fixture_tick(&fixture).power);
    fixture_stop(&fixture);
}

TEST(a_spike_is_no_coin)
{
    struct controls_fixture fixture = fixture_start("");
    const int line = plug_acceptor(&fixture, 0);
    fixture_key(&fixture, line, KEY_5, true);
    fixture.now += 5 * MILLISECOND;
    fixture_key(&fixture, line, KEY_5, false);
    assert_int_equal(fixture_tick(&fixture).coin_pulses[0], 0);
    fixture_stop(&fixture);
}

TEST(a_stuck_line_is_a_fault_and_pays_nothing)
{
    for (int rest = 0; rest < 2; rest++) {
        struct controls_fixture fixture = fixture_start("");
        const int line = plug_acceptor(&fixture, 0);
        for (int i = 0; i < 2; i++) {
            fixture_key(&fixture, line, KEY_5, !rest);
            fixture_tick(&fixture);
            fixture_key(&fixture, line, KEY_5, rest);
            assert_int_equal(fixture_tick(&fixture).coin_pulses[0], 1);
            fixture_key(&fixture, line, KEY_5, !rest);
            assert_int_equal(tick_at(&fixture, fixture.now + 2 * SECOND), 0);
            assert_contains(fixture_status(&fixture).faults[PART_COINS].chars, "line 1 is stuck");
            fixture_key(&fixture, line, KEY_5, rest);
            assert_int_equal(tick_at(&fixture, fixture.now + 2 * SECOND), 0);
            assert_string_equal(fixture_status(&fixture).faults[PART_COINS].chars, "");
        }
        fixture_stop(&fixture);
    }
}

TEST(an_overflow_is_a_fault_only_where_coins_come_in)
{
    struct controls_fixture fixture = fixture_start("");
    const int button = fixture_plug(&fixture, fake_device("button@4", 1, 1, KEYS(BTN_0)), "gpio");
    controls_event(fixture.controls,
                   &(struct device_event){EVENT_OVERFLOW, button, .time = fixture.now});
    assert_string_equal(fixture_status(&fixture).faults[PART_COINS].chars, "");
    const int line = plug_acceptor(&fixture, 0);
    controls_event(fixture.controls,
                   &(struct device_event){EVENT_OVERFLOW, line, .time = fixture.now});
    assert_contains(fixture_status(&fixture).faults[PART_COINS].chars, "may have been lost");
    fixture_stop(&fixture);
}

TEST(a_pulse_just_before_the_plug_is_pulled_counts)
{
    struct controls_fixture fixture = fixture_start("");
    const int line = plug_acceptor(&fixture, 0);
    fixture_key(&fixture, line, KEY_5, true);
    fixture_tick(&fixture);
    fixture_key(&fixture, line, KEY_5, false);
    fixture_unplug(&fixture, line);
    assert_int_equal(fixture_tick(&fixture).coin_pulses[0], 1);
    fixture_stop(&fixture);
}

TEST(pulses_count_as_the_uptime_passes_2_to_the_32_milliseconds)
{
    struct controls_fixture fixture = fixture_start("");
    fixture.now = ((nanos)1 << 32) * MILLISECOND - SECOND;
    const int acceptor = plug_acceptor(&fixture, 1);
    for (int i = 0; i < 20; i++)
        assert_int_equal(fixture_tap(&fixture, acceptor, KEY_5).coin_pulses[0], 1);
    fixture_stop(&fixture);
}

TEST(a_coin_on_an_axis_is_recalled_once_and_moves_no_stick)
{
    const char *saved = "bind\tcoin1\tABS_HAT0X+\t0079:0006/20 Joystick\tusb-1\talone\n";
    int64_t pulse_times[COIN_CHUTES] = {0};
    for (int restart = 0; restart < 2; restart++) {
        struct controls_fixture fixture = {controls_create(test_share(), &(struct problems){0}),
                                           1000 * SECOND, 0};
        const int board = fixture_plug(&fixture, fake_dragonrise(), "usb-1");
        for (int edge = 0; edge < 6; edge++)
            for (int axis = ABS_HAT0X; axis <= ABS_HAT0Y; axis++)
                controls_event(fixture.controls,
                               &(struct device_event){EVENT_AXIS, board,
                                                      990 * SECOND + edge * 30 * MILLISECOND, axis,
                                                      edge % 2 == 0, .recalled = true});
        controls_restore(fixture.controls, STORE_READY, saved, pulse_times);
        const struct input_frame input = fixture_tick(&fixture);
        assert_int_equal(input.coin_pulses[0], restart ? 0 : 3);
        assert_int_equal(input.pads[0].pressed, 0);
        pulse_times[0] = controls_pulse_time(fixture.controls, 0);
        fixture_stop(&fixture);
    }
}

TEST(once_the_coins_are_bound_any_other_coin_input_is_counted_and_is_a_fault)
{
    struct controls_fixture fixture = fixture_start("");
    controls_bind(fixture.controls, ACTION_COIN1, plug_acceptor(&fixture, 0), KEY_5);
    // A binding alone, as the first release stored them, shuts out no other chute.
    assert_false(controls_coins_are_bound(fixture.controls));
    assert_int_equal(fixture_tap(&fixture, fixture_plug(&fixture, fake_keyboard(1), "usb-1"), KEY_6)
                         .coin_pulses[1],
                     1);
    controls_refuse_unbound_coins(fixture.controls);
    fixture_reboot(&fixture);
    fixture.now += 10 * SECOND;
    assert_true(controls_coins_are_bound(fixture.controls));
    assert_int_equal(fixture_tap(&fixture, plug_acceptor(&fixture, 0), KEY_5).coin_pulses[0], 1);
    assert_string_equal(fixture_status(&fixture).faults[PART_COINS].chars, "");

    struct input_frame input = fixture_tap(
        &fixture, fixture_plug(&fixture, fake_joystick(0x16c0, 0x05e1, 11), "usb-2"), BTN_BASE3);
    assert_true(input.stray_coin_pulses == 1 && !input.coin_pulses[0]);
    input = fixture_tap(&fixture, fixture_plug(&fixture, fake_keyboard(1), "usb-1"), KEY_6);
    assert_true(input.stray_coin_pulses == 1 && !input.coin_pulses[1]);
    assert_contains(fixture_status(&fixture).faults[PART_COINS].chars,
                    "KEY_6 on Keyboard is not bound");
    controls_forget_bindings(fixture.controls);
    assert_int_equal(fixture_tap(&fixture, fixture.devices, KEY_6).coin_pulses[1], 1);
    fixture_stop(&fixture);
}

RUN_TESTS(cmocka_unit_test(
              pulses_of_any_width_and_polarity_count_through_bounce_however_late_they_are_read),
          cmocka_unit_test(a_card_reader_counts_at_10_ms_on_and_off_through_any_encoder),
          cmocka_unit_test(crashes_at_any_moment_book_each_pulse_once),
          cmocka_unit_test(
              recall_ignores_another_boots_pulse_time_and_spares_restored_books_and_old_coins),
          cmocka_unit_test(until_the_books_come_buttons_work_and_coins_wait),
          cmocka_unit_test(a_recalled_key_presses_nothing), cmocka_unit_test(a_spike_is_no_coin),
          cmocka_unit_test(a_stuck_line_is_a_fault_and_pays_nothing),
          cmocka_unit_test(an_overflow_is_a_fault_only_where_coins_come_in),
          cmocka_unit_test(a_pulse_just_before_the_plug_is_pulled_counts),
          cmocka_unit_test(pulses_count_as_the_uptime_passes_2_to_the_32_milliseconds),
          cmocka_unit_test(a_coin_on_an_axis_is_recalled_once_and_moves_no_stick),
          cmocka_unit_test(once_the_coins_are_bound_any_other_coin_input_is_counted_and_is_a_fault))
