// Keeps the brand in step with its settings. It recolours the theme at once, and reads the logo on
// a thread of its own.
#pragma once

#include "settings/settings.h"
#include "types/brand.h"

struct assets;
struct brand_loader;

// `assets` must outlive it. A relative path in brand.logo starts at the folder `from`.
struct brand_loader *brand_loader_create(struct assets *assets, const char *from);
void brand_loader_destroy(struct brand_loader *loader);

// Call it at each tick. With `wait`, a new logo is there when it returns.
void brand_loader_follow(struct brand_loader *loader, const struct settings *settings, bool wait,
                         struct problems *problems);

// What it returns is kept up to date.
const struct brand *brand_loader_brand(const struct brand_loader *loader);
