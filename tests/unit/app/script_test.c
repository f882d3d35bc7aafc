#include "app/loops/script.h"

#include "tests/unit/support/test.h"

TEST(a_script_reads_in_any_order_and_however_it_was_saved)
{
    const struct text path = test_file("script", "\xef\xbb\xbf# a tap within one tick\r\n"
                                                 "9 touch 1 0.5 .8 down\r\n\r\n"
                                                 "  5\tP2.Left  DOWN # hold\r\n"
                                                 "5 p1.a down\r\n5 p1.a up\r\n"
                                                 "5 coin2 down\r\n5 coin2 down");
    struct script script;
    struct error error;
    struct input_frame input = {0};
    assert_true(script_load(&script, path.chars, &error));
    script_apply(&script, 4, &input);
    assert_int_equal(input.pads[0].pressed, 0);
    script_apply(&script, 5, &input);
    assert_int_equal(input.pads[0].pressed, BUTTON_A);
    assert_int_equal(input.pads[0].held, 0);
    assert_int_equal(input.pads[1].x, -STICK_MAX);
    assert_int_equal(input.coin_pulses[1], 1);
    assert_false(input.fingers[1].held);
    script_apply(&script, 9, &input);
    assert_true(input.fingers[1].pressed);
    assert_float_equal(input.fingers[1].at.y, 0.8f, 0);
    script_finish(&script);
}

TEST(a_wrong_line_is_named_with_its_cause)
{
    static const char *const cases[][2] = {
        {"x p1.a down", "\"x\" is not a tick"},
        {"-1 p1.a down", "\"-1\" is not a tick"},
        {"1 p9.a down", "there is no action \"p9.a\""},
        {"1 p1.a move", "\"move\" is not down or up"},
        {"1 p1.a", "expected"},
        {"1 touch 10 0 0 down", "\"10\" is not a finger"},
        {"1 touch 0 640 0 down", "\"640\" is not a place from 0 to 1"},
        {"1 touch 0 0 nan down", "\"nan\" is not a place"},
    };
    for (int i = 0; i < COUNT_OF(cases); i++) {
        struct script script;
        struct error error;
        const struct text path = test_file("script", text_format("\n%s\n", cases[i][0]).chars);
        assert_false(script_load(&script, path.chars, &error));
        assert_contains(error.message, text_format("script:2: %s", cases[i][1]).chars);
        script_finish(&script);
    }
}

RUN_TESTS(cmocka_unit_test(a_script_reads_in_any_order_and_however_it_was_saved),
          cmocka_unit_test(a_wrong_line_is_named_with_its_cause))
