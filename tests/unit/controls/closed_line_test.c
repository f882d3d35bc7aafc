// Coin lines that rest closed, on encoders that send no report until something changes.
#include <linux/input.h>
#include <string.h>

#include "base/rng.h"
#include "tests/unit/controls/fixture.h"

enum { ENCODER = 1, BUTTON_BEFORE = KEY_1, BUTTON_AFTER = KEY_SPACE };

// The kernel passes on only changes, and takes the lines of a silent encoder to be open.
struct fake_encoder {
    struct controls_fixture fixture;
    bool wires[KEY_CNT], known[KEY_CNT];
    int pulses[COIN_CHUTES];
};

static void encoder_wait(struct fake_encoder *encoder, nanos time)
{
    const struct input_frame input =
        controls_tick(encoder->fixture.controls, encoder->fixture.now += time);
    for (int chute = 0; chute < COIN_CHUTES; chute++)
        encoder->pulses[chute] += input.coin_pulses[chute];
}

static void encoder_report(struct fake_encoder *encoder)
{
    for (int key = 0; key < KEY_CNT; key++)
        if (encoder->known[key] != encoder->wires[key])
            fixture_key(&encoder->fixture, ENCODER, key, encoder->known[key] = encoder->wires[key]);
}

static void encoder_pulse(struct fake_encoder *encoder, int key, int count)
{
    for (int edge = 0; edge < 2 * count; edge++) {
        encoder->wires[key] ^= true;
        encoder_report(encoder);
        encoder_wait(encoder, 50 * MILLISECOND);
    }
    encoder_wait(encoder, 3 * SECOND);
}

static void encoder_switch_on(struct fake_encoder *encoder, const char *saved, bool closed,
                              int line_count)
{
    *encoder = (struct fake_encoder){.fixture = fixture_start(saved)};
    encoder->wires[KEY_5] = closed;
    encoder->wires[KEY_6] = closed && line_count > 1;
    fixture_plug(&encoder->fixture, fake_keyboard(1), "usb-1");
}

static void encoder_switch_off(struct fake_encoder *encoder, int chute1_pulses, int chute2_pulses)
{
    assert_int_equal(encoder->pulses[0], chute1_pulses);
    assert_int_equal(encoder->pulses[1], chute2_pulses);
    assert_string_equal(fixture_status(&encoder->fixture).faults[PART_COINS].chars, "");
    fixture_stop(&encoder->fixture);
}

// Returns what is stored once two coins have gone through each closed line.
static struct text try_closed_lines(int line_count)
{
    struct fake_encoder encoder;
    encoder_switch_on(&encoder, "", true, line_count);
    for (int coin = 0; coin < 2 * line_count; coin++)
        encoder_pulse(&encoder, KEY_5 + coin / 2, 1);
    const char *changed = controls_saved(encoder.fixture.controls);
    const struct text saved = text_format("%s", changed ? changed : "");
    fixture_stop(&encoder.fixture);
    return saved;
}

TEST(a_closed_line_on_a_silent_encoder_pays_for_each_pulse_and_for_nothing_else)
{
    const struct text saved[] = {try_closed_lines(1), try_closed_lines(2)};
    for (uint64_t seed = 0; seed < 100; seed++) {
        struct rng rng = rng_seeded(seed, 0);
        struct fake_encoder encoder;
        const int line_count = rng_int(&rng, 1, 2);
        const int keys[] = {BUTTON_BEFORE, BUTTON_AFTER, KEY_5, KEY_5 + line_count - 1};
        int sent[KEY_CNT] = {0};
        encoder_switch_on(&encoder, saved[line_count - 1].chars, true, line_count);
        encoder_wait(&encoder, SECOND);
        if (rng_chance(&rng, 0.2f))
            encoder_report(&encoder);
        encoder_wait(&encoder, 60 * SECOND);
        for (int turns = rng_int(&rng, 1, 3); turns > 0; turns--) {
            const int key = keys[rng_int(&rng, 0, COUNT_OF(keys) - 1)], count = rng_int(&rng, 1, 5);
            encoder_pulse(&encoder, key, count);
            sent[key] += count;
        }
        const char *changed = controls_saved(encoder.fixture.controls);
        assert_true(!changed || strstr(changed, saved[line_count - 1].chars));
        encoder_switch_off(&encoder, sent[KEY_5], sent[KEY_6]);
    }
}

