// The result board: each player's score, medal, place and claim code, and the best score.
#pragma once

#include "cabinet/screens/outcome.h"

#define BOARD_WIDTH 410.0f

float result_board_height(const struct session *session, const struct outcome *outcome);

// `counted` goes from 0 to 1 as the scores count up; `since_counted` is the seconds after that.
void result_board_draw(const struct cabinet *cabinet, const struct session *session,
                       const struct outcome *outcome, const struct stage *stage, struct rect area,
                       float counted, float since_counted);
