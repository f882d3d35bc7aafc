#include "app/parallel_paint.h"
#include "tests/unit/support/test.h"

static int count_switches(struct parallel_paint *painter, int paints, nanos cost)
{
    int switches = 0;
    while (paints--)
        switches += parallel_paint_record(painter, cost);
    return switches;
}

TEST(slow_wipes_among_quick_frames_stay_on_one_core)
{
    struct parallel_paint painter = {0};
    for (int wipe = 0; wipe < 100; wipe++) {
        assert_int_equal(count_switches(&painter, 20, 5 * MILLISECOND), 0);
        assert_int_equal(count_switches(&painter, 60, MILLISECOND), 0);
    }
}

TEST(a_slow_board_goes_to_all_cores_within_a_second_and_only_once)
{
    struct parallel_paint painter = {0};
    assert_int_equal(count_switches(&painter, 10000, MILLISECOND), 0);
    assert_int_equal(count_switches(&painter, 60, 3 * MILLISECOND), 1);
    assert_int_equal(count_switches(&painter, 100, MILLISECOND), 0);
    assert_int_equal(count_switches(&painter, 100, 3 * MILLISECOND), 0);
}

RUN_TESTS(cmocka_unit_test(slow_wipes_among_quick_frames_stay_on_one_core),
          cmocka_unit_test(a_slow_board_goes_to_all_cores_within_a_second_and_only_once))
