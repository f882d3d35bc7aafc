// What a game with a crew shows of it.
#pragma once

#include "games/kit/party.h"

// Returns the seconds from `tick` to the moment that the stage shows.
float party_seconds_since(const struct party *party, const struct stage *stage, int tick);

// Draws what goes with a player's figure, which is `radius` about `at` in `world`: a bubble while
// it is safe, and its number if it has company.
void party_draw_markers(const struct party *party, const struct stage *stage,
                        const struct view *world, int player, vec2 at, float radius);

// Draws the star that bursts for a moment at the place where a player has crashed.
void party_draw_crash(const struct party *party, const struct stage *stage,
                      const struct view *world, int player, vec2 at);

// Returns how far the picture is jolted by a crash, from -1 to 1.
float party_screen_shake(const struct party *party, const struct stage *stage);

// Draws the scores and lives, and before the start "Get ready" and where to press. The lone score
// swells when `since_bonus`, in seconds, is small. Draw the players after it, so none is hidden.
void party_draw_hud(const struct party *party, const struct stage *stage, float since_bonus);
