// A line of text is prepared whole, so that it is one layer and fades as one thing.
#include "gfx/compose/draw_list.h"
#include "gfx/draw.h"
#include "gfx/raster/bitmap.h"
#include "gfx/text/text_raster.h"

// Text is sized to a fraction of a pixel, and its outline to a fraction of its size.
enum { SIZE_STEPS = 2, EDGE_STEPS = 64 };

static const float DROP = 0.08f;

// Returns the outline's thickness as a share of a size in screen units. It grows more slowly than
// the letters do, so that small text stands out and large text stays open.
static float edge_for(float size)
{
    return fminf(0.07f + 1.9f / size, 0.22f);
}

float draw_text_width(const struct view *view, const char *text, struct text_style style)
{
    const float width =
        text_raster_measure(view->list->cache.rasteriser.font_stack, text) * style.size;
    return style.max_width > 0 ? fminf(width, style.max_width) : width;
}

void draw_text(const struct view *view, const char *text, vec2 at, struct text_style style)
{
    struct draw_list *list = view->list;
    const float length = text_raster_measure(list->cache.rasteriser.font_stack, text);
    const uint32_t opacity = MAX(style.fill >> 24, style.outline >> 24);
    if (style.max_width > 0 && length * style.size > style.max_width)
        style.size = style.max_width / length;
    const int steps = nearest_pixel(style.size * view->scale * SIZE_STEPS - 0.49f);
    if (length <= 0 || steps < SIZE_STEPS || !opacity)
        return;

    const float size = (float)steps / SIZE_STEPS, width = length * size;
    const float before = style.align == ALIGN_LEFT ? 0 : style.align == ALIGN_RIGHT ? 1 : 0.5f;
    at = view_to_pixels(view, at);
    const int x = nearest_pixel(at.x - width * before), y = nearest_pixel(at.y + size / 2);

    // What a tint can do is left to it, so that fading text is prepared only once.
    struct text_raster_style look = {.size = size, .fill = COLOUR_WHITE};
    colour tint = style.fill;
    if (style.outline) {
        const float unit = view->scale * SCREEN_ART_DENSITY / view->art_density;
        look.edge = roundf(edge_for(size / unit) * EDGE_STEPS) / EDGE_STEPS;
        look.drop = DROP;
        look.fill = pixel_scale(style.fill | 0xff000000, (style.fill >> 24) * 255 / opacity);
        look.outline =
            pixel_scale(style.outline | 0xff000000, (style.outline >> 24) * 255 / opacity);
        tint = opacity << 24 | 0xffffff;
    }
    const int reach = nearest_pixel(size);
    const struct raster_request request = {
        .params = {RASTER_TEXT, .text = {text, look}},
        .x = x,
        .y = y,
        .box = {x - reach, y - 2 * reach, x + nearest_pixel(width) + reach, y + reach},
        .anchor = at,
        .fallback_radius = size,
    };
    draw_list_add_request(list, &request, view->clip, tint, false);
}
