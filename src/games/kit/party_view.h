// Draws what every game with a party shows: scores, lives, "get ready", crashes and player badges.
#pragma once

#include "games/kit/party.h"

// Returns the seconds from `tick` to the moment that the stage shows.
float party_seconds_since(const struct party *party, const struct stage *stage, int tick);

// Returns the player to draw at that turn. Those who have crashed come first, so that they hide
// nobody who is playing, and then the rest from the back.
int party_player_to_draw(const struct party *party, int turn);

// Draws a bubble round an invulnerable player, and their number if there are several players. The
// player's sprite has that `radius` and is centred on `at`, both in `world` units.
void party_draw_markers(const struct party *party, const struct stage *stage,
                        const struct view *world, int player, vec2 at, float radius);

// Draws the star that bursts for a moment at the place where a player has crashed.
void party_draw_crash(const struct party *party, const struct stage *stage,
                      const struct view *world, int player, vec2 at);

// Returns the screen shake after a crash, from -1 to 1.
float party_screen_shake(const struct party *party, const struct stage *stage);

// Draws the fireworks of the players who are out. Call it before the course is drawn, so that they
// hide nothing.
void party_draw_cheers(const struct party *party, const struct stage *stage);

// Draws a chequered line down the stage, at `x` in `world` units.
void party_draw_finish_line(const struct stage *stage, const struct view *world, float x);

// Where the characters wait for the start, for the lanes' numbers to keep clear of.
enum party_start { PARTY_IN_THE_AIR, PARTY_ON_THE_GROUND };

// Draws the scores and lives, and before the start "Get ready" and where to press. A single
// player's score swells while `since_bonus` (seconds) is small. Draw the players afterwards, on
// top.
void party_draw_hud(const struct party *party, const struct stage *stage, enum party_start start,
                    float since_bonus);
