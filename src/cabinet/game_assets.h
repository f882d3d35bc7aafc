// Finds the logo, words, colour and music that every game brings for the cabinet to use.
#pragma once

#include "cabinet/scene.h"

// Returns the name of something in a game's pack: "flap/logo".
struct text game_asset(const struct game *game, const char *name);

// Returns the name of a game's music, which lasts as long as the theme.
const char *game_music(const struct cabinet *cabinet, const struct game *game);
