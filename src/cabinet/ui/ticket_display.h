// What players see of tickets: a count that rises during the play, the payout on the result board,
// and a notice of what is owed.
#pragma once

#include "cabinet/scene.h"

enum { TICKET_WELL_HEIGHT = 56 };

// Draws nothing unless plays win tickets.
void ticket_display_play(const struct cabinet *cabinet, const struct session *session,
                         const struct stage *stage);

// One player's payout, with the tickets feeding out beside it as they are paid. `counted` goes from
// 0 to 1 as the board counts up the scores.
void ticket_display_payout(const struct cabinet *cabinet, const struct stage *stage,
                           struct rect well, struct payout payout, float counted);

// A ticket with a number on it.
void ticket_display_number(const struct stage *stage, vec2 centre, float height, int number);

// Draws nothing unless the dispenser cannot pay.
void ticket_display_owed(const struct cabinet *cabinet, const struct stage *stage);
