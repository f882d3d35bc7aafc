// Flap's rules: gravity, taps, collisions and scoring. The state is a plain struct that
// `flap_rules_tick` advances. Positions are those of a bird's centre, and speeds are in units a
// second.
#pragma once

#include "games/flap/rules/course.h"
#include "games/kit/party.h"

enum {
    FLAP_GRAVITY = 800,
    FLAP_TAP_SPEED = -320,
    FLAP_SCROLL_SPEED = 200,
    FLAP_BIRD_RADIUS = 17,
    FLAP_CEILING = FLAP_BIRD_RADIUS,
    FLAP_GROUND = 420,
    FLAP_SIGHT = 320,      // ahead of a bird, on any screen
    FLAP_BIRDS_APART = 42, // each player flies behind the one before
    FLAP_HOVER_TICKS = 45, // a newly spawned bird waits this long for its first tap
    FLAP_CHIME_EVERY = 5,
    FLAP_SHORT_TOWERS = 25, // before the short form's finish line
    FLAP_SILVER = 10,
    FLAP_GOLD = 50,
};

// In the order of the choices of the setting `flap.tap`.
enum flap_tap { FLAP_TAP_SETS, FLAP_TAP_ADDS };

enum flap_bird_state { FLAP_READY, FLAP_FLYING, FLAP_FALLING, FLAP_DOWN };

enum flap_event {
    FLAP_EVENT_TAP = 1 << 0,
    FLAP_EVENT_POINT = 1 << 1,
    FLAP_EVENT_CRASH = 1 << 2,
    FLAP_EVENT_LANDING = 1 << 3,
};

struct flap_motion {
    vec2 at;
    float speed; // downwards
};

struct flap_bird {
    enum flap_bird_state state;
    struct flap_motion motion;
    int hover_ticks;
    int next_tower;
    bool struck;     // it has hit `next_tower`, so that gives no point
    unsigned events; // of the last tick
};

struct flap_rules {
    struct party party;
    enum flap_tap tap;
    struct flap_course course;
    int scroll_ticks;
    float finish_x; // INFINITY until the short form's last tower is laid
    struct flap_bird birds[MAX_PLAYERS];
};

struct flap_rules flap_rules_make(const struct game_setup *setup);
void flap_rules_tick(struct flap_rules *rules, const struct game_input *input);

// Scores the tower that a later bird has yet to reach, if the first has passed it, so that a time
// limit gives all the same course.
void flap_rules_time_up(struct flap_rules *rules);

uint64_t flap_rules_hash(const struct flap_rules *rules);

// Returns how far the world has scrolled, which is where the first bird flies.
float flap_rules_scroll(const struct flap_rules *rules);

// Returns the speed that a tap leaves a bird with.
float flap_tapped_speed(enum flap_tap tap, float speed);

// Lets a bird rise or fall for a tick, between the ceiling and the ground.
void flap_motion_fall(struct flap_motion *motion);

// Returns the angle of a bird in flight.
float flap_tilt(float speed);
