#include <string.h>

#include "games/hop/rules/rules.h"
#include "tests/unit/support/bot_plays.h"
#include "tests/unit/support/test.h"

extern const struct game hop_game;

enum { RUN_TICKS = 90 * TICKS_PER_SECOND, TICKS_A_COURSE = 16, LONGEST_HOLD = 24 };

// A course as it arrived, for a search that knows nothing of how it was laid out.
struct hop_run {
    int x[RUN_TICKS];
    bool harmless[RUN_TICKS];
    bool tried[RUN_TICKS]; // standing, on that tick
    struct hop_course courses[RUN_TICKS / TICKS_A_COURSE + 1];
};

// Half the runs lose a life on the way, so that ground laid for a fast scroll arrives slowly.
static void record(struct hop_run *run, int seed)
{
    struct hop_rules rules = hop_rules_make(&(struct game_setup){
        .seed = seed, .players = 1, .difficulty = seed % DIFFICULTY_COUNT, .lives = 2});
    struct party_member *member = &rules.party.members[0];
    rules.party.started_at = 1;
    memset(run->tried, 0, sizeof run->tried);
    for (int tick = 0; tick < RUN_TICKS; tick++) {
        if (seed % 2 && tick == 4 * seed)
            party_lose_life(&rules.party, 0);
        run->x[tick] = rules.gophers[0].motion.x;
        run->harmless[tick] = member->lives == 1 && rules.party.tick - member->since < 120;
        if (tick % TICKS_A_COURSE == 0)
            run->courses[tick / TICKS_A_COURSE] = rules.course;
        member->safe_ticks = 2;
        hop_rules_tick(&rules, &(struct game_input){0});
    }
}

// Says whether a gopher that stands on that tick can reach the end, without even a flap.
static bool gets_through(struct hop_run *run, int start)
{
    if (run->tried[start])
        return false;
    run->tried[start] = true;
    const struct hop_motion standing =
        hop_motion_standing(&run->courses[start / TICKS_A_COURSE], run->x[start]);
    for (int hold = 0; hold <= LONGEST_HOLD; hold++) {
        struct hop_motion motion = standing;
        for (int tick = start + 1;; tick++) {
            if (tick == RUN_TICKS)
                return true;
            const bool held = tick - start <= hold;
            const unsigned events =
                hop_motion_tick(&motion, &run->courses[tick / TICKS_A_COURSE], run->x[tick],
                                (struct hop_button){held && tick == start + 1, held});
            if (events & HOP_EVENTS_DEADLY && !run->harmless[tick])
                break;
            if (motion.in_air)
                continue;
            if (gets_through(run, tick))
                return true;
            break;
        }
    }
    return false;
}

TEST(on_1000_seeds_every_stretch_can_be_passed)
{
    static struct hop_run run;
    for (int seed = 1; seed <= 1000; seed++) {
        record(&run, seed);
        if (!gets_through(&run, 0))
            fail_msg("seed %d cannot be passed", seed);
    }
}

TEST(the_search_finds_no_way_past_a_saw_that_is_too_low)
{
    static struct hop_run run;
    record(&run, 2);
    for (int i = 0; i < 40; i++)
        run.courses[i].columns[40].saw = HOP_GOPHER_SIZE;
    assert_false(gets_through(&run, 0));
}

TEST(the_novices_medians_hold_and_the_expert_ends)
{
    static const int SECONDS[DIFFICULTY_COUNT][2] = {{95, 130}, {60, 90}, {40, 65}};
    for (int i = 0; i < DIFFICULTY_COUNT; i++) {
        const struct game_setup setup = {.players = 1, .difficulty = i, .lives = 3};
        const struct bot_plays novice = test_bot_plays(&hop_game, setup, SKILL_NOVICE, 101);
        const struct bot_plays expert = test_bot_plays(&hop_game, setup, SKILL_EXPERT, 101);
        print_message("difficulty %d: novice %d s and %d points, expert %d s and %d points\n", i,
                      novice.median_seconds, novice.median_score, expert.median_seconds,
                      expert.median_score);
        assert_in_range(novice.median_seconds, SECONDS[i][0], SECONDS[i][1]);
        assert_true(expert.least_score > 500 && expert.longest_seconds < 150);
    }
}

RUN_TESTS(cmocka_unit_test(on_1000_seeds_every_stretch_can_be_passed),
          cmocka_unit_test(the_search_finds_no_way_past_a_saw_that_is_too_low),
          cmocka_unit_test(the_novices_medians_hold_and_the_expert_ends))
