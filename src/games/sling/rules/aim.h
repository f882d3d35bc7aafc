// Aiming: turns a player's input, in each control style, into an angle and a power, and predicts
// where that shot will fly.
#pragma once

#include "games/game.h"

enum {
    SLING_ANGLE_MIN = -30, // degrees above level
    SLING_ANGLE_MAX = 88,
    SLING_SWEEP_ANGLE_MAX = 80, // one button sweeps up to it from level
    SLING_POWER_MIN = 20,       // per cent
    SLING_POWER_MAX = 100,
    SLING_FULL_DRAG = 320, // pointer units from where the finger went down
};

// A pointer unit is this share of a screen unit, whatever the camera does.
#define SLING_POINTER_UNIT 0.25f

#define SLING_GRAVITY 1000.0f
#define SLING_POUCH ((vec2){0, -190})

// Whole numbers, so that every style can make exactly the same shot.
struct sling_aim {
    int angle, power;
};

enum sling_aim_mode {
    AIM_NONE,  // the bird sits and waits for a finger
    AIM_DRAG,  // a finger is dragging it
    AIM_STICK, // up and down set the angle, left and right the power
    AIM_ANGLE, // the angle sweeps
    AIM_POWER, // then the power
};

struct sling_aiming {
    enum control_style style;
    enum difficulty difficulty;
    enum trig trig;
    enum sling_aim_mode mode;
    struct sling_aim aim;
    int ticks;   // for which the sweep has run, or the stick has been held
    vec2 anchor; // where the finger went down
    bool anchored;
};

struct sling_aiming sling_aiming_make(enum control_style style, enum difficulty difficulty,
                                      enum trig trig);

// Readies it for the next bird. A stick keeps its last aim.
void sling_aiming_reload(struct sling_aiming *aiming);

// Follows one tick's input, and says whether the bird is let go.
bool sling_aiming_tick(struct sling_aiming *aiming, const struct player_input *input);

// Returns the angle or power that the running sweep shows after that many ticks.
int sling_aiming_sweep(const struct sling_aiming *aiming, int ticks);

// Returns the unit vector of an aim.
vec2 sling_aim_direction(struct sling_aim aim);

// Returns how fast a bird leaves the sling.
float sling_aim_speed(struct sling_aim aim);
vec2 sling_aim_velocity(struct sling_aim aim);

// Returns where a bird is after flying freely for that long.
vec2 sling_aim_path(struct sling_aim aim, float seconds);
