// Finds the colours that a logo is made of, and the ground that it shows best on.
#pragma once

#include "types/brand.h"

// `background` is that of a logo on a plain, opaque page, or else zero.
struct logo_colours logo_colours_find(const struct surface *logo, pixel background);
