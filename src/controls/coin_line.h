// Counts the pulses on a coin acceptor's line, by the kernel's time stamps alone, so that it does
// not matter how late they are read. A level that outlasts the widest pulse is where the line
// rests, which makes either polarity work. A pulse counts when it ends, so a stuck line pays
// nothing.
#pragma once

#include "base/time.h"

// A level that lasts less is bounce. Acceptors send pulses of 20 to 500 ms, and card readers of as
// little as 10, which an encoder that is polled at 125 Hz reports as 8, give or take its jitter.
#define COIN_SETTLE_TIME (6 * MILLISECOND)
#define COIN_PULSE_MAX SECOND

struct coin_line {
    bool seen;                // it has had an edge
    bool raw, settled, rest;  // levels
    bool proven;              // a whole pulse has been seen
    bool usual;               // the level that it rested at after the last pulse
    nanos raw_at, settled_at; // when those levels began
};

// Starts a line that is known to rest closed, at a first edge that closes it. That edge either
// `ends_pulse` whose beginning was not seen, or only tells where the line rests.
void coin_line_start_closed(struct coin_line *line, bool ends_pulse, nanos time);

// Takes an edge. Returns when a pulse ended, if the edge confirms one, or else 0.
nanos coin_line_edge(struct coin_line *line, bool level, nanos time);

// Lets time pass up to a moment whose edges have all been taken. Returns the same as
// `coin_line_edge`.
nanos coin_line_wait(struct coin_line *line, nanos time);

// Says whether it has been away from its usual level for longer than any pulse.
bool coin_line_is_stuck(const struct coin_line *line, nanos now);
