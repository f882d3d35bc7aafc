#include "games/flap/rules/course.h"

#include "tests/unit/support/test.h"

static struct flap_tower tower_at(struct flap_course *course, int number)
{
    while (number >= course->first + FLAP_TOWERS_KEPT)
        flap_course_advance(course, flap_course_tower(course, course->first + 8)->x);
    return *flap_course_tower(course, number);
}

static void expect_tower(enum difficulty difficulty, int number, float half_gap, float apart)
{
    struct flap_course course = flap_course_make(difficulty, 1);
    const struct flap_tower tower = tower_at(&course, number);
    assert_float_equal(tower.half_gap, half_gap, 0.01);
    assert_float_equal(tower_at(&course, number + 1).x - tower.x, apart, 0.01);
}

TEST(each_difficulty_narrows_as_its_table_says)
{
    expect_tower(DIFFICULTY_EASY, 0, 75, 260);
    expect_tower(DIFFICULTY_EASY, 30, 65, 235);
    expect_tower(DIFFICULTY_EASY, 60, 55, 210);
    expect_tower(DIFFICULTY_EASY, 200, 55, 210);
    expect_tower(DIFFICULTY_NORMAL, 0, 70, 240);
    expect_tower(DIFFICULTY_NORMAL, 15, 60, 215);
    expect_tower(DIFFICULTY_NORMAL, 30, 50, 190);
    expect_tower(DIFFICULTY_NORMAL, 200, 50, 190);
    expect_tower(DIFFICULTY_HARD, 0, 50, 170);
    expect_tower(DIFFICULTY_HARD, 200, 50, 170);
}

TEST(centres_run_from_120_to_300_in_twenties_and_on_normal_move_at_most_100)
{
    for (int difficulty = 0; difficulty < DIFFICULTY_COUNT; difficulty++) {
        struct flap_course course = flap_course_make(difficulty, 7);
        unsigned seen = 0;
        int last = 200, furthest = 0;
        for (int i = 0; i < 1000; i++) {
            const int centre = (int)tower_at(&course, i).centre;
            assert_in_range(centre, 120, 300);
            assert_int_equal(centre % 20, 0);
            seen |= 1u << centre / 20;
            furthest = MAX(furthest, MAX(centre - last, last - centre));
            last = centre;
        }
        assert_int_equal(__builtin_popcount(seen), 10);
        assert_int_equal(furthest, difficulty == DIFFICULTY_NORMAL ? 100 : 180);
    }
}

TEST(a_tower_bounds_the_bird_within_40_of_its_centre)
{
    const struct flap_tower tower = {1000, 200, 50};
    assert_true(flap_tower_clearance(&tower, vec(960, 250)) >= 0);
    assert_true(flap_tower_clearance(&tower, vec(1040, 150)) >= 0);
    assert_true(flap_tower_clearance(&tower, vec(960, 250.1f)) < 0);
    assert_true(flap_tower_clearance(&tower, vec(1040, 149.9f)) < 0);
    assert_true(flap_tower_clearance(&tower, vec(959.9f, 20)) > 0);
    assert_true(flap_tower_clearance(&tower, vec(1040.1f, 400)) > 0);
}

RUN_TESTS(cmocka_unit_test(each_difficulty_narrows_as_its_table_says),
          cmocka_unit_test(centres_run_from_120_to_300_in_twenties_and_on_normal_move_at_most_100),
          cmocka_unit_test(a_tower_bounds_the_bird_within_40_of_its_centre))
