// The colours that the cabinet's screens are made of, and how a brand's one or two colours change
// them. Text is either a light colour on a ground, or ink on a light colour.
#pragma once

#include "base/pixel.h"

enum palette_role {
    // The grounds.
    PALETTE_INK,
    PALETTE_BOARD,
    PALETTE_ROW,
    // The light colours.
    PALETTE_PAPER,
    PALETTE_CREAM,
    PALETTE_GOLD,
    PALETTE_MINT,
    PALETTE_DIM,
    PALETTE_ROLES
};

struct palette {
    colour colours[PALETTE_ROLES];
};

// Returns a role's name in the theme, such as "kit/board".
const char *palette_name(enum palette_role role);

// Returns the palette in a brand's colours, of which either may be zero for none. The darker is
// for boards and the lighter takes the place of gold. Each keeps its hue, and is made darker or
// lighter only as far as gives every light colour a contrast of 4.5:1 with every ground.
struct palette palette_for_brand(const struct palette *plain, colour first, colour second);
