// The racing line: a closed Bézier spline through the points that a track's maker placed, sampled
// as evenly spaced waypoints. For counting laps it cuts the track into segments, each a polygon
// that covers a stretch of road and its verges. Distances run from the first point, the finish
// line.
#pragma once

#include "base/trig.h"
#include "games/race/track/polygon.h"

enum { LINE_SEGMENTS = 20, LINE_LENGTH_MIN = 3000, LINE_LENGTH_MAX = 80000 };

struct waypoint {
    vec2 at;
    vec2 along;        // of length 1
    float bend;        // radians a unit, positive to the right
    float left, right; // how far the clear road reaches to each side
    float grip;        // of the road, 1 being tarmac
    float speed;       // the most at which a rover can stay on the line from here on
};

struct segment {
    struct polygon polygon;
    float distance; // at which it starts
};

struct racing_line {
    struct waypoint *waypoints;
    int count;
    float spacing, length;
    struct segment segments[LINE_SEGMENTS];
};

// A position relative to the line.
struct line_place {
    float distance;
    float offset;      // to the right of the line
    float from_middle; // how far it is from the middle of the road
};

// Places the waypoints. Sets `length` in any case, and says whether it is within the limits.
bool racing_line_init(struct racing_line *line, enum trig trig, const vec2 *points, int count);
void racing_line_finish(struct racing_line *line);

// Works out the speeds and the segments. Fill in each waypoint's `left`, `right` and `grip` first.
void racing_line_complete(struct racing_line *line);

// These take any distance, going round as often as it needs.
const struct waypoint *line_waypoint(const struct racing_line *line, float distance);
vec2 line_point(const struct racing_line *line, float distance, float offset);

// Returns how far `to` is ahead of `from` by the shorter way round, negative for behind.
float line_gap(const struct racing_line *line, float from, float to);

// Returns the nearest place within `count` segments, beginning with `first`.
struct line_place racing_line_locate(const struct racing_line *line, vec2 point, int first,
                                     int count);

static inline vec2 waypoint_beside(const struct waypoint *waypoint, float offset)
{
    return vec_add(waypoint->at, vec_scale(vec(-waypoint->along.y, waypoint->along.x), offset));
}

static inline vec2 waypoint_middle(const struct waypoint *waypoint)
{
    return waypoint_beside(waypoint, (waypoint->right - waypoint->left) / 2);
}
