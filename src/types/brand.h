// An owner's brand, as far as it has been loaded.
#pragma once

#include "base/pixel.h"
#include "base/text.h"

enum { LOGO_COLOURS_MAX = 5 };

// What was found by looking at a logo.
struct logo_colours {
    colour ground;                    // that it shows best on
    colour offered[LOGO_COLOURS_MAX]; // its own, the commonest first
    int offered_count;
};

struct brand {
    struct text logo; // the name of its sprite; empty while there is none to show
    struct logo_colours logo_colours;
    char *logo_base64; // as a PNG file, for the hub's web page
    colour colour;     // exactly as the owner gave it, or zero
};
