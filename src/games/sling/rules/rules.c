#include "games/sling/rules/rules.h"

#include "base/hash.h"

enum {
    // So that a tap meant for the last bird, or for the level picker, does not fire this one.
    RELOAD_TICKS = TICKS_FROM_MS(200),
    SETTLE_WON_TICKS = TICKS_FROM_MS(1200),
    SETTLE_LOST_TICKS = 3 * TICKS_PER_SECOND,
};

static const int EXTRA_BIRDS[DIFFICULTY_COUNT] = {1, 0, -1};

static void enter(struct sling_rules *rules, enum sling_phase phase)
{
    rules->phase = phase;
    rules->phase_ticks = 0;
    if (phase == PHASE_AIM)
        sling_aiming_reload(&rules->aimings[rules->turn]);
}

static void pass_turn(struct sling_rules *rules)
{
    do
        rules->turn = (rules->turn + 1) % rules->setup.players;
    while (rules->out >> rules->turn & 1);
}

int sling_rules_bird_count(const struct sling_rules *rules)
{
    if (rules->setup.short_form)
        return SLING_SHORT_BIRDS;
    // Three or four players have at least a bird each.
    const int least = MAX(rules->level->par, rules->setup.players > 2 ? rules->setup.players : 0);
    return MAX(rules->level->bird_count + EXTRA_BIRDS[rules->setup.difficulty], least);
}

static void begin_level(struct sling_rules *rules, int index)
{
    rules->level_index = wrap(index, level_set_count(rules->levels));
    rules->level = level_set_level_as(rules->levels, rules->level_index, &rules->setup);
    sling_sim_finish(&rules->sim);
    sling_sim_init(&rules->sim, rules->level);
    rules->level_ticks = rules->birds_used = 0;
    rules->birds_left = sling_rules_bird_count(rules);
    enter(rules, PHASE_AIM);
}

static int within_limit(const struct game_setup *setup, int tick)
{
    return setup->time_limit ? MIN(tick, setup->time_limit * TICKS_PER_SECOND) : tick;
}

void sling_rules_init(struct sling_rules *rules, const struct game_setup *setup, const void *levels)
{
    assert(setup->players >= 1 && setup->players <= SLING_PLAYERS_MAX);
    *rules = (struct sling_rules){
        .setup = *setup, .levels = levels, .last_tick = within_limit(setup, SLING_PLAY_TICKS)};
    for (int i = 0; i < setup->players; i++)
        rules->aimings[i] = sling_aiming_make(setup->styles[i], setup->difficulty, setup->trig);
    begin_level(rules, setup->level);
}

void sling_rules_finish(struct sling_rules *rules)
{
    sling_sim_finish(&rules->sim);
}

enum sling_bird sling_rules_bird(const struct sling_rules *rules, int place)
{
    return rules->level->birds[MIN(rules->birds_used + place, rules->level->bird_count - 1)];
}

static void aim(struct sling_rules *rules, const struct player_input *input)
{
    struct sling_aiming *aiming = &rules->aimings[rules->turn];
    struct player_input allowed = *input;
    if (rules->phase_ticks <= RELOAD_TICKS)
        allowed.pad.pressed &= ~BUTTONS_PUSH;
    rules->begun |= input->pad.pressed != 0;
    rules->idle_ticks = input->pad.pressed || input->pad.released ? 0 : rules->idle_ticks + 1;

    if (rules->sim.robots == 0) {
        enter(rules, PHASE_SETTLE);
    } else if (sling_aiming_tick(aiming, &allowed)) {
        sling_sim_launch(&rules->sim, sling_rules_bird(rules, 0), aiming->aim);
        rules->last_aim = aiming->aim;
        rules->shooter = rules->turn;
        rules->birds_used++;
        rules->birds_left--;
        enter(rules, PHASE_FLIGHT);
    } else if (rules->idle_ticks >=
               (rules->setup.short_form ? SLING_TURN_TICKS : SLING_ABANDONED_TICKS)) {
        enter(rules, PHASE_OVER);
    } else if (rules->setup.players > 1 && !input->pad.held && rules->idle_ticks > 0 &&
               rules->idle_ticks % SLING_TURN_TICKS == 0) {
        pass_turn(rules);
        enter(rules, PHASE_AIM);
    }
}

static bool shot_is_over(const struct sling_rules *rules)
{
    const struct sling_sim *sim = &rules->sim;
    if (sim->fuse_ticks > 0)
        return false;
    const bool bomb_is_spent = sim->bird == BIRD_BOMB && !sim->entities[ENTITY_BIRD].body;
    return bomb_is_spent || sim->robots == 0 || sling_sim_is_at_rest(sim) ||
           rules->phase_ticks >= SLING_SHOT_TICKS_MAX;
}

static void fly(struct sling_rules *rules, const struct player_input *input)
{
    if (input->pad.pressed & (BUTTONS_PUSH | BUTTON_POINTER))
        sling_sim_dash(&rules->sim);
    if (!shot_is_over(rules))
        return;
    pass_turn(rules);
    if (rules->sim.robots > 0)
        sling_sim_retire_bird(&rules->sim);
    enter(rules, rules->sim.robots > 0 && rules->birds_left > 0 ? PHASE_AIM : PHASE_SETTLE);
}

