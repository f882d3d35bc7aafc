// Scripted input for `render`, one event a line:
//
//   120 p1.start down
//   300 touch 0 0.5 0.8 down
#pragma once

#include "base/error.h"
#include "types/input_frame.h"

enum { SCRIPT_MAX_BYTES = 64 << 20 };

struct script_event;

// A zeroed script is an empty one.
struct script {
    struct script_event *events;
    int count, next;
    int64_t last_tick;
    bool coin_lines[COIN_CHUTES];
};

// Fails with "PATH:LINE: cause". The lines may be in any order.
bool script_load(struct script *script, const char *path, struct error *error);
void script_finish(struct script *script);

// Adds the events up to and including `tick` to the input frame.
void script_apply(struct script *script, int64_t tick, struct input_frame *input);
