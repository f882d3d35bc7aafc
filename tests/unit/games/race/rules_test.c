#include "tests/unit/support/race_tracks.h"

static void hold(struct race *race, unsigned buttons, int ticks)
{
    struct game_input input = {0};
    pad_set(&input.players[0].pad, buttons, true);
    for (int i = 0; i < ticks; i++)
        race_tick(race, &input);
}

static void start(struct race *race, int level, enum control_style style)
{
    const struct game_setup setup = test_race_setup(level, style);
    race_init(race, &setup, test_track(level));
    hold(race, 0, RACE_COUNTDOWN_TICKS);
    assert_int_equal(race->phase, RACE_RUNNING);
}

static void put(struct race *race, int index, vec2 at, float angle, float speed)
{
    struct racer *racer = &race->racers[index];
    racer->rover.motion =
        (struct motion){.at = at, .angle = angle, .velocity = vec_polar(angle, speed)};
    body_place(racer->body, at, angle);
}

static const struct pickup *pickup_of(const struct race *race, enum power power)
{
    const struct pickup *pickup = race->track->pickups;
    while (pickup->power != power)
        pickup++;
    return pickup;
}

TEST(all_eight_finish_every_track_without_sticking_or_crossing_a_hull)
{
    for (int level = 0; level < TRACK_COUNT; level++) {
        const struct race_report report =
            test_watch_race(test_race_setup(level, level % STYLE_COUNT), level / 3, true);
        assert_true(report.longest_stuck_ticks <= 3 * TICKS_PER_SECOND);
    }
}

TEST(an_abandoned_race_is_over_in_15_seconds_and_scores_nothing)
{
    struct race race;
    start(&race, TRACK_MEADOW, STYLE_STICK);
    hold(&race, 0, 15 * TICKS_PER_SECOND - 1);
    assert_false(race_status(&race).over);
    hold(&race, 0, 1);
    assert_true(race_status(&race).over);
    assert_int_equal(race_status(&race).scores[0], 0);
    race_finish(&race);
}

TEST(a_race_ends_20_seconds_after_its_winner_and_then_shows_the_podium)
{
    struct race race;
    start(&race, TRACK_DOCK, STYLE_STICK);
    while (race.phase == RACE_RUNNING)
        hold(&race, BUTTON_B, 1);
    assert_int_equal(race.clock, race.racers[race.order[0]].finish_tick + 20 * TICKS_PER_SECOND);
    assert_int_equal(race.racers[0].place, RACERS);
    assert_int_equal(race_time(&race, 0), 0);
    hold(&race, 0, RACE_PODIUM_TICKS - 1);
    assert_false(race_status(&race).over);
    hold(&race, 0, 1);
    assert_true(race_status(&race).over);
    assert_int_equal(race_status(&race).medals[0], MEDAL_NONE);
    race_finish(&race);
}

TEST(the_score_comes_from_place_and_time)
{
    struct race race;
    start(&race, TRACK_MEADOW, STYLE_STICK);
    struct racer *racer = &race.racers[0];
    racer->has_driven = true;
    racer->finish_tick = 3600;
    racer->place = 3;
    const struct game_status third = race_status(&race);
    racer->place = 1;
    const struct game_status won = race_status(&race);
    racer->finish_tick -= 2 * TICKS_PER_SECOND;
    assert_int_equal(won.scores[0] - third.scores[0], 1000);
    assert_in_range(race_status(&race).scores[0] - won.scores[0], 99, 101);
    assert_int_equal(won.medals[0], MEDAL_GOLD);
    assert_int_equal(third.medals[0], MEDAL_SILVER);
    race_finish(&race);
}

TEST(places_follow_progress_and_the_podium_times_follow_places)
{
    struct race race;
    start(&race, TRACK_GROVE, STYLE_ONE_BUTTON);
    while (race.phase == RACE_RUNNING) {
        hold(&race, BUTTON_A, 1);
        for (int i = 1; i < RACERS && !race.racers[race.order[0]].finish_tick; i++)
            assert_true(
                progress_value(&race.racers[race.order[i - 1]].progress, &race.track->line) >=
                progress_value(&race.racers[race.order[i]].progress, &race.track->line));
    }
    assert_int_equal(race.racers[0].progress.laps, 3);
    for (int i = 1; i < RACERS; i++)
        assert_true(race_time(&race, race.order[i - 1]) <= race_time(&race, race.order[i]));
    race_finish(&race);
}

