#include "tests/unit/games/sling/fixture.h"

static struct sling_sim sim;

static struct sling_placement piece_at(const char *name, float x, float y, float degrees)
{
    const struct sling_piece *piece = sling_piece_named(name);
    return (struct sling_placement){piece, {x, y}, piece->size, degrees * DEGREE};
}

static void build(const struct sling_placement *placements, int count)
{
    struct sling_level level = {.placement_count = count};
    for (int i = 0; i < count; i++)
        level.placements[i] = placements[i];
    sling_sim_finish(&sim);
    sling_sim_init(&sim, &level);
}

#define BUILD(...) \
    build((struct sling_placement[]){__VA_ARGS__}, \
          COUNT_OF(((struct sling_placement[]){__VA_ARGS__})))

static int count_events(enum sling_event_type type, int entity)
{
    int count = 0;
    for (int i = 0; i < sim.event_count; i++)
        count += sim.events[i].type == type && sim.events[i].entity == entity;
    return count;
}

// Ticks, and returns how many events of that type the entity had.
static int run(int ticks, enum sling_event_type type, int entity)
{
    int count = 0;
    while (ticks-- > 0) {
        sling_sim_tick(&sim);
        count += count_events(type, entity);
    }
    return count;
}

static int live_fragments(void)
{
    int count = 0;
    for (int i = 0; i < SLING_FRAGMENTS_MAX; i++)
        count += sim.fragments[i].steps_left > 0;
    return count;
}

// Returns the damage to an upright plank at the moment that a level shot has hit it.
static float damage_from_shot(const char *plank, int power)
{
    BUILD(piece_at(plank, 120, -190, 90));
    sling_sim_launch(&sim, BIRD_PLAIN, (struct sling_aim){0, power});
    while (!sim.bird_has_hit)
        sling_sim_tick(&sim);
    return sim.entities[0].damage;
}

TEST(damage_follows_impact_and_material)
{
    for (int power = 20; power < 100; power += 20) {
        assert_true(damage_from_shot("stone-plank", power) <
                    damage_from_shot("stone-plank", power + 20));
        assert_true(damage_from_shot("stone-plank", power) < damage_from_shot("wood-plank", power));
        assert_true(damage_from_shot("wood-plank", power) < damage_from_shot("glass-plank", power));
    }
}

TEST(a_block_cracks_and_then_breaks_for_points)
{
    damage_from_shot("wood-plank", 20);
    assert_int_equal(count_events(SLING_CRACK, 0), 1);
    assert_true(sim.entities[0].body && sling_entity_cracks(&sim.entities[0]) > 0);

    damage_from_shot("wood-plank", 90);
    assert_int_equal(count_events(SLING_BREAK, 0), 1);
    assert_null(sim.entities[0].body);
    assert_int_equal(sim.points, 50);
    assert_true(sim.entities[ENTITY_BIRD].motion.velocity.x > 800);
}

TEST(a_bird_flies_where_its_arc_showed)
{
    build(NULL, 0);
    const struct sling_aim aim = {50, 80};
    sling_sim_launch(&sim, BIRD_PLAIN, aim);
    run(90, SLING_BUMP, ENTITY_BIRD);
    assert_true(vec_distance(sim.entities[ENTITY_BIRD].motion.at, sling_aim_path(aim, 1.5f)) < 6);
}

TEST(only_the_dasher_dashes_and_only_once)
{
    for (enum sling_bird bird = 0; bird < BIRD_COUNT; bird++) {
        build(NULL, 0);
        sling_sim_launch(&sim, bird, (struct sling_aim){40, 50});
        run(10, SLING_DASH, ENTITY_BIRD);
        sling_sim_dash(&sim);
        sling_sim_dash(&sim);
        assert_int_equal(count_events(SLING_DASH, ENTITY_BIRD), bird == BIRD_DASHER);
        sling_sim_tick(&sim);
        assert_int_equal(vec_length(sim.entities[ENTITY_BIRD].motion.velocity) > 2000,
                         bird == BIRD_DASHER);
    }
}

TEST(the_fastest_bird_never_passes_the_thinnest_wall)
{
    for (int x = 400; x < 440; x++) {
        BUILD({sling_piece_named("ledge"), {x, -400}, {32, 800}, 0});
        sling_sim_launch(&sim, BIRD_DASHER, (struct sling_aim){5, 100});
        sling_sim_dash(&sim);
        assert_true(run(20, SLING_BUMP, ENTITY_BIRD) > 0);
        assert_true(sim.entities[ENTITY_BIRD].motion.at.x < x);
    }
}

TEST(the_bomb_explodes_two_seconds_after_its_first_hit)
{
    for (int angle = -30; angle <= 80; angle += 22) {
        BUILD(piece_at("stone-cube", 700, -32, 0));
        sling_sim_launch(&sim, BIRD_BOMB, (struct sling_aim){angle, 60});
        while (!sim.bird_has_hit)
            assert_int_equal(run(1, SLING_BLAST, ENTITY_BIRD), 0);
        assert_int_equal(count_events(SLING_FUSE, ENTITY_BIRD), 1);
        assert_int_equal(run(119, SLING_BLAST, ENTITY_BIRD), 0);
        assert_int_equal(run(1, SLING_BLAST, ENTITY_BIRD), 1);
        assert_null(sim.entities[ENTITY_BIRD].body);
    }
}

