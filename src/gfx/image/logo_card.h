// A logo with no transparency, as every JPEG is, would show as a raw box over the scenery. So it is
// mounted on a card with round corners and an outline, like the rest of the cabinet's signs.
#pragma once

#include "base/pixel.h"

// If `logo`, which was read from `path` to fit the size of `room`, is opaque, replaces it by its
// card. A plain background becomes the card's colour, and its margins are made even.
void logo_card_mount(struct surface *logo, const char *path, const struct surface *room,
                     colour outline);