TEST(a_player_who_is_lost_respawns_within_3_seconds_and_gains_nothing)
{
    struct race race;
    start(&race, TRACK_MEADOW, STYLE_STICK);
    const struct racing_line *line = &race.track->line;
    const vec2 places[] = {vec(-900, -900), line_point(line, line->length / 2, 0)};
    hold(&race, 0, 2 * TICKS_PER_SECOND);
    for (int i = 0; i < COUNT_OF(places); i++) {
        const float before = progress_value(&race.racers[0].progress, line);
        put(&race, 0, places[i], TAU / 2, 0);
        int ticks = 0;
        do
            hold(&race, BUTTON_A, 1);
        while (vec_distance(race.racers[0].rover.motion.at,
                            line_point(line, before * line->length, 0)) > 1000 &&
               ++ticks < 1000);
        assert_true(ticks <= 3 * TICKS_PER_SECOND);
        assert_true(track_terrain(race.track, race.racers[0].rover.motion.at).road);
        assert_true(progress_value(&race.racers[0].progress, line) <= before);
    }
    race_finish(&race);
}

TEST(no_speed_takes_a_rover_through_the_smallest_hull)
{
    struct race race;
    start(&race, TRACK_GROVE, STYLE_STICK);
    const struct track *track = race.track;
    const struct collider *smallest = track->colliders;
    for (int i = 0; i < track->collider_count; i++)
        if (vec_length(track->colliders[i].hull.corners[0]) < vec_length(smallest->hull.corners[0]))
            smallest = &track->colliders[i];
    for (int lead = 100; lead < 120; lead++) {
        put(&race, 0, vec(smallest->at.x, smallest->at.y - lead), TAU / 4, 1.5f * ROVER_TOP_SPEED);
        race.racers[0].stuck_ticks = 0;
        hold(&race, BUTTON_A, 12);
        assert_true(race.racers[0].rover.motion.at.y < smallest->at.y);
    }
    race_finish(&race);
}

TEST(power_ups_act_at_once_and_oil_spins_all_but_its_owner_and_a_shield)
{
    struct race race;
    start(&race, TRACK_MEADOW, STYLE_STICK);
    for (enum power power = 0; power < POWER_COUNT; power++) {
        put(&race, 0, pickup_of(&race, power)->at, 0, 0);
        hold(&race, 0, 1);
    }
    assert_true(race.racers[0].rover.boost_ticks > 0);
    assert_true(race.racers[0].rover.shield_ticks > 0);
    hold(&race, 0, TICKS_PER_SECOND);
    assert_true(race.slicks[0].ticks_left > 0 && race.slicks[1].ticks_left > 0);

    const vec2 slick = race.slicks[0].at;
    put(&race, 0, race.track->starts[RACERS - 1], 0, 0);
    for (int rival = 1; rival <= 2; rival++) {
        race.slicks[0].ticks_left = RACE_SLICK_TICKS;
        race.racers[rival].rover.shield_ticks = rival == 1 ? 100 : 0;
        put(&race, rival, slick, 0, ROVER_TOP_SPEED);
        hold(&race, 0, 1);
        assert_int_equal(race.racers[rival].rover.spin_ticks > 0, rival == 2);
        hold(&race, 0, 20);
    }
    race_finish(&race);
}

TEST(with_one_button_letting_go_in_bends_earns_turbos_and_a_faster_lap)
{
    int turbos[2] = {0}, laps[2];
    for (int timed = 0; timed < 2; timed++) {
        struct race race;
        start(&race, TRACK_DUNES, STYLE_ONE_BUTTON);
        const struct racer *racer = &race.racers[0];
        hold(&race, 0, 4 * TICKS_PER_SECOND);
        while (racer->progress.laps < 1) {
            hold(&race, timed && racer->one_button.in_bend ? 0 : BUTTON_A, 1);
            for (int i = 0; i < race.event_count; i++)
                turbos[timed] +=
                    race.events[i].kind == RACE_EVENT_SKID_BOOST && race.events[i].racer == 0;
        }
        laps[timed] = racer->last_lap;
        race_finish(&race);
    }
    assert_true(turbos[0] == 0 && turbos[1] >= 2);
    assert_true(laps[1] < laps[0] - TICKS_PER_SECOND);
}

RUN_TESTS(cmocka_unit_test(all_eight_finish_every_track_without_sticking_or_crossing_a_hull),
          cmocka_unit_test(an_abandoned_race_is_over_in_15_seconds_and_scores_nothing),
          cmocka_unit_test(a_race_ends_20_seconds_after_its_winner_and_then_shows_the_podium),
          cmocka_unit_test(the_score_comes_from_place_and_time),
          cmocka_unit_test(places_follow_progress_and_the_podium_times_follow_places),
          cmocka_unit_test(a_player_who_is_lost_respawns_within_3_seconds_and_gains_nothing),
          cmocka_unit_test(no_speed_takes_a_rover_through_the_smallest_hull),
          cmocka_unit_test(power_ups_act_at_once_and_oil_spins_all_but_its_owner_and_a_shield),
          cmocka_unit_test(with_one_button_letting_go_in_bends_earns_turbos_and_a_faster_lap))
