#include "gfx/image/logo_card.h"

#include "gfx/image/logo_content.h"
#include "gfx/image/picture.h"
#include "gfx/raster/bitmap.h"
#include "gfx/raster/box.h"

// As fractions of the shorter side of the logo's box.
static const float OUTLINE = 0.03f, DROP = 0.03f, RADIUS = 0.13f, MARGIN = 0.1f;

// Our own logos have space around them, which the screens count on.
static const float CARD_SHARE = 0.92f;

// A logo in the middle of an empty page is enlarged by no more than this.
static const float ZOOM_MAX = 4;

static bool is_opaque(const struct surface *bitmap)
{
    for (int i = 0; i < bitmap->width * bitmap->height; i++)
        if (!pixel_is_opaque(bitmap->pixels[i]))
            return false;
    return true;
}

// Returns how much of a pixel a box with round corners covers, out of 255.
static uint32_t coverage(struct rect box, float radius, int x, int y)
{
    const vec2 centre = rect_centre(box);
    radius = fminf(radius, fminf(box.width, box.height) / 2);
    const vec2 past = vec(fabsf(x + 0.5f - centre.x) - box.width / 2 + radius,
                          fabsf(y + 0.5f - centre.y) - box.height / 2 + radius);
    const float distance = vec_length(vec(fmaxf(past.x, 0), fmaxf(past.y, 0))) - radius;
    return (uint32_t)lrintf(255 * CLAMP(0.5f - distance, 0, 1));
}

struct logo_card {
    struct box face;        // within the outline
    struct surface picture; // of which only what lies on the face shows
    int left, top;          // of the picture
    pixel background, outline;
    float unit; // the shorter side of the logo's box
};

static void paint_card(const struct surface *bitmap, const struct logo_card *card)
{
    const struct rect face = {card->face.left, card->face.top, card->face.right - card->face.left,
                              card->face.bottom - card->face.top};
    struct rect rim = rect_grow(face, OUTLINE * card->unit);
    rim.height += DROP * card->unit;
    for (int y = 0; y < bitmap->height; y++) {
        for (int x = 0; x < bitmap->width; x++) {
            const int across = x - card->left, down = y - card->top;
            const bool pictured = across >= 0 && across < card->picture.width && down >= 0 &&
                                  down < card->picture.height;
            const pixel fill =
                pictured ? surface_row(&card->picture, down)[across] : card->background;
            const uint32_t inner = coverage(face, (RADIUS - OUTLINE) * card->unit, x, y);
            const uint32_t outer = coverage(rim, RADIUS * card->unit, x, y);
            surface_row(bitmap, y)[x] =
                pixel_scale(pixel_between(card->outline, fill, inner + (inner >> 7)), outer);
        }
    }
}

void logo_card_mount(struct surface *logo, const char *path, const struct surface *room,
                     colour outline)
{
    if (!is_opaque(logo))
        return;
    struct logo_card card = {.outline = outline | 0xff000000,
                             .unit = MIN(room->width, room->height)};
    const bool plain = logo_find_background(logo, &card.background);
    const struct rect part =
        plain ? logo_find_content(logo, card.background) : (struct rect){0, 0, 1, 1};
    const int margin = plain ? nearest_pixel(MARGIN * card.unit) : 0;
    const float border = 2 * (OUTLINE * card.unit + margin), drop = DROP * card.unit;
    const float zoom =
        fminf(ZOOM_MAX,
              fminf((CARD_SHARE * room->width - border) / (part.width * logo->width),
                    (CARD_SHARE * room->height - border - drop) / (part.height * logo->height)));

    // It is read again at its new size, since scaling it twice would blur it.
    const struct extent size = {MAX(nearest_pixel(zoom * logo->width), 1),
                                MAX(nearest_pixel(zoom * logo->height), 1)};
    if (!picture_read_scaled(path, size, PICTURE_STRETCH, &card.picture, &(struct error){0}))
        return;
    const int width = nearest_pixel(part.width * size.width);
    const int height = nearest_pixel(part.height * size.height);
    const int left = (room->width - width) / 2, top = (room->height - height - (int)drop) / 2;
    card.face = box_at(left - margin, top - margin, width + 2 * margin, height + 2 * margin);
    card.left = left - nearest_pixel(part.x * size.width);
    card.top = top - nearest_pixel(part.y * size.height);

    bitmap_destroy(logo);
    *logo = bitmap_create(room->width, room->height);
    paint_card(logo, &card);
    bitmap_destroy(&card.picture);
}
