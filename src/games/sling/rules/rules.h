// Sling's rules: birds, turns, the clock, stars and moving on to the next level. The physics of the
// current level is in `sim`. Nothing is random.
#pragma once

#include "games/sling/rules/sim.h"

enum {
    SLING_PLAYERS_MAX = 4,
    SLING_SHORT_BIRDS = 2, // the short form is one fort, with this many
    SLING_PLAY_TICKS = 180 * TICKS_PER_SECOND,
    SLING_CONTINUE_TICKS = 90 * TICKS_PER_SECOND,  // the least on the clock after a continue
    SLING_TURN_TICKS = 15 * TICKS_PER_SECOND,      // idle this long, a player loses the turn
    SLING_ABANDONED_TICKS = 40 * TICKS_PER_SECOND, // idle this long, the game ends
    SLING_WON_TICKS = TICKS_FROM_MS(2800),
    SLING_LOST_TICKS = TICKS_FROM_MS(1800),
    SLING_BONUS_EVERY_TICKS = TICKS_FROM_MS(350),
    SLING_BIRD_BONUS = 1000,
    SLING_SILVER_SCORE = 12000,
    SLING_GOLD_SCORE = 35000,
};

enum sling_phase {
    PHASE_AIM,
    PHASE_FLIGHT,
    PHASE_SETTLE, // no robots or no birds are left, but things are still falling
    PHASE_WON,    // the unused birds are counted
    PHASE_LOST,
    PHASE_OVER,
};

struct sling_win {
    int level, stars;
};

struct sling_rules {
    struct game_setup setup;
    const void *levels;
    const struct sling_level *level;
    int level_index;
    struct sling_sim sim;

    enum sling_phase phase;
    int ticks, level_ticks, phase_ticks; // since each began
    int last_tick;                       // when the clock runs out
    unsigned out;                        // the players who did not continue, as bits
    int idle_ticks;                      // of aiming, since the last input
    bool begun;                          // a player has pressed something
    int birds_used, birds_left;          // the one in the sling is among those left
    int turn;                            // who is aiming, or whose bird is flying
    int shooter;                         // who gets the points
    struct sling_aiming aimings[SLING_PLAYERS_MAX];
    struct sling_aim last_aim;
    int scores[SLING_PLAYERS_MAX];
    int stars, bonus; // of the level just won
    struct sling_win wins[RECORDS_PER_PLAY];
    int win_count;
    bool bonus_awarded; // in this tick
};

// The levels are a map set built by `sling_level_builder`.
void sling_rules_init(struct sling_rules *rules, const struct game_setup *setup,
                      const void *levels);
void sling_rules_finish(struct sling_rules *rules);

void sling_rules_tick(struct sling_rules *rules, const struct game_input *input);

// Goes on with a new set of birds at the level as it stands, or with the next if it was won.
void sling_rules_continue(struct sling_rules *rules, unsigned players);

// Returns how many birds this level began with.
int sling_rules_bird_count(const struct sling_rules *rules);

// Returns the bird that is that many places back in the queue: 0 is the next to fly.
enum sling_bird sling_rules_bird(const struct sling_rules *rules, int place);

struct game_status sling_rules_status(const struct sling_rules *rules);
uint64_t sling_rules_hash(const struct sling_rules *rules);
