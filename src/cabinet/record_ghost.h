// On a fixed course, the replay of the cabinet's record runs beside a lone player. It keeps pace by
// distance and not by time, so that it is still there after either has lost a life.
#pragma once

#include "cabinet/scene.h"

// A zeroed one has no ghost.
struct record_ghost {
    bool awaited; // its replay has been asked of the store
    struct score record;
    struct session *session;
};

struct record_ghost record_ghost_for(const struct cabinet *cabinet, const struct session *session);
void record_ghost_finish(struct record_ghost *ghost);

// Call it after each tick of the player's session.
void record_ghost_tick(struct record_ghost *ghost, struct cabinet *cabinet,
                       const struct session *session);

// Returns none while it is catching up, since it then lacks the course that is on the screen.
struct ghost record_ghost_on_stage(const struct record_ghost *ghost, const struct session *session);
