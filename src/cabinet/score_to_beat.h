// The score that a play is chasing: today's best, which is within reach, and once that is passed
// the best of all time.
#pragma once

#include "cabinet/scene.h"

struct score_to_beat {
    int today, ever;
    bool chasing_today;
    int passed_at; // the session's tick at which the one being chased was passed, or zero
};

struct score_to_beat score_to_beat_for(const struct cabinet *cabinet,
                                       const struct session *session);

// Marks and sounds the moment of passing it. Call it after each tick of the session.
void score_to_beat_tick(struct score_to_beat *target, struct cabinet *cabinet,
                        const struct session *session);

void score_to_beat_show(const struct score_to_beat *target, const struct session *session,
                        struct stage *stage);
