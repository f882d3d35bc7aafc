#include "tests/unit/support/race_tracks.h"

#include "games/kit/level_set.h"

enum {
    SETTLING_TICKS = 3 * TICKS_PER_SECOND,
    OPENING_TICKS = 15 * TICKS_PER_SECOND,
    LONGEST_TICKS = 120 * TICKS_PER_SECOND
};

const struct theme *test_race_theme(void)
{
    static struct theme *theme;
    if (!theme)
        theme = theme_create(test_share(), "", &(struct problems){0});
    return theme;
}

const void *test_race_levels(void)
{
    static void *levels;
    if (!levels)
        levels = race_game.levels->load(test_race_theme(), &(struct problems){0});
    assert_int_equal(level_set_count(levels), TRACK_COUNT);
    return levels;
}

const struct track *test_track(int level)
{
    return level_set_level(test_race_levels(), level);
}

struct game_setup test_race_setup(int level, enum control_style style)
{
    return (struct game_setup){
        .seed = 1,
        .players = 1,
        .styles = {style, style},
        .difficulty = DIFFICULTY_NORMAL,
        .level = level,
    };
}

// A rival is stuck for as long as it has not gone a rover's length from where it was.
struct race_monitor {
    struct physics *scenery;
    vec2 anchors[RACERS];
    int anchor_ticks[RACERS];
    int leader;
};

static void watch_tick(struct race_monitor *watch, const struct race *race,
                       struct race_report *report)
{
    for (int i = 0; i < RACERS; i++) {
        const struct racer *racer = &race->racers[i];
        const vec2 at = racer->rover.motion.at;
        struct sweep_hit hit;
        if (watch->scenery)
            assert_false(physics_sweep(watch->scenery, racer->before.at, at, 1, &hit));
        if (i > 0)
            report->longest_stuck_ticks =
                MAX(report->longest_stuck_ticks, race->clock - watch->anchor_ticks[i]);
        if (vec_distance(at, watch->anchors[i]) > ROVER_LENGTH) {
            watch->anchors[i] = at;
            watch->anchor_ticks[i] = race->clock;
        }
    }
    for (int i = 0; i < race->event_count && race->clock <= OPENING_TICKS; i++)
        report->opening_bumps += race->events[i].kind == RACE_EVENT_BUMP;
    report->lead_changes += race->clock > SETTLING_TICKS && race->order[0] != watch->leader;
    watch->leader = race->order[0];
}

struct race_report test_watch_race(struct game_setup setup, enum skill skill, bool to_the_last)
{
    struct race race;
    struct race_bot bot;
    struct race_report report = {0};
    race_init(&race, &setup, test_track(setup.level));
    race_bot_init(&bot, skill, setup.seed);
    struct race_monitor watch = {
        .scenery = to_the_last
                       ? track_create_physics(race.track, (struct physics_options){.cell = 0})
                       : NULL};
    for (; !race_status(&race).over; report.ticks++) {
        assert_true(report.ticks < LONGEST_TICKS);
        if (to_the_last && !race.racers[race.order[RACERS - 1]].finish_tick)
            race.closing_tick = LONGEST_TICKS;
        race_tick(&race, &(struct game_input){.players[0].pad = race_bot_play(&bot, &race, 0)});
        if (race.phase == RACE_RUNNING)
            watch_tick(&watch, &race, &report);
    }
    for (int i = 0; i < (to_the_last ? RACERS : 1); i++)
        assert_true(race.racers[i].finish_tick > 0);
    report.place = race.racers[0].place;
    physics_destroy(watch.scenery);
    race_finish(&race);
    return report;
}
