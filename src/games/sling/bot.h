// Sling's bot, which works the controls in any style. The expert replays a solution stored in the
// level's map. After its last shot, and always for the novice, the bot lobs at the nearest robot.
// It never simulates the fort, so a tick costs at most a few hundred multiplications.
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
