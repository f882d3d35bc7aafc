#include "games/flap/rules/rules.h"

#include "games/flap/view/bird.h"
#include "games/flap/view/effects.h"
#include "games/flap/view/scenery.h"
#include "tests/unit/support/test.h"

static struct flap_rules start(int players, enum flap_tap tap)
{
    return flap_rules_make(&(struct game_setup){.seed = 1,
                                                .players = players,
                                                .difficulty = DIFFICULTY_NORMAL,
                                                .lives = 3,
                                                .variant = tap});
}

static void step(struct flap_rules *rules, bool tap)
{
    flap_rules_tick(rules, &(struct game_input){.players[0].pad.pressed = tap ? BUTTON_A : 0});
}

static void coast(struct flap_rules *rules, int ticks)
{
    while (ticks-- > 0)
        step(rules, false);
}

// Holds the first bird in the middle of each gap for a tick.
static void glide(struct flap_rules *rules)
{
    struct flap_motion *motion = &rules->birds[0].motion;
    const int near = flap_course_next(&rules->course, motion->at.x - FLAP_TOWER_REACH);
    motion->at.y = flap_course_tower(&rules->course, near)->centre;
    step(rules, true);
}

static int count_cues(const struct cues *cues, const char *name)
{
    int count = 0;
    for (int i = 0; i < cues->shot_count; i++)
        count += text_equal(cues->shots[i].name, name);
    return count;
}

TEST(nothing_moves_until_the_first_tap_which_flaps)
{
    struct flap_rules rules = start(1, FLAP_TAP_SETS);
    coast(&rules, 200);
    assert_int_equal(rules.birds[0].state, FLAP_READY);
    assert_int_equal(rules.scroll_ticks, 0);
    step(&rules, true);
    assert_int_equal(rules.birds[0].state, FLAP_FLYING);
    assert_float_equal(rules.birds[0].motion.speed, -320 + 800 / 60.0f, 0.01);
}

TEST(a_tap_rises_64_and_a_second_gains_800_and_scrolls_200)
{
    struct flap_rules rules = start(1, FLAP_TAP_SETS);
    step(&rules, true);
    coast(&rules, 23);
    assert_float_equal(rules.birds[0].motion.at.y, FLAP_START_HEIGHT - 64, 0.01);
    coast(&rules, 36);
    assert_float_equal(rules.birds[0].motion.speed, -320 + 800, 0.01);
    assert_float_equal(flap_rules_scroll(&rules), 200, 0.01);
}

TEST(a_tap_sets_the_speed_or_adds_to_it)
{
    for (enum flap_tap tap = FLAP_TAP_SETS; tap <= FLAP_TAP_ADDS; tap++) {
        struct flap_rules rules = start(1, tap);
        step(&rules, true);
        coast(&rules, 38);
        step(&rules, true);
        assert_float_equal(rules.birds[0].motion.speed - 800 / 60.0f,
                           tap == FLAP_TAP_ADDS ? 200 - 320 : -320, 0.01);
    }
}

TEST(the_ceiling_stops_the_bird_and_no_tower_can_be_flown_over)
{
    struct flap_rules rules = start(1, FLAP_TAP_ADDS);
    for (int tick = 0; tick < 100; tick++)
        step(&rules, true);
    assert_int_equal(rules.birds[0].state, FLAP_FLYING);
    assert_float_equal(rules.birds[0].motion.at.y, FLAP_BIRD_RADIUS, 0);
    assert_float_equal(rules.birds[0].motion.speed, 0, 0);
    for (int tick = 0; tick < 32; tick++)
        step(&rules, true);
    assert_int_equal(rules.birds[0].state, FLAP_FALLING);
}

TEST(after_a_tower_taps_do_nothing_and_the_world_stops)
{
    struct flap_rules rules = start(1, FLAP_TAP_SETS);
    while (rules.birds[0].state != FLAP_FALLING)
        step(&rules, true);
    const int stopped_at = rules.scroll_ticks;
    for (int tick = 0; tick < 70; tick++)
        step(&rules, true);
    assert_int_equal(rules.birds[0].state, FLAP_DOWN);
    assert_float_equal(rules.birds[0].motion.at.y, 420, 0);
    assert_int_equal(rules.scroll_ticks, stopped_at);
    assert_int_equal(rules.party.members[0].lives, 2);
}