static void win(struct sling_rules *rules)
{
    rules->stars = sling_level_stars(rules->level, rules->birds_used);
    rules->bonus = 0;
    sling_sim_retire_bird(&rules->sim);
    enter(rules, PHASE_WON);

    int slot = 0;
    while (slot < rules->win_count && rules->wins[slot].level != rules->level_index)
        slot++;
    if (slot == RECORDS_PER_PLAY)
        return;
    rules->win_count = MAX(rules->win_count, slot + 1);
    rules->wins[slot].level = rules->level_index;
    rules->wins[slot].stars = MAX(rules->wins[slot].stars, rules->stars);
}

static void settle(struct sling_rules *rules)
{
    const bool won = rules->sim.robots == 0;
    const int patience = won ? SETTLE_WON_TICKS : SETTLE_LOST_TICKS;
    if (rules->phase_ticks < patience && !sling_sim_is_at_rest(&rules->sim))
        return;
    if (won)
        win(rules);
    else
        enter(rules, PHASE_LOST);
}

static void award_bird_bonus(struct sling_rules *rules)
{
    rules->birds_left--;
    rules->scores[rules->shooter] += SLING_BIRD_BONUS;
    rules->bonus += SLING_BIRD_BONUS;
    rules->bonus_awarded = true;
}

static void celebrate(struct sling_rules *rules)
{
    if (rules->birds_left > 0 && rules->phase_ticks % SLING_BONUS_EVERY_TICKS == 0)
        award_bird_bonus(rules);
    if (rules->phase_ticks >= SLING_WON_TICKS && rules->setup.short_form)
        enter(rules, PHASE_OVER);
    else if (rules->phase_ticks >= SLING_WON_TICKS)
        begin_level(rules, level_set_next(rules->levels, rules->level_index, &rules->setup));
}

// A level that was won in time pays in full.
static void run_out_of_time(struct sling_rules *rules)
{
    if (rules->sim.robots == 0 && rules->phase != PHASE_WON)
        win(rules);
    while (rules->sim.robots == 0 && rules->birds_left > 0)
        award_bird_bonus(rules);
    enter(rules, PHASE_OVER);
}

void sling_rules_tick(struct sling_rules *rules, const struct game_input *input)
{
    rules->level_ticks++;
    rules->phase_ticks++;
    rules->bonus_awarded = false;
    sling_sim_tick(&rules->sim);
    if (rules->phase == PHASE_OVER)
        return;
    rules->ticks++;
    rules->scores[rules->shooter] += rules->sim.points;

    if (rules->phase == PHASE_AIM)
        aim(rules, &input->players[rules->turn]);
    else if (rules->phase == PHASE_FLIGHT)
        fly(rules, &input->players[rules->turn]);
    else if (rules->phase == PHASE_SETTLE)
        settle(rules);
    else if (rules->phase == PHASE_WON)
        celebrate(rules);
    else if (rules->sim.robots == 0) // the last robot fell after the level was lost
        win(rules);
    else if (rules->phase_ticks >= SLING_LOST_TICKS)
        enter(rules, PHASE_OVER);

    if (rules->ticks >= rules->last_tick)
        run_out_of_time(rules);
}

void sling_rules_continue(struct sling_rules *rules, unsigned players)
{
    rules->out = ~players;
    if (rules->out >> rules->turn & 1)
        pass_turn(rules);
    rules->shooter = rules->turn;
    rules->idle_ticks = 0;
    rules->last_tick =
        MAX(rules->last_tick, within_limit(&rules->setup, rules->ticks + SLING_CONTINUE_TICKS));
    if (rules->sim.robots == 0) {
        begin_level(rules, level_set_next(rules->levels, rules->level_index, &rules->setup));
        return;
    }
    sling_sim_retire_bird(&rules->sim);
    rules->birds_left = sling_rules_bird_count(rules);
    enter(rules, PHASE_AIM);
}

struct game_status sling_rules_status(const struct sling_rules *rules)
{
    struct game_status status = {.over = rules->phase == PHASE_OVER};
    for (int i = 0; i < rules->setup.players; i++) {
        status.scores[i] = rules->scores[i];
        status.medals[i] = medal_for(rules->scores[i], SLING_SILVER_SCORE, SLING_GOLD_SCORE);
    }
    return status;
}

uint64_t sling_rules_hash(const struct sling_rules *rules)
{
    const int counts[] = {rules->level_index, rules->phase,      rules->ticks,
                          rules->phase_ticks, rules->idle_ticks, rules->birds_used,
                          rules->birds_left,  rules->turn,       rules->shooter};
    uint64_t hash = sling_sim_hash(&rules->sim, 0);
    for (int i = 0; i < COUNT_OF(counts); i++)
        hash = hash_add(hash, counts[i]);
    for (int i = 0; i < rules->setup.players; i++) {
        const struct sling_aiming *aiming = &rules->aimings[i];
        const int parts[] = {rules->scores[i],      aiming->mode,         aiming->ticks,
                             aiming->aim.angle,     aiming->aim.power,    aiming->anchored,
                             (int)aiming->anchor.x, (int)aiming->anchor.y};
        for (int j = 0; j < COUNT_OF(parts); j++)
            hash = hash_add(hash, parts[j]);
    }
    return hash;
}
