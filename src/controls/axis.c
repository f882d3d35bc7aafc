#include "controls/axis.h"

// As fractions of the way from the centre to an end.
#define DEAD_CENTRE 0.03f
#define OPENS_BELOW 0.35f
#define CLOSES_ABOVE 0.5f

// An axis that stays anywhere for this long rests there.
#define REST_TIME (5 * SECOND)

// Returns from -1 to 1.
static float deflection(const struct axis_info *info, int32_t value)
{
    const double half = ((double)info->max - info->min) / 2;
    return half > 0 ? (float)CLAMP((value - (info->min + half)) / half, -1, 1) : 0;
}

bool axis_is_centred(const struct axis_info *info, int32_t value)
{
    return fabsf(deflection(info, value)) < OPENS_BELOW;
}

bool axis_is_pressed(const struct axis_info *info, int32_t value, bool positive, bool was_pressed)
{
    return (positive ? 1 : -1) * deflection(info, value) >
           (was_pressed ? OPENS_BELOW : CLOSES_ABOVE);
}

static int side_of(const struct axis_info *info, int32_t value, int side_before)
{
    return axis_is_pressed(info, value, true, side_before > 0) -
           axis_is_pressed(info, value, false, side_before < 0);
}

struct axis axis_make(const struct axis_info *info, nanos time)
{
    const int side = side_of(info, info->value, 0);
    return (struct axis){
        .live = axis_is_centred(info, info->value), .side = side, .rest = side, .side_since = time};
}

void axis_move(struct axis *axis, const struct axis_info *info, int32_t value, nanos time)
{
    const float position = deflection(info, value);
    const int side = side_of(info, value, axis->side);
    // Until a device's first report the kernel gives every axis as zero, which for many is an end.
    if (!axis->reported && fabsf(position) < DEAD_CENTRE)
        axis->rest = 0;
    else if (time - axis->side_since >= REST_TIME)
        axis->rest = axis->side;
    if (side != axis->side || !axis->reported)
        axis->side_since = time;
    axis->side = side;
    axis->reported = true;
    axis->live |= fabsf(position - deflection(info, info->value)) > CLOSES_ABOVE;
    axis->position = axis->live ? position : 0;
}
