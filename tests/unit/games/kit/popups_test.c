#include "games/kit/popups.h"

#include "tests/unit/support/test.h"

TEST(points_join_a_popup_that_is_both_near_and_fresh)
{
    struct popups popups = {0};
    const struct popup *first = popups_add(&popups, vec(0, 0), 5, "kit/gold", 40);
    assert_ptr_equal(popups_add(&popups, vec(39, 0), 10, "kit/gold", 40), first);
    assert_ptr_not_equal(popups_add(&popups, vec(41, 0), 5, "kit/gold", 40), first);
    for (int i = 0; i < POPUP_TICKS / 2; i++)
        popups_tick(&popups);
    assert_ptr_not_equal(popups_add(&popups, vec(0, 0), 5, "kit/gold", 40), first);
    assert_int_equal(first->points, 15);
}

RUN_TESTS(cmocka_unit_test(points_join_a_popup_that_is_both_near_and_fresh))
