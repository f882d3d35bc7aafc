#include "games/race/rules/progress.h"

// Less than this in a tick is a jostle, not a move forwards.
static const float FORWARDS = 1;

static int segment_of(const struct racing_line *line, float distance)
{
    return (int)floorf(distance * LINE_SEGMENTS / line->length);
}

// Of the `count` segments from `first` that hold the point, returns the one whose road is nearest,
// or -1.
static int find_segment(const struct racing_line *line, vec2 at, int first, int count)
{
    int found = -1;
    float least = INFINITY;
    for (int i = first; i < first + count; i++) {
        const int segment = wrap(i, LINE_SEGMENTS);
        if (!polygon_contains(line->segments[segment].polygon, at))
            continue;
        const float from_middle = racing_line_locate(line, at, segment, 1).from_middle;
        if (from_middle < least) {
            least = from_middle;
            found = segment;
        }
    }
    return found;
}

struct progress progress_start(const struct racing_line *line, vec2 at)
{
    const struct line_place place =
        racing_line_locate(line, at, LINE_SEGMENTS / 2, LINE_SEGMENTS / 2);
    const int segment = MIN(segment_of(line, place.distance), LINE_SEGMENTS - 1);
    return (struct progress){.segment = segment, .passed = segment - LINE_SEGMENTS, .place = place};
}

// Returns -1, 0 or 1 for a segment that is, or is next to, the other; and otherwise more.
static int steps_between(int from, int to)
{
    return wrap(to - from + 1, LINE_SEGMENTS) - 1;
}

static enum crossing enter(struct progress *progress, int segment)
{
    const int moved = steps_between(progress->segment, segment);
    const int from_passed = steps_between(progress->passed, segment);
    const bool over_line = moved == 1 && segment == 0;
    progress->segment = segment;
    progress->wrong_way = moved == -1;
    if (progress->short_cut && over_line) {
        progress->short_cut = false;
        progress->passed = progress->laps * LINE_SEGMENTS;
        return CROSSING_SHORT_CUT;
    }
    progress->short_cut = from_passed > 1 || (progress->short_cut && from_passed < 0);
    if (progress->short_cut)
        return CROSSING_NONE;
    progress->passed += from_passed;
    if (progress->passed == (progress->laps + 1) * LINE_SEGMENTS) {
        progress->laps++;
        return CROSSING_LAP;
    }
    return over_line && progress->passed == 0 ? CROSSING_START : CROSSING_NONE;
}

enum crossing progress_follow(struct progress *progress, const struct racing_line *line, vec2 at)
{
    // The neighbours come first, for where the track crosses itself or runs close by.
    int segment = find_segment(line, at, progress->segment - 1, 3);
    if (segment < 0)
        segment = find_segment(line, at, 0, LINE_SEGMENTS);
    const bool entered = segment >= 0 && segment != progress->segment;
    const enum crossing crossing = entered ? enter(progress, segment) : CROSSING_NONE;
    if (!progress->short_cut) {
        const float before = progress->place.distance;
        progress->place = racing_line_locate(line, at, progress->segment, 1);
        if (line_gap(line, before, progress->place.distance) > FORWARDS)
            progress->wrong_way = false;
    }
    return crossing;
}

void progress_return(struct progress *progress, const struct racing_line *line, float distance)
{
    const int segment = segment_of(line, distance);
    progress->passed += MIN(segment - wrap(progress->passed, LINE_SEGMENTS), 0);
    progress->segment = wrap(progress->passed, LINE_SEGMENTS);
    progress->place = racing_line_locate(line, line_point(line, distance, 0), progress->segment, 1);
    progress->short_cut = progress->wrong_way = false;
}

float progress_value(const struct progress *progress, const struct racing_line *line)
{
    const int lap = (progress->passed - wrap(progress->passed, LINE_SEGMENTS)) / LINE_SEGMENTS;
    return lap + progress->place.distance / line->length;
}
