#include "games/race/track/polygon.h"

#include <stdlib.h>
#include <string.h>

bool polygon_contains(struct polygon polygon, vec2 point)
{
    bool inside = false;
    for (int i = 0, before = polygon.count - 1; i < polygon.count; before = i++) {
        const vec2 a = polygon.corners[before], b = polygon.corners[i];
        if ((a.y > point.y) != (b.y > point.y) &&
            point.x < lerp(a.x, b.x, (point.y - a.y) / (b.y - a.y)))
            inside = !inside;
    }
    return inside;
}

struct rect polygon_bounds(struct polygon polygon)
{
    vec2 low = polygon.corners[0], high = low;
    for (int i = 1; i < polygon.count; i++) {
        const vec2 corner = polygon.corners[i];
        low = vec(fminf(low.x, corner.x), fminf(low.y, corner.y));
        high = vec(fmaxf(high.x, corner.x), fmaxf(high.y, corner.y));
    }
    return (struct rect){low.x, low.y, high.x - low.x, high.y - low.y};
}

// Its sign says which way round the corners go.
static float twice_area(struct polygon polygon)
{
    float twice = 0;
    for (int i = 2; i < polygon.count; i++)
        twice += vec_cross(vec_sub(polygon.corners[i - 1], polygon.corners[0]),
                           vec_sub(polygon.corners[i], polygon.corners[0]));
    return twice;
}

float polygon_area(struct polygon polygon)
{
    return fabsf(twice_area(polygon)) / 2;
}

static vec2 corner_at(struct polygon polygon, int index)
{
    return polygon.corners[wrap(index, polygon.count)];
}

// Returns 1 or -1 for the side of the line from `a` to `b` that `point` is on, or 0 if it is on it.
static int side_of(vec2 a, vec2 b, vec2 point)
{
    const double cross = ((double)b.x - a.x) * ((double)point.y - a.y) -
                         ((double)b.y - a.y) * ((double)point.x - a.x);
    return (cross > 0) - (cross < 0);
}

static int turn_at(struct polygon polygon, int index)
{
    return side_of(corner_at(polygon, index - 1), corner_at(polygon, index),
                   corner_at(polygon, index + 1));
}

void polygon_simplify(struct polygon *polygon)
{
    for (int i = 0, kept = 0; kept < polygon->count && polygon->count >= 3;) {
        i %= polygon->count;
        if (turn_at(*polygon, i) != 0) {
            i++;
            kept++;
            continue;
        }
        memmove(&polygon->corners[i], &polygon->corners[i + 1],
                (--polygon->count - i) * sizeof *polygon->corners);
        kept = 0;
    }
}

static bool edges_meet(vec2 a, vec2 b, vec2 c, vec2 d)
{
    if (fmaxf(a.x, b.x) < fminf(c.x, d.x) || fmaxf(c.x, d.x) < fminf(a.x, b.x) ||
        fmaxf(a.y, b.y) < fminf(c.y, d.y) || fmaxf(c.y, d.y) < fminf(a.y, b.y))
        return false;
    return side_of(a, b, c) * side_of(a, b, d) <= 0 && side_of(c, d, a) * side_of(c, d, b) <= 0;
}

// Says whether the line between two corners meets an edge that ends at neither.
static bool is_blocked(struct polygon polygon, int from, int to)
{
    for (int i = 0, before = polygon.count - 1; i < polygon.count; before = i++)
        if (i != from && i != to && before != from && before != to &&
            edges_meet(polygon.corners[from], polygon.corners[to], polygon.corners[before],
                       polygon.corners[i]))
            return true;
    return false;
}

bool polygon_is_simple(struct polygon polygon)
{
    for (int i = 0; i < polygon.count; i++)
        if (is_blocked(polygon, i, (i + 1) % polygon.count))
            return false;
    return true;
}

// Returns a reflex corner (one that points inwards), or -1.
static int find_reflex_corner(struct polygon polygon)
{
    const int way = twice_area(polygon) > 0 ? 1 : -1;
    for (int i = 0; i < polygon.count; i++)
        if (turn_at(polygon, i) == -way)
            return i;
    return -1;
}

bool polygon_is_convex(struct polygon polygon)
{
    return find_reflex_corner(polygon) < 0;
}

// Returns the nearest corner that a diagonal from a reflex corner can reach, or -1.
static int find_cut(struct polygon polygon, int reflex)
{
    const int way = -turn_at(polygon, reflex);
    const vec2 before = corner_at(polygon, reflex - 1), at = polygon.corners[reflex];
    const vec2 after = corner_at(polygon, reflex + 1);
    int best = -1;
    float shortest = INFINITY;
    for (int step = 2; step < polygon.count - 1; step++) {
        const int other = (reflex + step) % polygon.count;
        const vec2 to = polygon.corners[other];
        const bool goes_in = side_of(before, at, to) == way || side_of(at, after, to) == way;
        if (goes_in && vec_distance(at, to) < shortest && !is_blocked(polygon, reflex, other)) {
            best = other;
            shortest = vec_distance(at, to);
        }
    }
    return best;
}

bool polygon_split(struct polygon polygon, int most_corners,
                   bool (*take)(void *context, struct polygon piece), void *context)
{
    const int reflex = find_reflex_corner(polygon),
              cut = reflex < 0 ? -1 : find_cut(polygon, reflex);
    if (cut < 0 && polygon.count <= most_corners)
        return take(context, polygon);
    const int ends[] = {cut < 0 ? 0 : reflex, cut < 0 ? polygon.count / 2 : cut};
    bool taken = true;
    for (int side = 0; taken && side < 2; side++) {
        const int count = wrap(ends[!side] - ends[side], polygon.count) + 1;
        struct polygon piece = {allocate(count, sizeof *piece.corners), count};
        for (int i = 0; i < count; i++)
            piece.corners[i] = corner_at(polygon, ends[side] + i);
        polygon_simplify(&piece);
        taken = piece.count < 3 || polygon_split(piece, most_corners, take, context);
        free(piece.corners);
    }
    return taken;
}
