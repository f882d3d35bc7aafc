// Colours as people write and see them: CSS's notation, WCAG's contrast, and the Oklab space, in
// which equal steps look equal. All but `colour_parse` ignore the alpha.
#pragma once

#include "base/pixel.h"

// The least contrast at which WCAG 2 calls text legible.
#define CONTRAST_LEGIBLE 4.5f

// Reads "#f80" or "#ff8800", with or without the "#". A fourth digit or pair is the alpha.
bool colour_parse(const char *text, colour *result);

// Returns the relative luminance: 0 for black and 1 for white.
float colour_luminance(colour value);

// Returns the contrast ratio, from 1 to 21.
float colour_contrast(colour a, colour b);

// Oklab in polar form. Lightness runs from 0 to 1, chroma to about 0.3, and hue is in radians.
struct oklch {
    float lightness, chroma, hue;
};

struct oklch colour_to_oklch(colour value);

// Returns an opaque colour. One that a screen cannot show loses chroma until it can.
colour colour_from_oklch(struct oklch value);

// Returns how different two colours look: 1 from black to white.
float colour_distance(colour a, colour b);

// Each returns an opaque colour of the same hue, changed just enough to reach that luminance.
colour colour_lighten_to(colour value, float luminance);
colour colour_darken_to(colour value, float luminance);

// Returns the colour, lightened if need be to be legible on a dark ground.
colour colour_legible_on(colour value, colour ground);
