// Sling's particles, trail, screen shake, camera and sounds. They are driven by the rules and never
// affect them.
#pragma once

#include "games/kit/popups.h"
#include "games/sling/rules/rules.h"
#include "games/sling/view/camera.h"
#include "gfx/particles.h"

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

enum {
    SLING_TRAIL_MAX = 72,
    SLING_BURSTS_MAX = 8,
    SLING_SMOKE_SECONDS = 2 * SLING_FRAGMENT_TICKS / TICKS_PER_SECOND,
};

struct sling_burst {
    vec2 at;
    float size; // zero in a free slot
    int tick;
};

struct sling_effects {
    int ticks;
    struct particles smoke, debris;
    struct popups popups;
    struct sling_burst bursts[SLING_BURSTS_MAX];
    int next_burst;
    vec2 trail[SLING_TRAIL_MAX]; // of the last shot
    int trail_count;

    struct sling_camera camera;
    float shake; // in units

    int scores[SLING_PLAYERS_MAX];      // as shown, running up to the real ones
    int score_ticks[SLING_PLAYERS_MAX]; // since each last moved
    struct sling_sounds sounds;
};

void sling_effects_init(struct sling_effects *effects, uint64_t seed);

// Call it after each tick of the rules.
void sling_effects_tick(struct sling_effects *effects, const struct sling_rules *rules,
                        struct cues *cues);

// Returns where on the deck a bird waits, at that place in the queue.
float sling_queue_x(const struct sling_rules *rules, int place);
