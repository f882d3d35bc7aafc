#include "platform/system/gpio_overlay.h"

#include "tests/unit/support/test.h"

TEST(lamps_without_a_name_take_the_overlays_outputs)
{
    struct lamp_names names = {.of[LAMP_COIN_METER] = {"capslock"}};
    gpio_overlay_name_lamps(&names);
    assert_string_equal(names.of[LAMP_START1].chars, "start1");
    assert_string_equal(names.of[LAMP_START1 + 1].chars, "start2");
    assert_string_equal(names.of[LAMP_START1 + 2].chars, "");
    assert_string_equal(names.of[LAMP_COIN_METER].chars, "capslock");
    assert_string_equal(names.of[LAMP_COIN_LOCKOUT].chars, "coin-lockout");
}

TEST(an_output_that_the_owner_gave_another_job_keeps_it)
{
    struct lamp_names names = {.of[LAMP_START1 + 2] = {"coin-meter"}};
    gpio_overlay_name_lamps(&names);
    assert_string_equal(names.of[LAMP_COIN_METER].chars, "");
}

RUN_TESTS(cmocka_unit_test(lamps_without_a_name_take_the_overlays_outputs),
          cmocka_unit_test(an_output_that_the_owner_gave_another_job_keeps_it))
