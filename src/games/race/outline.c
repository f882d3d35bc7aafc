#include "games/race/outline.h"

#include <stdlib.h>
#include <string.h>

bool outline_contains(struct outline outline, vec2 point)
{
    bool inside = false;
    for (int i = 0, before = outline.count - 1; i < outline.count; before = i++) {
        const vec2 a = outline.corners[before], b = outline.corners[i];
        if ((a.y > point.y) != (b.y > point.y) &&
            point.x < lerp(a.x, b.x, (point.y - a.y) / (b.y - a.y)))
            inside = !inside;
    }
    return inside;
}

struct rect outline_bounds(struct outline outline)
{
    vec2 low = outline.corners[0], high = low;
    for (int i = 1; i < outline.count; i++) {
        const vec2 corner = outline.corners[i];
        low = vec(fminf(low.x, corner.x), fminf(low.y, corner.y));
        high = vec(fmaxf(high.x, corner.x), fmaxf(high.y, corner.y));
    }
    return (struct rect){low.x, low.y, high.x - low.x, high.y - low.y};
}

// Its sign says which way round the corners go.
static float twice_area(struct outline outline)
{
    float twice = 0;
    for (int i = 2; i < outline.count; i++)
        twice += vec_cross(vec_sub(outline.corners[i - 1], outline.corners[0]),
                           vec_sub(outline.corners[i], outline.corners[0]));
    return twice;
}

float outline_area(struct outline outline)
{
    return fabsf(twice_area(outline)) / 2;
}

static vec2 corner_at(struct outline outline, int index)
{
    return outline.corners[wrap(index, outline.count)];
}

// Returns 1 or -1 for the side of the line from `a` to `b` that `point` is on, or 0 if it is on it.
static int side_of(vec2 a, vec2 b, vec2 point)
{
    const double cross = ((double)b.x - a.x) * ((double)point.y - a.y) -
                         ((double)b.y - a.y) * ((double)point.x - a.x);
    return (cross > 0) - (cross < 0);
}

static int turn_at(struct outline outline, int index)
{
    return side_of(corner_at(outline, index - 1), corner_at(outline, index),
                   corner_at(outline, index + 1));
}

void outline_simplify(struct outline *outline)
{
    for (int i = 0, kept = 0; kept < outline->count && outline->count >= 3;) {
        i %= outline->count;
        if (turn_at(*outline, i) != 0) {
            i++;
            kept++;
            continue;
        }
        memmove(&outline->corners[i], &outline->corners[i + 1],
                (--outline->count - i) * sizeof *outline->corners);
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
static bool is_blocked(struct outline outline, int from, int to)
{
    for (int i = 0, before = outline.count - 1; i < outline.count; before = i++)
        if (i != from && i != to && before != from && before != to &&
            edges_meet(outline.corners[from], outline.corners[to], outline.corners[before],
                       outline.corners[i]))
            return true;
    return false;
}

bool outline_is_simple(struct outline outline)
{
    for (int i = 0; i < outline.count; i++)
        if (is_blocked(outline, i, (i + 1) % outline.count))
            return false;
    return true;
}

// Returns a corner that points into the outline, or -1.
static int find_dent(struct outline outline)
{
    const int way = twice_area(outline) > 0 ? 1 : -1;
    for (int i = 0; i < outline.count; i++)
        if (turn_at(outline, i) == -way)
            return i;
    return -1;
}

bool outline_is_convex(struct outline outline)
{
    return find_dent(outline) < 0;
}

// Returns the nearest corner that a straight cut from a dent can reach, or -1.
static int find_cut(struct outline outline, int dent)
{
    const int way = -turn_at(outline, dent);
    const vec2 before = corner_at(outline, dent - 1), at = outline.corners[dent];
    const vec2 after = corner_at(outline, dent + 1);
    int best = -1;
    float shortest = INFINITY;
    for (int step = 2; step < outline.count - 1; step++) {
        const int other = (dent + step) % outline.count;
        const vec2 to = outline.corners[other];
        const bool goes_in = side_of(before, at, to) == way || side_of(at, after, to) == way;
        if (goes_in && vec_distance(at, to) < shortest && !is_blocked(outline, dent, other)) {
            best = other;
            shortest = vec_distance(at, to);
        }
    }
    return best;
}

bool outline_split(struct outline outline, int most_corners,
                   bool (*take)(void *context, struct outline piece), void *context)
{
    const int dent = find_dent(outline), cut = dent < 0 ? -1 : find_cut(outline, dent);
    if (cut < 0 && outline.count <= most_corners)
        return take(context, outline);
    const int ends[] = {cut < 0 ? 0 : dent, cut < 0 ? outline.count / 2 : cut};
    bool taken = true;
    for (int side = 0; taken && side < 2; side++) {
        const int count = wrap(ends[!side] - ends[side], outline.count) + 1;
        struct outline piece = {allocate(count, sizeof *piece.corners), count};
        for (int i = 0; i < count; i++)
            piece.corners[i] = corner_at(outline, ends[side] + i);
        outline_simplify(&piece);
        taken = piece.count < 3 || outline_split(piece, most_corners, take, context);
        free(piece.corners);
    }
    return taken;
}
