// A logo as a small PNG file for a web page, which can hold one as text.
#pragma once

#include "base/pixel.h"

// Returns the logo on that ground, in base64, for the caller to free.
char *logo_png_base64(const struct surface *logo, colour ground);
