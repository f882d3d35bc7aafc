#include <pthread.h>
#include <sched.h>

#include "base/ease.h"
#include "base/name_table.h"
#include "base/queue.h"
#include "base/rng.h"
#include "gfx/view.h"
#include "tests/unit/support/test.h"

enum { ITEMS = 20000 };

static void *push_all(void *queue)
{
    for (int item = 0; item < ITEMS; item++)
        while (!queue_push(queue, &item))
            sched_yield();
    return NULL;
}

TEST(a_queue_carries_everything_in_order_between_threads)
{
    struct queue queue;
    pthread_t pusher;
    queue_init(&queue, sizeof(int), 1024);
    pthread_create(&pusher, NULL, push_all, &queue);
    for (int expected = 0, item; expected < ITEMS; expected++) {
        while (!queue_pop(&queue, &item))
            sched_yield();
        assert_int_equal(item, expected);
    }
    pthread_join(pusher, NULL);
    queue_finish(&queue);
}

TEST(names_keep_their_numbers_as_the_table_grows)
{
    struct name_table names = {0};
    assert_int_equal(name_table_find(&names, "0"), -1);
    for (int i = 0; i < 2000; i++)
        assert_int_equal(name_table_add(&names, text_format("%d", i % 1000).chars), i % 1000);
    assert_int_equal(name_table_find(&names, "512"), 512);
    assert_int_equal(name_table_find(&names, "1000"), -1);
    name_table_finish(&names);
}

TEST(random_numbers_fill_their_range_evenly)
{
    struct rng rng = rng_seeded(7, 0);
    int counts[5] = {0};
    float squares = 0;
    for (int i = 0; i < ITEMS; i++) {
        counts[rng_int(&rng, -2, 2) + 2]++;
        squares += powf(rng_gaussian(&rng, 3), 2);
    }
    for (int i = 0; i < COUNT_OF(counts); i++)
        assert_in_range(counts[i], ITEMS / 5 - 250, ITEMS / 5 + 250);
    assert_float_equal(sqrtf(squares / ITEMS), 3, 0.1f);
}

TEST(every_curve_runs_from_0_to_1_without_a_jump)
{
    float (*const curves[])(float) = {ease_in, ease_out, ease_in_out, ease_pop, ease_bounce};
    for (int i = 0; i < COUNT_OF(curves); i++) {
        assert_float_equal(curves[i](-1), 0, 1e-6f);
        assert_float_equal(curves[i](2), 1, 1e-6f);
        for (int step = 0; step < 1000; step++)
            assert_true(fabsf(curves[i]((step + 1) / 1000.0f) - curves[i](step / 1000.0f)) < 0.01f);
    }
}

TEST(a_translators_pattern_is_never_a_format)
{
    assert_string_equal(text_fill("{2} %s%n {1} {3}", "{2}", "%d").chars, "%d %s%n {2} {3}");
}

TEST(a_camera_shows_all_that_it_must_at_any_shape)
{
    struct rng rng = rng_seeded(3, 0);
    for (int i = 0; i < 200; i++) {
        const struct view screen =
            view_of_screen(NULL, rng_int(&rng, 200, 4000), rng_int(&rng, 200, 4000));
        const struct rect must = {-50, 20, rng_float(&rng, 10, 900), rng_float(&rng, 10, 900)};
        const struct view camera = view_camera(&screen, must, vec(rng_float(&rng, 0, 1), 0.5f), 1);
        for (int corner = 0; corner <= 1; corner++)
            assert_true(
                rect_contains(rect_grow(screen.bounds, 0.1f),
                              view_convert(&camera, rect_point(must, corner, corner), &screen)));
    }
}

RUN_TESTS(cmocka_unit_test(a_queue_carries_everything_in_order_between_threads),
          cmocka_unit_test(names_keep_their_numbers_as_the_table_grows),
          cmocka_unit_test(random_numbers_fill_their_range_evenly),
          cmocka_unit_test(every_curve_runs_from_0_to_1_without_a_jump),
          cmocka_unit_test(a_translators_pattern_is_never_a_format),
          cmocka_unit_test(a_camera_shows_all_that_it_must_at_any_shape))
