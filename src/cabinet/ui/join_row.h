// The row that shows who has joined, and invites one more. A button joins its player at once. A
// touch must be confirmed in another place, since a thumb may land on the invitation by chance.
// Touching a later player's badge takes them out again.
#pragma once

#include "cabinet/scene.h"

// `game` may be NULL while it is being chosen. `y` is the row's middle.
void join_row_draw(const struct cabinet *cabinet, const struct game *game,
                   const struct stage *stage, float y);

// Lets players join and leave. Returns whether the input was used up by that, so that the screen
// should not act on it too.
bool join_row_tick(struct cabinet *cabinet, const struct game *game,
                   const struct input_frame *input, float y);

// Says whether anyone else could join, credits included.
bool join_row_has_room(const struct cabinet *cabinet, const struct game *game);
