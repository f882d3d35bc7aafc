// Plays Sling through a player's input, in any control style. The expert makes the shots of one of
// a level's solutions. Past those, and always for the novice, it lobs at the nearest robot. Neither
// simulates the fort, so a tick's thought is at most a few hundred multiplications.
#pragma once

#include "games/kit/reflexes.h"
#include "games/sling/rules/rules.h"

struct sling_bot {
    struct reflexes reflexes;
    struct rng rng;
    struct player_input input;
    struct sling_shot shot;
    bool planned;
    int think_ticks; // before it looks for a shot
    int hand_ticks;  // since it found one
};

void sling_bot_init(struct sling_bot *bot, enum skill skill, uint64_t seed);

struct player_input sling_bot_play(struct sling_bot *bot, const struct sling_rules *rules,
                                   int player);

// Returns the power that takes a bird at that angle nearest to a point.
int sling_bot_power_for(int angle, vec2 target);
