#include "base/trig.h"

// Stored replays depend on every bit of these results, so even a more accurate sum is a new mode.

// Sums 1 - x²/(n(n+1)) + x⁴/(n(n+1)(n+2)(n+3)) - ..., which is cos x for n = 1, and sin x / x for
// n = 2. Nine terms are enough within an eighth of a turn.
static double taylor_series(double x, int n)
{
    double sum = 1;
    for (int k = n + 14; k >= n; k -= 2)
        sum = 1 - x * x / (k * (k + 1)) * sum;
    return sum;
}

struct sincos trig_sincos(double angle)
{
    const double quarters = rint(angle * M_2_PI);
    const double rest = angle - quarters * M_PI_2;
    const double s = rest * taylor_series(rest, 2), c = taylor_series(rest, 1);
    const struct sincos quadrants[] = {{s, c}, {c, -s}, {-s, -c}, {-c, s}};
    return quadrants[llrint(quarters) & 3];
}

// Takes 0 to 1. The series converges slowly near 1, so there the angle is measured from 45°.
static double arctangent(double slope)
{
    const bool steep = slope > M_SQRT2 - 1;
    const double x = steep ? (slope - 1) / (slope + 1) : slope;
    double sum = 0;
    for (int k = 27; k >= 1; k -= 2)
        sum = 1.0 / k - x * x * sum;
    return (steep ? M_PI_4 : 0) + x * sum;
}

vec2 trig_polar(enum trig trig, float angle, float length)
{
    if (trig == TRIG_LIBM)
        return vec_polar(angle, length);
    const struct sincos unit = trig_sincos(angle);
    return vec((float)unit.cos * length, (float)unit.sin * length);
}

float trig_angle(enum trig trig, vec2 v)
{
    if (trig == TRIG_LIBM)
        return vec_angle(v);
    const double x = fabsf(v.x), y = fabsf(v.y);
    const double acute = y > x ? M_PI_2 - arctangent(x / y) : y > 0 ? arctangent(y / x) : 0;
    return copysignf((float)(signbit(v.x) ? M_PI - acute : acute), v.y);
}

vec2 trig_turn(enum trig trig, vec2 v, float angle)
{
    const vec2 turn = trig_polar(trig, angle, 1);
    return vec(v.x * turn.x - v.y * turn.y, v.x * turn.y + v.y * turn.x);
}
