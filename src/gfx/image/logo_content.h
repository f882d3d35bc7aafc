// Tells a logo from the page that it was saved on.
#pragma once

#include "base/geometry.h"
#include "base/pixel.h"

// Returns false if there is no plain background. It need only reach the corners and most of the
// edge, since a logo that was cropped tightly touches every side.
bool logo_find_background(const struct surface *logo, pixel *background);

// Returns the part that differs from the background, in fractions of the whole.
struct rect logo_find_content(const struct surface *logo, pixel background);
