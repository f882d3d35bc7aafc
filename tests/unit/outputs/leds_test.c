#include "platform/outputs/leds.h"

#include <linux/input-event-codes.h>
#include <stdlib.h>

#include "base/file.h"
#include "tests/unit/support/test.h"

static bool is_lit(const char *name)
{
    struct error error;
    char *text =
        file_read(test_path(text_format("%s/brightness", name).chars).chars, 9, NULL, &error);
    const bool lit = !text_equal(text, "0");
    free(text);
    return lit;
}

static struct lamp_names name_lamp(enum lamp lamp, const char *name)
{
    struct lamp_names names = {0};
    TEXT_COPY(names.of[lamp].chars, name);
    return names;
}

TEST(the_meter_gets_every_pulse_at_its_own_pace)
{
    test_file("meter/brightness", "0");
    const struct text folder = test_path("");
    struct leds leds = {.folder = folder.chars};
    const struct lamp_names names = name_lamp(LAMP_COIN_METER, "meter");
    int edges = 0;
    nanos last_edge = 0;
    for (nanos now = SECOND; now < 3 * SECOND; now += 10 * MILLISECOND) {
        const bool was_lit = is_lit("meter");
        leds_update(&leds, &names, (struct lamps){.meter_pulses = 7}, now);
        if (is_lit("meter") != was_lit) {
            assert_true(now - last_edge >= METER_PHASE);
            last_edge = now;
            edges++;
        }
    }
    assert_int_equal(edges, 2 * 7);
}

TEST(a_missing_lamp_is_a_fault_until_it_comes_and_the_lockout_closes_at_the_end)
{
    const struct text folder = test_path("");
    struct leds leds = {.folder = folder.chars};
    const struct lamp_names names = name_lamp(LAMP_COIN_LOCKOUT, "lockout");
    leds_update(&leds, &names, (struct lamps){.accept_coins = true}, SECOND);
    assert_contains(leds_fault(&leds).chars, "lockout/brightness: No such file");
    test_file("lockout/brightness", "0");
    leds_refresh(&leds);
    leds_update(&leds, &names, (struct lamps){.accept_coins = true}, SECOND);
    assert_true(is_lit("lockout"));
    assert_string_equal(leds_fault(&leds).chars, "");
    leds_switch_off(&leds);
    assert_false(is_lit("lockout"));
}

static void note_lamp(void *lit, int led, bool on)
{
    ((bool *)lit)[led] = on;
}

TEST(a_keyboards_lamp_goes_through_its_descriptor_and_goes_out_when_renamed)
{
    bool lit[LED_CNT] = {0};
    struct leds leds = {"", note_lamp, .context = lit};
    struct lamp_names names = name_lamp(LAMP_START1 + 1, "input7::capslock");
    leds_update(&leds, &names, (struct lamps){.start[1] = true}, SECOND);
    assert_true(lit[LED_CAPSL]);
    names = name_lamp(LAMP_START1 + 1, "NumLock");
    leds_update(&leds, &names, (struct lamps){.start[1] = true}, SECOND);
    assert_true(lit[LED_NUML] && !lit[LED_CAPSL]);
}

RUN_TESTS(
    cmocka_unit_test(the_meter_gets_every_pulse_at_its_own_pace),
    cmocka_unit_test(a_missing_lamp_is_a_fault_until_it_comes_and_the_lockout_closes_at_the_end),
    cmocka_unit_test(a_keyboards_lamp_goes_through_its_descriptor_and_goes_out_when_renamed))
