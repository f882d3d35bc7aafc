// Chooses each tick's sounds from what the rules did in it.
#pragma once

#include "games/sling/rules/rules.h"

enum {
    SLING_STAR_EVERY_TICKS = TICKS_FROM_MS(380),
    SLING_HURRY_TICKS = 10 * TICKS_PER_SECOND, // left on the clock when it starts to tick
};

// Ready when zeroed.
struct sling_sounds {
    int cooldown_ticks[MATERIAL_COUNT]; // until another bump may sound
    struct sling_aim aim;               // when the sling last creaked
    enum sling_aim_mode mode;
};

void sling_sounds_tick(struct sling_sounds *sounds, const struct sling_rules *rules,
                       struct cues *cues);
