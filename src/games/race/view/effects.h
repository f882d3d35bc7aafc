// Race's cameras, tyre marks, particles, on-screen notices and sounds. They are driven by the rules
// and never affect them.
#pragma once

#include "games/race/rules/rules.h"
#include "gfx/particles.h"

enum { RACE_MARKS_MAX = 640, RACE_MARK_TICKS = 5 * TICKS_PER_SECOND };

struct tyre_mark {
    vec2 at;
    float angle;
    int tick; // on the race's clock; zero for none
};

// The last thing that a player was told.
struct race_notice {
    enum race_event_kind kind;
    int tick; // zero for nothing yet
};

struct race_camera {
    vec2 at, before;
    vec2 lead; // how far it looks ahead of the rover
    float shake;
};

struct race_effects {
    struct rng rng;
    struct particles dust, sparks; // under the rovers, and over them
    struct tyre_mark marks[RACE_MARKS_MAX];
    int next_mark;

    struct race_camera cameras[RACE_PLAYERS_MAX];
    struct race_notice lap_notices[RACE_PLAYERS_MAX], power_notices[RACE_PLAYERS_MAX];
    int places[RACE_PLAYERS_MAX], place_ticks[RACE_PLAYERS_MAX]; // and when each last changed
};

void race_effects_init(struct race_effects *effects, const struct race *race);

// Call it after each tick of the race.
void race_effects_tick(struct race_effects *effects, const struct race *race);

// Adds the sounds of the last tick.
void race_sounds(const struct race *race, struct cues *cues);
