// The cards on which the cup's first screens show the entrants.
#pragma once

#include "cabinet/ui/widgets.h"

// Returns the part of the screen that the cup's screens use: all of it, unless it is very tall.
struct rect cup_page(struct rect screen);

// Draws a card with an entrant's number and character, which jumped `since_jump` seconds ago.
// Returns the strip below the character, for the caller to fill.
struct rect entrant_card_draw(const struct stage *stage, struct rect card, int entrant,
                              float since_jump, float strip_height);

// Returns the seconds from a tick of the scene to what the stage shows, or INFINITY for tick zero.
float cup_seconds_since(const struct stage *stage, int tick);
