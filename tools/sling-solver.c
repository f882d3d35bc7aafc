// Looks for shots that win Sling's levels, to go in each map's "solution" property:
//
//     sling-solver SHARE THEME [LEVEL...]
//
// For each bird in turn it tries random shots at the fort and keeps the one that does the most.
// Where a map's solution wins already, it looks for an "other-solution" that opens differently.
#include <stdio.h>
#include <stdlib.h>

#include "base/text.h"
#include "games/sling/bot.h"

enum { TRIES = 160, OTHER_ANGLE_APART = 12 };

struct solver_result {
    int robots, points;
    bool settled; // so the next shot does not depend on when it is made
};

// Plays a level's solution as the expert would, and stops before it would improvise.
static struct solver_result simulate(const void *levels, int index, const struct sling_level *level)
{
    struct sling_rules rules;
    struct sling_bot bot;
    const struct game_setup setup = {
        .players = 1, .styles = {STYLE_TOUCH}, .difficulty = DIFFICULTY_NORMAL, .level = index};
    sling_rules_init(&rules, &setup, levels);
    rules.level = level;
    sling_bot_init(&bot, SKILL_EXPERT, 0);
    while (rules.phase < PHASE_WON && !(bot.planned && rules.phase == PHASE_AIM &&
                                        rules.birds_used == level->solutions[0].count))
        sling_rules_tick(&rules, &(struct game_input){{sling_bot_play(&bot, &rules, 0)}});
    const struct solver_result result = {rules.sim.robots, rules.scores[0],
                                         rules.phase == PHASE_WON ||
                                             sling_sim_is_asleep(&rules.sim)};
    sling_rules_finish(&rules);
    return result;
}

static struct sling_shot random_shot(struct rng *rng, const struct sling_level *level)
{
    const vec2 target = level->placements[rng_int(rng, 0, level->placement_count - 1)].at;
    struct sling_shot shot = {.aim.angle = rng_int(rng, 5, 68)};
    shot.aim.power = sling_bot_power_for(shot.aim.angle, target);
    if (level->birds[level->solutions[0].count - 1] == BIRD_DASHER) {
        const float ticks = target.x / sling_aim_velocity(shot.aim).x * TICKS_PER_SECOND;
        shot.dash_tick = (int)(ticks * rng_float(rng, 0.45f, 0.85f));
    }
    return shot;
}

// Adds the best shot that it finds to the solution, and says whether that wins.
static bool add_shot(const void *levels, int index, struct sling_level *level, struct rng *rng,
                     const struct sling_shot *unlike)
{
    struct sling_solution *solution = &level->solutions[0];
    struct sling_shot *shot = &solution->shots[solution->count++], best_shot = {0};
    struct solver_result best = {.robots = SLING_PIECES_MAX + 1};
    int wins = 0;
    for (int i = 0; i < TRIES; i++) {
        do
            *shot = random_shot(rng, level);
        while (unlike && abs(shot->aim.angle - unlike->aim.angle) < OTHER_ANGLE_APART);
        const struct solver_result result = simulate(levels, index, level);
        wins += result.robots == 0;
        if (result.settled && (result.robots < best.robots ||
                               (result.robots == best.robots && result.points > best.points))) {
            best = result;
            best_shot = *shot;
        }
    }
    *shot = best_shot;
    fprintf(stderr, "  bird %d: %d of %d shots win; the best leaves %d\n", solution->count, wins,
            TRIES, best.robots);
    return best.robots == 0;
}

static bool solve(const void *levels, int index)
{
    struct sling_level level = *(const struct sling_level *)level_set_level(levels, index);
    struct rng rng = rng_seeded(0, 0);
    struct sling_solution *solution = &level.solutions[0];
    const struct sling_shot opening = solution->shots[0];
    const bool other = simulate(levels, index, &level).robots == 0;
    bool won = false;
    for (solution->count = 0; !won && solution->count < level.bird_count;)
        won = add_shot(levels, index, &level, &rng, other && !solution->count ? &opening : NULL);

    printf("%s, %s:", level_set_info(levels, index).name, sling_solution_property(other));
    for (int i = 0; i < solution->count; i++) {
        const struct sling_shot *shot = &solution->shots[i];
        printf("%s %d %d", i ? "," : "", shot->aim.angle, shot->aim.power);
        if (shot->dash_tick > 0)
            printf(" %d", shot->dash_tick);
    }
    puts(won ? "" : " (does not win)");
    fflush(stdout);
    return won;
}

int main(int argc, char **argv)
{
    struct problems problems = {0};
    struct theme *theme = argc >= 3 ? theme_create(argv[1], argv[2], &problems) : NULL;
    if (!theme) {
        fputs("usage: sling-solver SHARE THEME [LEVEL...]\n", stderr);
        return 2;
    }
    void *levels = level_set_load(&sling_level_builder, theme, &problems);
    int tried = 0, won = 0;
    for (int index = 0; index < level_set_count(levels); index++) {
        bool wanted = argc == 3;
        for (int i = 3; i < argc; i++)
            wanted |= text_equal(argv[i], level_set_info(levels, index).name);
        tried += wanted;
        won += wanted && solve(levels, index);
    }
    if (tried < argc - 3)
        fputs("sling-solver: no such level; name it as its file, without .tmj\n", stderr);
    level_set_unload(levels);
    theme_destroy(theme);
    return won == tried && tried >= argc - 3 ? 0 : 1;
}
