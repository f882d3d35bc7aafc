#include "gfx/image/brand_logo.h"

#include <string.h>

#include "gfx/image/logo_colours.h"
#include "gfx/image/logo_content.h"
#include "gfx/image/picture.h"
#include "gfx/raster/bitmap.h"

// The whole page is first read small, to find the logo on it.
static const struct extent PAGE_SIZE = {640, 640};

// The logo is then read to fit this, unless that would make its page larger than the limit.
static const struct extent LOGO_SIZE = {1024, 512};
enum { PAGE_SIDE_MAX = 2560 };

// An SVG's outermost pixels are partly clear even where it has a background.
static struct surface without_rim(const struct surface *page)
{
    const int rim = page->width > 2 && page->height > 2;
    return bitmap_part(page, (struct box){rim, rim, page->width - rim, page->height - rim});
}

static bool has_clear_parts(const struct surface *page)
{
    for (int y = 0; y < page->height; y++)
        for (int x = 0; x < page->width; x++)
            if (surface_row(page, y)[x] >> 31 == 0)
                return true;
    return false;
}

static bool is_blank(const struct surface *page)
{
    for (int y = 0; y < page->height; y++)
        for (int x = 0; x < page->width; x++)
            if (surface_row(page, y)[x])
                return false;
    return true;
}

static struct surface cropped(const struct surface *page, struct rect part)
{
    const int left = (int)(part.x * page->width), top = (int)(part.y * page->height);
    const struct surface bitmap =
        bitmap_create(CLAMP((int)ceilf(part.width * page->width), 1, page->width - left),
                      CLAMP((int)ceilf(part.height * page->height), 1, page->height - top));
    for (int y = 0; y < bitmap.height; y++)
        memcpy(surface_row(&bitmap, y), surface_row(page, top + y) + left, bitmap.pitch);
    return bitmap;
}

bool brand_logo_read(const char *path, struct brand_logo *logo, struct error *error)
{
    struct surface page;
    if (!picture_read_scaled(path, PAGE_SIZE, PICTURE_CONTAIN, &page, error))
        return false;
    struct surface inner = without_rim(&page);
    pixel background = 0;
    const bool blank = is_blank(&page), clear = has_clear_parts(&inner);
    const bool plain = clear || logo_find_background(&inner, &background);
    const struct rect part =
        plain ? logo_find_content(clear ? &page : &inner, background) : (struct rect){0, 0, 1, 1};
    const float zoom = fminf((float)PAGE_SIDE_MAX / PAGE_SIZE.width,
                             fminf(LOGO_SIZE.width / (part.width * page.width),
                                   LOGO_SIZE.height / (part.height * page.height)));
    const struct extent size = {(int)ceilf(zoom * page.width), (int)ceilf(zoom * page.height)};
    bitmap_destroy(&page);
    if (blank)
        return failure(error, "%s: has nothing to show; it is all transparent", path);

    if (!picture_read_scaled(path, size, PICTURE_STRETCH, &page, error))
        return false;
    inner = without_rim(&page);
    logo->bitmap = cropped(clear ? &page : &inner, part);
    logo->colours = logo_colours_find(&logo->bitmap, plain ? background : 0);
    bitmap_destroy(&page);
    return true;
}
