// The players' characters, outside a play.
#pragma once

#include "games/game.h"

// Draws a character as `game` has it, standing on `foot`. A game that has none gets a numbered
// cosmonaut, and NULL means the first game. `cheering` is the seconds for which it has been, or
// zero.
void character_draw(const struct stage *stage, const struct game *game, int character, vec2 foot,
                    float height, float cheering);

// The same, in a jump that it began `seconds` ago. It stands still once it has landed.
void character_draw_jumping(const struct stage *stage, const struct game *game, int character,
                            vec2 foot, float height, float seconds);

// Returns the sound with which a character answers its player's press. Each has its own note.
struct cue character_chirp(int character);