TEST(fragments_fly_straight_for_one_second)
{
    build(NULL, 0);
    const vec2 centre = {0, -3000};
    sling_sim_blast(&sim, ENTITY_BIRD, centre);
    run(59, SLING_SPARK, ENTITY_GROUND);
    assert_int_equal(live_fragments(), SLING_BLAST_FRAGMENTS);
    const float reach = vec_distance(sim.fragments[0].at, centre);
    for (int i = 0; i < SLING_BLAST_FRAGMENTS; i++)
        assert_float_equal(vec_distance(sim.fragments[i].at, centre), reach, 0.1f);
    sling_sim_tick(&sim);
    assert_int_equal(live_fragments(), 0);
}

TEST(a_fragment_is_spent_at_its_first_hit_and_the_pool_never_overflows)
{
    build(NULL, 0);
    sling_sim_blast(&sim, ENTITY_BIRD, vec(0, -6));
    run(40, SLING_SPARK, ENTITY_GROUND);
    assert_int_equal(live_fragments(), SLING_BLAST_FRAGMENTS / 2);
    for (int i = 0; i < 9; i++)
        sling_sim_blast(&sim, ENTITY_BIRD, vec(0, -3000));
    assert_int_equal(live_fragments(), SLING_FRAGMENTS_MAX);
}

// Two robots stand equally far from a blast. Returns how many fragments hit the one behind `wall`.
static int hits_behind(struct sling_placement wall)
{
    BUILD(piece_at("robot", 880, -40, 0), piece_at("robot", 320, -40, 0), wall);
    sling_sim_blast(&sim, ENTITY_BIRD, vec(600, -42));
    const int hits = run(SLING_FRAGMENT_TICKS, SLING_SPARK, 0);
    assert_true(sim.entities[1].damage > 0.5f);
    return hits;
}

TEST(a_wall_shields_a_robot)
{
    assert_true(hits_behind(piece_at("stone-plank", 1400, -64, 90)) > 0);
    assert_int_equal(hits_behind(piece_at("stone-plank", 720, -64, 90)), 0);

    // A loose wall may be thrown at the robot. A fixed one leaves it untouched.
    const struct sling_placement fixed = {sling_piece_named("ledge"), {720, -64}, {32, 128}, 0};
    assert_int_equal(hits_behind(fixed), 0);
    assert_true(sim.entities[0].damage == 0);
}

static vec2 seen_from(struct motion frame, vec2 point)
{
    return vec_turn(vec_sub(point, frame.at), -frame.angle);
}

// The blast is on the plank's negative side, so one that crosses its middle has gone through it.
static void check_none_crossed(const struct sling_entity *plank)
{
    for (int i = 0; i < SLING_BLAST_FRAGMENTS; i++) {
        const vec2 from = seen_from(plank->before, sim.fragments[i].before);
        const vec2 to = seen_from(plank->motion, sim.fragments[i].at);
        if (from.y < 0 && to.y >= 0)
            assert_true(fabsf(lerp(from.x, to.x, from.y / (from.y - to.y))) > plank->size.x / 2);
    }
}

TEST(no_fragment_passes_the_thinnest_plank_at_any_angle)
{
    struct rng rng = rng_seeded(1, 0);
    for (int degrees = 0; degrees < 360; degrees++) {
        const struct sling_placement plank =
            piece_at(degrees % 2 ? "wood-girder" : "stone-brick", 600, -2000, degrees);
        const vec2 offset = vec_polar(-rng_float(&rng, 25, 155) * DEGREE, rng_float(&rng, 70, 180));
        BUILD(plank);
        sling_sim_blast(&sim, ENTITY_BIRD, vec_add(plank.at, vec_turn(offset, plank.angle)));
        int stopped = 0;
        for (int tick = 0; tick < 20 && sim.entities[0].body; tick++) {
            stopped += run(1, SLING_SPARK, 0);
            if (sim.entities[0].body)
                check_none_crossed(&sim.entities[0]);
        }
        assert_true(stopped > 0);
    }
}

TEST(fuel_sets_off_fuel_and_a_robot_off_the_field_is_beaten)
{
    BUILD(piece_at("fuel", 600, -32, 0), piece_at("fuel", 760, -32, 0),
          piece_at("robot", 1600, -40, 0));
    sling_sim_blast(&sim, ENTITY_BIRD, vec(500, -32));
    assert_int_equal(run(30, SLING_BLAST, 1), 1);
    assert_int_equal(sim.robots, 0);
}

RUN_TESTS(cmocka_unit_test(damage_follows_impact_and_material),
          cmocka_unit_test(a_block_cracks_and_then_breaks_for_points),
          cmocka_unit_test(a_bird_flies_where_its_arc_showed),
          cmocka_unit_test(only_the_dasher_dashes_and_only_once),
          cmocka_unit_test(the_fastest_bird_never_passes_the_thinnest_wall),
          cmocka_unit_test(the_bomb_explodes_two_seconds_after_its_first_hit),
          cmocka_unit_test(fragments_fly_straight_for_one_second),
          cmocka_unit_test(a_fragment_is_spent_at_its_first_hit_and_the_pool_never_overflows),
          cmocka_unit_test(a_wall_shields_a_robot),
          cmocka_unit_test(no_fragment_passes_the_thinnest_plank_at_any_angle),
          cmocka_unit_test(fuel_sets_off_fuel_and_a_robot_off_the_field_is_beaten))
