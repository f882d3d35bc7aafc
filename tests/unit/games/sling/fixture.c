#include "tests/unit/games/sling/fixture.h"

const void *our_levels(void)
{
    static void *levels;
    if (!levels) {
        struct problems problems = {0};
        struct theme *theme = theme_create(test_share(), "", &problems);
        levels = sling_game.levels->load(theme, &problems);
        assert_int_equal(problems.count, 0);
    }
    return levels;
}

struct game_setup one_player(int level, enum control_style style)
{
    return (struct game_setup){
        .players = 1, .styles = {style, style}, .difficulty = DIFFICULTY_NORMAL, .level = level};
}

void tick_with(struct sling_rules *rules, struct player_input input)
{
    struct game_input all = {0};
    all.players[rules->turn] = input;
    sling_rules_tick(rules, &all);
}

void wait_ticks(struct sling_rules *rules, int ticks)
{
    while (ticks-- > 0)
        tick_with(rules, (struct player_input){0});
}

int wait_out(struct sling_rules *rules, enum sling_phase phase)
{
    int ticks = 0;
    for (; rules->phase == phase; ticks++)
        wait_ticks(rules, 1);
    return ticks;
}

struct player_input finger_for(struct sling_aim aim, bool down)
{
    const vec2 at = vec_scale(sling_aim_direction(aim), -aim.power * SLING_FULL_DRAG / 100.0f);
    struct player_input input = {
        .pad.held = BUTTON_POINTER, .x = (int16_t)lrintf(at.x), .y = (int16_t)lrintf(at.y)};
    pad_set(&input.pad, BUTTON_POINTER, down);
    return input;
}

void shoot(struct sling_rules *rules, struct sling_aim aim)
{
    tick_with(rules, finger_for((struct sling_aim){0}, true));
    tick_with(rules, finger_for(aim, false));
}

void let_expert_play(struct sling_rules *rules, uint64_t seed)
{
    struct sling_bot bot;
    sling_bot_init(&bot, SKILL_EXPERT, seed);
    while (rules->phase < PHASE_WON)
        tick_with(rules, sling_bot_play(&bot, rules, rules->turn));
}
