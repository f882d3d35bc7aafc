#include "games/race/track/racing_line.h"

#include <stdlib.h>

#include "games/race/rules/rover.h"

enum { STEPS_PER_CURVE = 24, BEND_SPAN_WAYPOINTS = 3 };

static const float WAYPOINT_SPACING = 32;
static const float VERGE = 220;
static const float BRAKING_SHARE = 0.6f; // of the brakes, as they are shared with the turning
static const float NO_SPEED_LIMIT = 2000;

// Returns a point of the cubic curve that leaves `points[index]` for the next one.
static vec2 curve_point(const vec2 *points, int count, int index, float t)
{
    const vec2 before = points[wrap(index - 1, count)], from = points[index];
    const vec2 to = points[(index + 1) % count], after = points[(index + 2) % count];
    const vec2 chord = vec_unit(vec_sub(to, from));
    const vec2 leaving = vec_unit(vec_add(vec_unit(vec_sub(from, before)), chord));
    const vec2 arriving = vec_unit(vec_add(chord, vec_unit(vec_sub(after, to))));
    const float handle = vec_distance(from, to) / 3;

    vec2 hull[] = {from, vec_add(from, vec_scale(leaving, handle)),
                   vec_sub(to, vec_scale(arriving, handle)), to};
    for (int left = COUNT_OF(hull) - 1; left > 0; left--)
        for (int i = 0; i < left; i++)
            hull[i] = vec_lerp(hull[i], hull[i + 1], t);
    return hull[0];
}

// Walks the curves in short steps and returns their length. It also places the waypoints, once they
// are allocated.
static float walk(struct racing_line *line, const vec2 *points, int count)
{
    float walked = 0;
    vec2 from = points[0];
    for (int step = 0, placed = 0; step < count * STEPS_PER_CURVE; step++) {
        const float t = (float)(step % STEPS_PER_CURVE + 1) / STEPS_PER_CURVE;
        const vec2 to = curve_point(points, count, step / STEPS_PER_CURVE, t);
        const float stride = vec_distance(from, to);
        for (; placed < line->count && placed * line->spacing < walked + stride; placed++)
            line->waypoints[placed].at =
                vec_lerp(from, to, (placed * line->spacing - walked) / stride);
        walked += stride;
        from = to;
    }
    return walked;
}

static struct waypoint *waypoint_at(const struct racing_line *line, int index)
{
    return &line->waypoints[index >= 0 && index < line->count ? index : wrap(index, line->count)];
}

bool racing_line_init(struct racing_line *line, enum trig trig, const vec2 *points, int count)
{
    *line = (struct racing_line){0};
    line->length = walk(line, points, count);
    if (line->length < LINE_LENGTH_MIN || line->length > LINE_LENGTH_MAX)
        return false;
    line->count = LINE_SEGMENTS * (int)ceilf(line->length / WAYPOINT_SPACING / LINE_SEGMENTS);
    line->spacing = line->length / line->count;
    line->waypoints = allocate(line->count, sizeof *line->waypoints);
    walk(line, points, count);

    for (int i = 0; i < line->count; i++)
        line->waypoints[i].along =
            vec_unit(vec_sub(waypoint_at(line, i + 1)->at, waypoint_at(line, i - 1)->at));
    for (int i = 0; i < line->count; i++) {
        const float turn = trig_angle(trig, waypoint_at(line, i + BEND_SPAN_WAYPOINTS)->along) -
                           trig_angle(trig, waypoint_at(line, i - BEND_SPAN_WAYPOINTS)->along);
        line->waypoints[i].bend = angle_wrap(turn) / (2 * BEND_SPAN_WAYPOINTS * line->spacing);
    }
    return true;
}

void racing_line_finish(struct racing_line *line)
{
    for (int i = 0; i < LINE_SEGMENTS; i++)
        free(line->segments[i].polygon.corners);
    free(line->waypoints);
}

static void plan_speeds(struct racing_line *line)
{
    // Backwards, and twice round, so that each bend slows the road before it.
    float speed = NO_SPEED_LIMIT;
    for (int i = 2 * line->count; i-- > 0;) {
        struct waypoint *waypoint = waypoint_at(line, i);
        const float braking = ROVER_BRAKING * BRAKING_SHARE;
        const float cornering = ROVER_GRIP * waypoint->grip / fmaxf(fabsf(waypoint->bend), 1e-6f);
        speed = sqrtf(fminf(speed * speed + 2 * braking * line->spacing, cornering));
        waypoint->speed = speed = fminf(speed, NO_SPEED_LIMIT);
    }
}

// On the inside of a bend the verge stops at the bend's centre, so that edges do not cross.
static float reach(float room, float bend_towards)
{
    return bend_towards * (room + VERGE) > 1 ? 1 / bend_towards : room + VERGE;
}

static struct segment cut_segment(const struct racing_line *line, int index)
{
    const int waypoints = line->count / LINE_SEGMENTS, count = 2 * (waypoints + 1);
    vec2 *corners = allocate(count, sizeof *corners);
    for (int i = 0; i <= waypoints; i++) {
        const struct waypoint *waypoint = waypoint_at(line, index * waypoints + i);
        corners[i] = waypoint_beside(waypoint, -reach(waypoint->left, -waypoint->bend));
        corners[count - 1 - i] = waypoint_beside(waypoint, reach(waypoint->right, waypoint->bend));
    }
    return (struct segment){{corners, count}, index * line->length / LINE_SEGMENTS};
}

void racing_line_complete(struct racing_line *line)
{
    plan_speeds(line);
    for (int i = 0; i < LINE_SEGMENTS; i++)
        line->segments[i] = cut_segment(line, i);
}

const struct waypoint *line_waypoint(const struct racing_line *line, float distance)
{
    return waypoint_at(line, (int)lroundf(distance / line->spacing));
}

vec2 line_point(const struct racing_line *line, float distance, float offset)
{
    const float index = floorf(distance / line->spacing);
    return vec_lerp(waypoint_beside(waypoint_at(line, (int)index), offset),
                    waypoint_beside(waypoint_at(line, (int)index + 1), offset),
                    distance / line->spacing - index);
}

float line_gap(const struct racing_line *line, float from, float to)
{
    const float gap = to - from;
    return gap - line->length * floorf(gap / line->length + 0.5f);
}

struct line_place racing_line_locate(const struct racing_line *line, vec2 point, int first,
                                     int count)
{
    const int waypoints = line->count / LINE_SEGMENTS;
    const int begin = first * waypoints, end = (first + count) * waypoints;
    int nearest = begin;
    float least = INFINITY;
    for (int i = begin; i <= end; i++) {
        const vec2 away = vec_sub(point, waypoint_at(line, i)->at);
        if (vec_dot(away, away) < least) {
            least = vec_dot(away, away);
            nearest = i;
        }
    }
    const struct waypoint *waypoint = waypoint_at(line, nearest);
    const vec2 away = vec_sub(point, waypoint->at);
    const float distance = nearest * line->spacing + vec_dot(away, waypoint->along);
    return (struct line_place){
        .distance = CLAMP(distance, begin * line->spacing, end * line->spacing),
        .offset = vec_cross(waypoint->along, away),
        .from_middle = vec_distance(point, waypoint_middle(waypoint)),
    };
}
