#include "app/parallel_paint.h"
#include "tests/unit/support/test.h"

static int calls_for_help(struct parallel_paint *parallel_paint, int paints, nanos cost)
{
    int calls = 0;
    while (paints--)
        calls += parallel_paint_record(parallel_paint, cost);
    return calls;
}

TEST(slow_wipes_among_quick_frames_stay_on_one_core)
{
    struct parallel_paint parallel_paint = {0};
    for (int wipe = 0; wipe < 100; wipe++) {
        assert_int_equal(calls_for_help(&parallel_paint, 20, 5 * MILLISECOND), 0);
        assert_int_equal(calls_for_help(&parallel_paint, 60, MILLISECOND), 0);
    }
}

TEST(a_slow_board_calls_for_help_within_a_second_and_only_once)
{
    struct parallel_paint parallel_paint = {0};
    assert_int_equal(calls_for_help(&parallel_paint, 10000, MILLISECOND), 0);
    assert_int_equal(calls_for_help(&parallel_paint, 60, 3 * MILLISECOND), 1);
    assert_int_equal(calls_for_help(&parallel_paint, 100, MILLISECOND), 0);
    assert_int_equal(calls_for_help(&parallel_paint, 100, 3 * MILLISECOND), 0);
}

RUN_TESTS(cmocka_unit_test(slow_wipes_among_quick_frames_stay_on_one_core),
          cmocka_unit_test(a_slow_board_calls_for_help_within_a_second_and_only_once))
