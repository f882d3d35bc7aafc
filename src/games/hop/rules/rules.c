#include "games/hop/rules/rules.h"

#include <stdlib.h>

#include "base/hash.h"

enum {
    GENERATED_AHEAD = 42 * HOP_TILE, // more than the widest screen shows
    LONGEST_STRETCH = 24 * HOP_TILE,
    CRYSTAL_REACH = 22, // from a gopher's centre
    DEATH_GRAVITY = 3,  // enough to leave the screen before the respawn
    BRAKING_PERCENT = 8,
};

int hop_rules_x_after(const struct hop_rules *rules, int player, int ticks)
{
    const int gained = HOP_SPEED_GAIN * ticks * (ticks - 1) / 2;
    const int64_t scroll = rules->scroll + (int64_t)rules->speed * ticks + gained;
    return (int)(scroll / HOP_THOUSANDTHS) - player * HOP_GOPHERS_APART;
}

static void generate_ahead(struct hop_rules *rules)
{
    const float speed = (float)MAX(rules->speed, HOP_START_SPEED) / HOP_THOUSANDTHS;
    const float gain = (float)HOP_SPEED_GAIN / HOP_THOUSANDTHS;
    const int x = hop_rules_x_after(rules, 0, 0);
    while (rules->course.count * HOP_TILE < x + GENERATED_AHEAD) {
        const int distance = MAX(rules->course.count * HOP_TILE - x, 0) + LONGEST_STRETCH / 2;
        hop_generator_extend(&rules->generator, &rules->course,
                             sqrtf(speed * speed + 2 * gain * distance));
    }
}

static void stand(struct hop_rules *rules, int player)
{
    rules->gophers[player].motion =
        hop_motion_standing(&rules->course, hop_rules_x_after(rules, player, 0));
}

struct hop_rules hop_rules_make(const struct game_setup *setup)
{
    struct hop_rules rules = {
        .party = party_make(setup),
        .generator = hop_generator_make(setup->difficulty, setup->seed),
        .scroll = HOP_START_X * HOP_THOUSANDTHS,
        .speed = HOP_START_SPEED,
    };
    generate_ahead(&rules);
    for (int i = 0; i < setup->players; i++)
        stand(&rules, i);
    return rules;
}

// The course ahead was generated for a faster scroll, so its saws are raised to keep it fair.
static void restart_scroll(struct hop_rules *rules)
{
    rules->speed = HOP_START_SPEED;
    rules->restarted_at = rules->party.tick;
    rules->retracted_columns = rules->course.count;
    for (int i = 0; i < HOP_COLUMNS_KEPT; i++)
        if (rules->course.columns[i].saw)
            rules->course.columns[i].saw += HOP_SAW_RETRACTION;
}

static void take_crystals(struct hop_rules *rules, int player, int from_x)
{
    struct hop_gopher *gopher = &rules->gophers[player];
    const int half = HOP_GOPHER_SIZE / 2, reach = CRYSTAL_REACH - HOP_TILE / 2;
    const int centre = gopher->motion.height / HOP_TENTHS + half;
    const int last = (gopher->motion.x + half + reach) / HOP_TILE;
    for (int i = (from_x + half - reach) / HOP_TILE; i <= last; i++) {
        struct hop_column *column = &rules->course.columns[hop_course_slot(&rules->course, i)];
        if (!column->crystal || column->taken & 1 << player ||
            abs(column->crystal - centre) > CRYSTAL_REACH)
            continue;
        column->taken |= 1 << player;
        gopher->events |= HOP_EVENT_CRYSTAL;
        gopher->crystal_column = i;
        party_score(&rules->party, player, HOP_CRYSTAL_POINTS);
    }
}

// Returns the tiles that count for a player who is at `x`: those from where they started or, so
// that all have as many before the short form's finish line, those from where the first did.
static int tiles_run(const struct hop_rules *rules, int player, int x)
{
    return (rules->party.short_form ? CLAMP(x, HOP_START_X, HOP_FINISH_X)
                                    : x + player * HOP_GOPHERS_APART) /
           HOP_TILE;
}

static void run(struct hop_rules *rules, int player, struct pad pad)
{
    struct hop_gopher *gopher = &rules->gophers[player];
    const struct hop_motion before = gopher->motion;
    const struct hop_button button = {pad.pressed & PARTY_BUTTONS, pad.held & PARTY_BUTTONS};
    gopher->events = hop_motion_tick(&gopher->motion, &rules->course,
                                     hop_rules_x_after(rules, player, 0), button);
    if (party_is_safe(&rules->party, player))
        gopher->events &= ~HOP_EVENTS_DEADLY;
    if (gopher->events & HOP_EVENTS_DEADLY) {
        gopher->events &= HOP_EVENTS_DEADLY;
        gopher->motion = before;
        gopher->motion.rise = HOP_DEATH_SPEED;
        party_lose_life(&rules->party, player);
        return;
    }
    if (rules->party.members[player].finished_at)
        return;
    party_score(&rules->party, player,
                tiles_run(rules, player, gopher->motion.x) - tiles_run(rules, player, before.x));
    take_crystals(rules, player, before.x);
    if (rules->party.short_form && gopher->motion.x >= HOP_FINISH_X)
        party_finish(&rules->party, player);
}

static void fall(struct hop_rules *rules, int player)
{
    struct hop_gopher *gopher = &rules->gophers[player];
    gopher->events = 0;
    if (rules->party.members[player].life == LIFE_OUT)
        return;
    gopher->motion.x = hop_rules_x_after(rules, player, 0);
    gopher->motion.height += gopher->motion.rise;
    gopher->motion.rise -= DEATH_GRAVITY;
}

void hop_rules_tick(struct hop_rules *rules, const struct game_input *input)
{
    struct party *party = &rules->party;
    const bool stopping = !party_is_moving(party);
    party_tick(party, input);
    if (!party->started_at)
        return;
    for (int i = 0; i < party->players; i++)
        if (party_has_respawned(party, i))
            stand(rules, i);

    const bool running = party_is_moving(party);
    if (running && stopping)
        restart_scroll(rules);
    rules->scroll += rules->speed;
    rules->speed =
        running ? rules->speed + HOP_SPEED_GAIN : rules->speed * (100 - BRAKING_PERCENT) / 100;
    generate_ahead(rules);

    for (int i = 0; i < party->players; i++) {
        if (party_is_alive(party, i))
            run(rules, i, input->players[i].pad);
        else
            fall(rules, i);
    }
}

uint64_t hop_rules_hash(const struct hop_rules *rules)
{
    uint64_t hash = hash_add(party_hash(&rules->party), rules->generator.difficulty);
    hash = hash_add(hash_add(hash, rules->generator.rng.state), rules->course.count);
    hash = hash_add(hash_add(hash, rules->scroll), rules->speed);
    for (int i = 0; i < rules->party.players; i++) {
        const struct hop_motion *motion = &rules->gophers[i].motion;
        hash = hash_add(hash_add(hash, motion->height), motion->rise);
        hash = hash_add(hash_add(hash, motion->in_air), motion->flapped);
    }
    return hash;
}
