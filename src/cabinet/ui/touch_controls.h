// What a game shows along the bottom of the screen to be touched, for the cabinet to keep clear of.
#pragma once

#include "cabinet/scene.h"

int touch_controls_count_players(const struct session *session);

// Says whether the game shows buttons of its own.
bool touch_controls_have_buttons(const struct session *session);

// Returns the height of those buttons, or of the keys that mark several players' lanes, or zero.
float touch_controls_height(const struct session *session, const struct view *view);
