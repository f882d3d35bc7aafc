// Trigonometry for the games' rules and maps, where a difference in the last bit grows until a
// replay desyncs. The C library's results change between its releases, and with the processor's
// fused multiply-add. Ours use only operations that IEEE 754 defines exactly.
//
// What is only drawn may use geometry.h's functions, which are the C library's.
#pragma once

#include "base/geometry.h"

enum trig {
    TRIG_PORTABLE,
    TRIG_LIBM, // for the replays that were recorded with it
    TRIG_COUNT
};

struct sincos {
    double sin, cos;
};

// Always portable. The error is below 2e-16 times the greater of 1 and the angle's size.
struct sincos trig_sincos(double angle);

// These match `vec_polar`, `vec_angle` and `vec_turn`.
vec2 trig_polar(enum trig trig, float angle, float length);
float trig_angle(enum trig trig, vec2 v);
vec2 trig_turn(enum trig trig, vec2 v, float angle);
