#include "gfx/image/logo_content.h"

#include <stdlib.h>

#include "gfx/raster/box.h"

// JPEG leaves specks of up to this much, out of 255, in a plain background.
enum { NOISE = 24 };

static bool is_alike(pixel a, pixel b)
{
    for (int shift = 0; shift < 32; shift += 8)
        if (abs((int)(a >> shift & 0xff) - (int)(b >> shift & 0xff)) > NOISE)
            return false;
    return true;
}

bool logo_find_background(const struct surface *logo, pixel *background)
{
    const int right = logo->width - 1, bottom = logo->height - 1;
    const pixel *top_row = surface_row(logo, 0), *bottom_row = surface_row(logo, bottom);
    int alike = 0;
    *background = top_row[0];
    for (int x = 0; x <= right; x++)
        alike += is_alike(top_row[x], *background) + is_alike(bottom_row[x], *background);
    for (int y = 0; y <= bottom; y++)
        alike += is_alike(surface_row(logo, y)[0], *background) +
                 is_alike(surface_row(logo, y)[right], *background);
    return alike > logo->width + logo->height;
}

struct rect logo_find_content(const struct surface *logo, pixel background)
{
    const struct box whole = {0, 0, logo->width, logo->height};
    struct box box = {logo->width, logo->height, 0, 0};
    for (int y = 0; y < logo->height; y++)
        for (int x = 0; x < logo->width; x++)
            if (!is_alike(surface_row(logo, y)[x], background))
                box = box_join(box, box_at(x - 1, y - 1, 3, 3));
    box = box_is_empty(box) ? whole : box_intersect(box, whole);
    return (struct rect){(float)box.left / logo->width, (float)box.top / logo->height,
                         (float)(box.right - box.left) / logo->width,
                         (float)(box.bottom - box.top) / logo->height};
}
