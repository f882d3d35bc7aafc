// The clock of a play that has a time limit, and the fireworks with which it ends.
#pragma once

#include "cabinet/scene.h"

enum { TIME_UP_TICKS = TICKS_FROM_MS(2000) };

// Sounds the last seconds, and the end. Call it after each tick of the session.
void play_clock_sound(struct cabinet *cabinet, const struct session *session);

// Draws nothing without a time limit. `since_time_up` is in seconds.
void play_clock_draw(const struct session *session, const struct stage *stage, float since_time_up);
