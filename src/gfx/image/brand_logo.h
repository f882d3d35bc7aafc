// Reads an owner's logo, of any shape, light or dark, with or without a background, and finds what
// it takes to show it well. Any thread may call this.
#pragma once

#include "base/error.h"
#include "types/brand.h"

struct brand_logo {
    struct surface bitmap; // without its margins, for the caller to destroy
    struct logo_colours colours;
};

bool brand_logo_read(const char *path, struct brand_logo *logo, struct error *error);
