// Turns the fingers on the screen into one pointer, which drags the bird.
#pragma once

#include "games/game.h"

// Gives it to every player, since the rules listen only to the one whose turn it is.
void sling_touch(int players, const struct view *screen, const struct finger fingers[MAX_FINGERS],
                 const struct game_input *before, struct game_input *input);
