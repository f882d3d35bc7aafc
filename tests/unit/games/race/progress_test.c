#include "tests/unit/support/race_tracks.h"

// A point that is moved about a track, and its progress.
struct progress_probe {
    const struct racing_line *line;
    struct progress progress;
    vec2 at;
    int crossings[CROSSING_SHORT_CUT + 1];
    float most; // progress
};

static struct progress_probe probe_on(int level)
{
    const struct racing_line *line = &test_track(level)->line;
    const vec2 at = line_point(line, -100, 0);
    return (struct progress_probe){
        .line = line, .progress = progress_start(line, at), .at = at, .most = -1};
}

static float value(const struct progress_probe *probe)
{
    return progress_value(&probe->progress, probe->line);
}

static void walk_to(struct progress_probe *probe, vec2 to)
{
    const vec2 from = probe->at;
    const int steps = (int)(vec_distance(from, to) / 16) + 1;
    for (int i = 1; i <= steps; i++) {
        probe->at = vec_lerp(from, to, (float)i / steps);
        probe->crossings[progress_follow(&probe->progress, probe->line, probe->at)]++;
        probe->most = fmaxf(probe->most, value(probe));
    }
}

// Follows the line between two places, given in laps.
static void drive(struct progress_probe *probe, float from, float to)
{
    const int steps = (int)(fabsf(to - from) * probe->line->count) + 1;
    for (int i = 0; i <= steps; i++)
        walk_to(probe,
                line_point(probe->line, lerp(from, to, (float)i / steps) * probe->line->length, 0));
}

TEST(one_and_a_half_is_halfway_round_lap_two)
{
    for (int level = 0; level < TRACK_COUNT; level++) {
        struct progress_probe probe = probe_on(level);
        assert_true(value(&probe) < 0);
        drive(&probe, 0, 1.5f);
        assert_float_equal(value(&probe), 1.5, 0.001);
        assert_int_equal(probe.progress.laps, 1);
        assert_int_equal(probe.crossings[CROSSING_START], 1);
        assert_int_equal(probe.crossings[CROSSING_LAP], 1);
    }
}

TEST(reversing_over_the_line_gains_nothing)
{
    struct progress_probe probe = probe_on(TRACK_MEADOW);
    drive(&probe, 0, 1.02f);
    for (int i = 0; i < 5; i++) {
        drive(&probe, 1.02f, 0.98f);
        assert_true(probe.progress.wrong_way);
        assert_float_equal(value(&probe), 0.98, 0.001);
        drive(&probe, 0.98f, 1.02f);
        assert_false(probe.progress.wrong_way);
    }
    assert_int_equal(probe.progress.laps, 1);
    assert_float_equal(probe.most, 1.02, 0.001);
}

TEST(circling_on_the_line_gains_nothing)
{
    for (int radius = 100; radius <= 1500; radius += 200) {
        struct progress_probe probe = probe_on(TRACK_MEADOW);
        for (int step = 0; step < 5 * 32; step++)
            walk_to(&probe,
                    vec_add(probe.line->waypoints[0].at, vec_polar(step * TAU / 32, radius)));
        assert_int_equal(probe.progress.laps, 0);
        assert_true(probe.most < 0.15f);
    }
}

TEST(cutting_the_infield_shows_short_cut_and_the_lap_does_not_count)
{
    struct progress_probe probe = probe_on(TRACK_MEADOW);
    drive(&probe, 0, 0.06f);
    drive(&probe, 0.55f, 0.99f);
    assert_true(probe.progress.short_cut);
    assert_true(probe.most < 0.11f);
    drive(&probe, 0.99f, 1.1f);
    assert_int_equal(probe.crossings[CROSSING_SHORT_CUT], 1);
    assert_int_equal(probe.progress.laps, 0);
    assert_float_equal(value(&probe), 0.1, 0.001);
    drive(&probe, 0.1f, 1.01f);
    assert_int_equal(probe.progress.laps, 1);
}

TEST(a_lap_driven_backwards_gains_nothing)
{
    struct progress_probe probe = probe_on(TRACK_CRATER);
    drive(&probe, -0.01f, -1.02f);
    assert_true(probe.progress.wrong_way);
    drive(&probe, -0.02f, 0.02f);
    assert_int_equal(probe.progress.laps, 0);
    assert_true(probe.most < 0);
}

// The dock crosses itself, and the grove's hairpin runs kerb to kerb.
TEST(progress_is_right_across_the_whole_road_where_the_track_meets_itself)
{
    for (int level = 0; level < TRACK_COUNT; level++) {
        for (int side = -1; side <= 1; side += 2) {
            struct progress_probe probe = probe_on(level);
            const struct racing_line *line = probe.line;
            for (int i = 0; i < line->count; i++) {
                const struct waypoint *waypoint = &line->waypoints[i];
                const float room = fminf(side < 0 ? waypoint->left : waypoint->right, 200);
                walk_to(&probe, waypoint_beside(waypoint, side * fmaxf(room - ROVER_WIDTH / 2, 0)));
                assert_false(probe.progress.short_cut);
                assert_float_equal(value(&probe) * line->length, i * line->spacing,
                                   1.5 * ROVER_LENGTH);
            }
        }
    }
}

TEST(no_wandering_earns_a_lap_without_visiting_every_segment)
{
    for (int seed = 0; seed < 30; seed++) {
        struct progress_probe probe = probe_on(seed % TRACK_COUNT);
        struct rng rng = rng_seeded(seed, 0);
        const struct racing_line *line = probe.line;
        uint32_t visited = 0;
        for (int step = 0, laps = 0; step < 400; step++) {
            const float leap = rng_chance(&rng, 0.01f) ? 2500 : 200;
            const float distance = line->segments[probe.progress.segment].distance +
                                   rng_float(&rng, 0, leap + line->length / LINE_SEGMENTS);
            const vec2 at = line_point(line, distance, rng_float(&rng, -100, 100));
            const bool lapped = progress_follow(&probe.progress, line, at) == CROSSING_LAP;
            visited |= 1u << probe.progress.segment;
            if (lapped) {
                assert_int_equal(visited, (1u << LINE_SEGMENTS) - 1);
                visited = 1;
            }
            laps += lapped;
            assert_int_equal(probe.progress.laps, laps);
        }
    }
}

RUN_TESTS(cmocka_unit_test(one_and_a_half_is_halfway_round_lap_two),
          cmocka_unit_test(reversing_over_the_line_gains_nothing),
          cmocka_unit_test(circling_on_the_line_gains_nothing),
          cmocka_unit_test(cutting_the_infield_shows_short_cut_and_the_lap_does_not_count),
          cmocka_unit_test(a_lap_driven_backwards_gains_nothing),
          cmocka_unit_test(progress_is_right_across_the_whole_road_where_the_track_meets_itself),
          cmocka_unit_test(no_wandering_earns_a_lap_without_visiting_every_segment))
