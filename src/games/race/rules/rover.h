// The one car model, for players and rivals alike. It turns a tick's controls into a velocity and
// a spin, and leaves moving and colliding to the physics. Units are a track's pixels and seconds.
//
// The nose turns faster than the tyres can bend the path, so a hard turn at speed is a skid. A skid
// keeps most of its speed and never spins out, and one that is held on the road ends in a boost.
#pragma once

#include "base/time.h"
#include "games/kit/physics.h"

#define ROVER_LENGTH 112.0f
#define ROVER_WIDTH 68.0f
#define ROVER_TOP_SPEED 780.0f
#define ROVER_ACCELERATION 640.0f
#define ROVER_BRAKING 1300.0f
#define ROVER_GRIP 1200.0f   // sideways, on tarmac
#define ROVER_TURN_RATE 2.6f // radians a second at full lock

enum {
    ROVER_CHARGE_TICKS = TICKS_FROM_MS(450), // of skidding that earn a boost
    ROVER_SPIN_TICKS = TICKS_FROM_MS(700),
};

struct rover_controls {
    float steer; // from -1, left, to 1
    bool throttle;
    bool brake; // which reverses from a stop
};

// How the road or ground under a rover drives.
struct terrain {
    bool road;
    float grip, speed; // as shares of tarmac's
};

struct rover {
    struct motion motion;
    enum trig trig;
    float top_speed, acceleration;
    float wheel; // follows the steering
    bool skidding;
    int charge_ticks;
    int boost_ticks, shield_ticks, spin_ticks; // left of each
};

struct hull rover_hull(void);

// Returns the angle by which the nose points to the right of the path.
float rover_slip(const struct rover *rover);

// Drives for a tick, and says whether a skid has just ended in a boost.
bool rover_drive(struct rover *rover, struct rover_controls controls, struct terrain terrain);

// Returns the place and angle part of the way from one motion to another.
struct motion rover_blend(struct motion from, struct motion to, float t);

uint64_t rover_hash(uint64_t hash, const struct rover *rover);