TEST(the_ground_costs_a_life_and_the_bird_respawns_safe_at_the_next_gap)
{
    struct flap_rules rules = start(1, FLAP_TAP_SETS);
    while (rules.party.members[0].score < 3 || flap_rules_scroll(&rules) < 1000)
        glide(&rules);
    rules.birds[0].motion = (struct flap_motion){{1000, 419}, 300};
    step(&rules, false);
    assert_int_equal(rules.birds[0].state, FLAP_DOWN);
    coast(&rules, 90);
    assert_int_equal(rules.birds[0].state, FLAP_FLYING);
    assert_float_equal(rules.birds[0].motion.at.y, flap_course_tower(&rules.course, 3)->centre, 0);

    // Safe, it goes through towers, but they give it nothing.
    for (int tick = 1; tick < 120; tick++) {
        rules.birds[0].motion.at.y = FLAP_GROUND;
        step(&rules, true);
    }
    assert_int_equal(rules.birds[0].next_tower, 4);
    assert_int_equal(rules.party.members[0].lives, 2);
    assert_int_equal(rules.party.members[0].score, 3);
}

TEST(the_world_goes_on_while_any_bird_flies)
{
    struct flap_rules rules = start(4, FLAP_TAP_SETS);
    for (int tick = 0; tick < 2000; tick++)
        glide(&rules);
    assert_int_equal(rules.scroll_ticks, 2000);
    assert_int_equal(rules.party.members[3].life, LIFE_OUT);
    assert_int_equal(rules.party.members[0].lives, 3);
}

TEST(the_tilt_is_30_degrees_times_an_arctangent)
{
    assert_float_equal(flap_tilt(0), 0, 0);
    assert_float_equal(flap_tilt(200) / DEGREE, 23.562, 0.001);
    assert_float_equal(flap_tilt(-320) / DEGREE, -30.366, 0.001);
}

TEST(a_tap_beats_the_wings_twice_at_300_ms)
{
    for (int frame = 0; frame < 12; frame++)
        assert_int_equal("UMD"[flap_wing_after_tap((frame + 0.5f) * 0.075f)],
                         "UMDMUMDMMMMM"[frame]);
}

TEST(each_tower_is_a_point_every_fifth_chimes_and_night_falls)
{
    struct flap_rules rules = start(1, FLAP_TAP_SETS);
    struct flap_effects effects;
    flap_effects_init(&effects, &rules, 1);
    int points = 0, chimes = 0;
    while (rules.birds[0].next_tower < 50) {
        struct cues cues = {0};
        glide(&rules);
        flap_effects_tick(&effects, &rules, &cues);
        points += count_cues(&cues, "flap/point");
        chimes += count_cues(&cues, "flap/chime");
        assert_int_equal(chimes, rules.birds[0].next_tower / 5);
    }
    assert_int_equal(points + chimes, 50);
    assert_int_equal(rules.party.members[0].score, 50);
    assert_float_equal(effects.day, FLAP_NIGHT, 0);
}

TEST(a_hit_bursts_into_128_additive_particles_over_750_ms)
{
    struct flap_rules rules = start(1, FLAP_TAP_SETS);
    struct flap_effects effects;
    flap_effects_init(&effects, &rules, 1);
    int born = 0, ticks = 0;
    float life = 0;
    while (!party_has_respawned(&rules.party, 0)) {
        step(&rules, true);
        flap_effects_tick(&effects, &rules, &(struct cues){0});
        const int before = born;
        for (int i = 0; i < effects.bursts.count; i++) {
            const struct particle *particle = &effects.bursts.items[i];
            assert_true(particle->style->additive);
            born += particle->age == 0;
            life += particle->age == 0 ? particle->life : 0;
        }
        ticks += born > before;
    }
    assert_int_equal(born, 128);
    assert_int_equal(ticks, 45);
    assert_float_equal(life / 128, 0.7, 0.05);
}

RUN_TESTS(cmocka_unit_test(nothing_moves_until_the_first_tap_which_flaps),
          cmocka_unit_test(a_tap_rises_64_and_a_second_gains_800_and_scrolls_200),
          cmocka_unit_test(a_tap_sets_the_speed_or_adds_to_it),
          cmocka_unit_test(the_ceiling_stops_the_bird_and_no_tower_can_be_flown_over),
          cmocka_unit_test(after_a_tower_taps_do_nothing_and_the_world_stops),
          cmocka_unit_test(the_ground_costs_a_life_and_the_bird_respawns_safe_at_the_next_gap),
          cmocka_unit_test(the_world_goes_on_while_any_bird_flies),
          cmocka_unit_test(the_tilt_is_30_degrees_times_an_arctangent),
          cmocka_unit_test(a_tap_beats_the_wings_twice_at_300_ms),
          cmocka_unit_test(each_tower_is_a_point_every_fifth_chimes_and_night_falls),
          cmocka_unit_test(a_hit_bursts_into_128_additive_particles_over_750_ms))
