#include "controls/coin_line.h"

nanos coin_line_wait(struct coin_line *line, nanos time)
{
    if (line->raw == line->settled || time - line->raw_at < COIN_SETTLE_TIME)
        return 0;
    if (line->raw_at - line->settled_at > COIN_PULSE_MAX)
        line->rest = line->settled;
    line->settled = line->raw;
    line->settled_at = line->raw_at;
    if (line->settled != line->rest)
        return 0;
    line->proven = true;
    line->usual = line->rest;
    return line->settled_at;
}

void coin_line_start_closed(struct coin_line *line, bool ends_pulse, nanos time)
{
    *line = (struct coin_line){.seen = true, .raw_at = time, .settled_at = time};
    line->raw = line->rest = line->usual = true;
    line->settled = !ends_pulse;
}

nanos coin_line_edge(struct coin_line *line, bool level, nanos time)
{
    if (!line->seen) {
        *line = (struct coin_line){.seen = true, .raw_at = time, .settled_at = time};
        line->raw = line->settled = line->rest = line->usual = !level;
    }
    if (level == line->raw || time < line->raw_at)
        return 0;
    const nanos ended = coin_line_wait(line, time);
    line->raw = level;
    line->raw_at = time;
    return ended;
}

bool coin_line_is_stuck(const struct coin_line *line, nanos now)
{
    // A line that was closed at start-up and then opened may just as well have come unstuck.
    return line->settled != line->usual && (line->settled || line->proven) &&
           now - line->settled_at > COIN_PULSE_MAX;
}
