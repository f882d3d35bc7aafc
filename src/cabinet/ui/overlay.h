// What is written over every screen: the credits, a mark that there are faults, the progress of a
// hold, and the warning that a screen is about to time out.
#pragma once

#include "cabinet/scene.h"

void overlay_draw(const struct cabinet *cabinet, const struct view *screen);

// Returns the name of the invitation that fits this cabinet: "Insert coin", "Touch to play" and so
// on. Where a fault stops a play, it says that instead. It is NULL while neither is known.
const char *overlay_prompt(const struct cabinet *cabinet);

void overlay_draw_prompt(const struct cabinet *cabinet, const struct stage *stage, float y);

// The same along the bottom, where it hides nothing of a demo or a table.
void overlay_draw_low_prompt(const struct cabinet *cabinet, const struct stage *stage);

// Says whether the line of credits is in the bottom right corner.
bool overlay_shows_credits(const struct cabinet *cabinet);