TEST(a_stick_that_wakes_a_silent_encoder_is_no_coin)
{
    struct fake_encoder encoder;
    encoder_switch_on(&encoder, try_closed_lines(1).chars, true, 1);
    encoder_wait(&encoder, 60 * SECOND);
    encoder_report(&encoder);
    fixture_axis(&encoder.fixture, ENCODER, ABS_X, 0);
    encoder_wait(&encoder, 3 * SECOND);
    encoder_switch_off(&encoder, 0, 0);
}

TEST(an_acceptor_on_a_gpio_pin_pays_nothing_for_being_switched_on_late)
{
    struct device_info pins = fake_keyboard(1);
    pins.bus = BUS_HOST;
    struct fake_encoder encoder = {.fixture = fixture_start(try_closed_lines(1).chars),
                                   .wires[KEY_5] = true};
    fixture_plug(&encoder.fixture, pins, "usb-1");
    encoder_wait(&encoder, 60 * SECOND);
    encoder_report(&encoder);
    encoder_wait(&encoder, 3 * SECOND);
    encoder_pulse(&encoder, KEY_5, 2);
    encoder_switch_off(&encoder, 2, 0);
}

TEST(an_acceptor_switched_to_normally_open_loses_nothing_and_is_remembered_so)
{
    for (int presses = 0; presses < 2; presses++) {
        struct fake_encoder encoder;
        encoder_switch_on(&encoder, try_closed_lines(1).chars, false, 1);
        encoder_wait(&encoder, 60 * SECOND);
        encoder_pulse(&encoder, BUTTON_BEFORE, presses);
        encoder_pulse(&encoder, KEY_5, 3);
        encoder_pulse(&encoder, KEY_5, 3);
        assert_null(strstr(controls_saved(encoder.fixture.controls), "closed"));
        encoder_switch_off(&encoder, 6, 0);
    }
}

TEST(binding_a_closed_line_learns_where_it_rests_from_one_coin)
{
    struct fake_encoder encoder;
    encoder_switch_on(&encoder, "", true, 1);
    encoder_pulse(&encoder, BUTTON_BEFORE, 1);
    controls_bind(encoder.fixture.controls, ACTION_COIN1, ENCODER, KEY_5);
    const struct text saved = text_format("%s", controls_saved(encoder.fixture.controls));
    encoder_wait(&encoder, 3 * SECOND);
    assert_string_equal(fixture_status(&encoder.fixture).faults[PART_COINS].chars, "");
    encoder_pulse(&encoder, KEY_5, 1);
    encoder_switch_off(&encoder, 1, 0);

    encoder_switch_on(&encoder, saved.chars, true, 1);
    encoder_wait(&encoder, 60 * SECOND);
    encoder_pulse(&encoder, KEY_5, 1);
    encoder_switch_off(&encoder, 1, 0);
}

// Starts the next process, which recalls that the line closed at that time and nothing else.
static int pulses_after_restart(const char *saved, nanos closed_at)
{
    struct controls_fixture fixture = fixture_start(saved);
    struct device_info info = fake_keyboard(1);
    info.inherited = true;
    fixture.now = closed_at + 10 * SECOND;
    fixture_plug(&fixture, info, "usb-1");
    controls_event(fixture.controls, &(struct device_event){EVENT_KEY, ENCODER, closed_at, KEY_5, 1,
                                                            .recalled = true});
    const int pulses = fixture_tick(&fixture).coin_pulses[0];
    fixture_stop(&fixture);
    return pulses;
}

TEST(a_closed_lines_first_coin_counts_during_a_restart_and_its_first_report_does_not)
{
    const struct text saved = try_closed_lines(1);
    assert_int_equal(pulses_after_restart(saved.chars, 2000 * SECOND), 1);

    struct fake_encoder encoder;
    encoder_switch_on(&encoder, saved.chars, true, 1);
    encoder_report(&encoder);
    assert_int_equal(
        pulses_after_restart(controls_saved(encoder.fixture.controls), encoder.fixture.now), 0);
    encoder_switch_off(&encoder, 0, 0);
}

RUN_TESTS(
    cmocka_unit_test(a_closed_line_on_a_silent_encoder_pays_for_each_pulse_and_for_nothing_else),
    cmocka_unit_test(a_stick_that_wakes_a_silent_encoder_is_no_coin),
    cmocka_unit_test(an_acceptor_on_a_gpio_pin_pays_nothing_for_being_switched_on_late),
    cmocka_unit_test(an_acceptor_switched_to_normally_open_loses_nothing_and_is_remembered_so),
    cmocka_unit_test(binding_a_closed_line_learns_where_it_rests_from_one_coin),
    cmocka_unit_test(
        a_closed_lines_first_coin_counts_during_a_restart_and_its_first_report_does_not))
