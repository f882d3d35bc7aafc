#include "games/kit/physics.h"

#include <stdio.h>
#include <stdlib.h>
#include <unistd.h>

#include "base/rng.h"
#include "tests/unit/support/test.h"

enum { FLOOR = 1, BALL = 2 };

static const float STEP_SECONDS = 1.0f / 120;

// Its top is at y = 0.
static struct physics *world_with_floor(void)
{
    struct physics *physics = physics_create(
        (struct physics_options){.gravity = {0, 500}, .sleep_speed = 5, .sleep_seconds = 0.3f});
    body_create(physics, &(struct body_spec){
                             .hull = hull_box(2000, 100),
                             .motion.at = {0, 50},
                             .friction = 1,
                             .tag = FLOOR,
                         });
    return physics;
}

static struct body *add_ball(struct physics *physics, vec2 at)
{
    return body_create(physics, &(struct body_spec){
                                    .hull = hull_circle(10),
                                    .motion.at = at,
                                    .mass = 2,
                                    .tag = BALL,
                                });
}

TEST(a_landing_is_reported_once_with_its_speed_and_then_the_body_sleeps)
{
    struct physics *physics = world_with_floor();
    const struct body *ball = add_ball(physics, vec(0, -100));
    int landings = 0;
    for (int i = 0; i < 240; i++) {
        const struct contacts contacts = physics_step(physics, STEP_SECONDS);
        if (contacts.count == 0 || !contacts.items[0].began)
            continue;
        const struct contact *contact = &contacts.items[0];
        landings++;
        assert_int_equal(contact->tags[0] + contact->tags[1], FLOOR + BALL);
        assert_float_equal(contact->normal.y, contact->tags[0] == BALL ? 1 : -1, 0.001f);
        assert_float_equal(contact->speed, sqrtf(2 * 500 * 90), 8);
    }
    assert_int_equal(landings, 1);
    assert_true(body_is_asleep(ball));
    assert_float_equal(body_motion(ball).at.y, -10, 0.3f);
    physics_destroy(physics);
}

TEST(impulses_and_drag_follow_newton)
{
    struct physics *physics = physics_create((struct physics_options){0});
    struct body *ball = add_ball(physics, vec(0, 0));
    body_apply_impulse(ball, vec(20, 0), vec(0, 0));
    physics_step(physics, 1);
    assert_float_equal(body_motion(ball).velocity.x, 10, 0.001f);

    body_set_drag(ball, 1, 0);
    for (int i = 0; i < 120; i++)
        physics_step(physics, STEP_SECONDS);
    assert_float_equal(body_motion(ball).velocity.x, 10 * expf(-1), 0.05f);
    physics_destroy(physics);
}

TEST(a_sweep_finds_the_nearest_body_and_grazes_count)
{
    struct physics *physics = world_with_floor();
    struct body *ball = add_ball(physics, vec(0, -100));
    struct sweep_hit hit;
    assert_true(physics_sweep(physics, vec(0, -210), vec(0, 190), 0, &hit));
    assert_int_equal(hit.tag, BALL);
    assert_float_equal(hit.fraction, 0.25f, 0.001f);
    assert_true(physics_sweep(physics, vec(-50, -118), vec(50, -118), 9, &hit));
    assert_false(physics_sweep(physics, vec(-50, -118), vec(50, -118), 7, &hit));

    body_destroy(ball);
    assert_true(physics_sweep(physics, vec(0, -210), vec(0, 190), 0, &hit));
    assert_int_equal(hit.tag, FLOOR);
    physics_destroy(physics);
}

// Drops a heap, with `litter` bytes allocated between its bodies to vary their addresses.
static uint64_t heap_hash(uint64_t seed, size_t litter)
{
    struct rng rng = rng_seeded(seed, 0);
    struct physics *physics = world_with_floor();
    const vec2 wedge[] = {{-15, 8}, {0, -14}, {15, 8}};
    const struct hull hulls[] = {hull_circle(9), hull_box(40, 10), hull_polygon(wedge, 3)};
    struct body *bodies[18];
    void *gaps[COUNT_OF(bodies)];
    for (int i = 0; i < COUNT_OF(bodies); i++) {
        gaps[i] = allocate(1, litter);
        const vec2 at = vec(rng_float(&rng, -30, 30), -20.0f - 25 * i);
        bodies[i] = body_create(physics, &(struct body_spec){
                                             .hull = hulls[i % COUNT_OF(hulls)],
                                             .motion.at = at,
                                             .mass = 1,
                                             .friction = 0.7f,
                                         });
    }
    for (int i = 0; i < 300; i++)
        physics_step(physics, STEP_SECONDS);
    uint64_t hash = 0;
    for (int i = 0; i < COUNT_OF(bodies); i++) {
        hash = motion_hash(hash, body_motion(bodies[i]));
        free(gaps[i]);
    }
    physics_destroy(physics);
    return hash;
}

TEST(a_heap_falls_the_same_way_wherever_it_lies_in_memory)
{
    for (uint64_t seed = 0; seed < 4; seed++) {
        assert_int_equal(heap_hash(seed, 1), heap_hash(seed, 200));
        assert_int_not_equal(heap_hash(seed, 1), heap_hash(seed + 1, 1));
    }
}

// It runs first, since the library's banner comes with the first world.
TEST(a_world_prints_nothing)
{
    FILE *caught = tmpfile();
    fflush(stdout);
    const int output = dup(STDOUT_FILENO);
    dup2(fileno(caught), STDOUT_FILENO);
    physics_destroy(world_with_floor());
    fflush(stdout);
    dup2(output, STDOUT_FILENO);
    close(output);
    assert_int_equal(lseek(fileno(caught), 0, SEEK_END), 0);
    fclose(caught);
}

RUN_TESTS(cmocka_unit_test(a_world_prints_nothing),
          cmocka_unit_test(a_landing_is_reported_once_with_its_speed_and_then_the_body_sleeps),
          cmocka_unit_test(impulses_and_drag_follow_newton),
          cmocka_unit_test(a_sweep_finds_the_nearest_body_and_grazes_count),
          cmocka_unit_test(a_heap_falls_the_same_way_wherever_it_lies_in_memory))
