#include "gfx/text/text_raster.h"

#include <freetype/ftoutln.h>
#include <stdlib.h>
#include <string.h>

#include "base/hash.h"
#include "gfx/raster/bitmap.h"
#include "gfx/text/shaping.h"

float text_raster_measure(struct font_stack *stack, const char *text)
{
    const uint64_t key = hash_text(1, text);
    struct cached_width *cached = font_stack_width_slot(stack, key);
    if (cached->key != key) {
        struct shaped_line line;
        if (!shaping_shape_line(stack, text, &line))
            return 0;
        *cached = (struct cached_width){key, line.width};
    }
    return (float)cached->width / FONT_UNITS;
}

// Returns the pixels that the line's shapes touch, with y down from the baseline.
static struct box extent_of(struct font_stack *stack, const struct shaped_line *line, float scale)
{
    FT_BBox all = {0};
    for (int i = 0; i < line->count; i++) {
        FT_BBox box;
        const struct placed_glyph at = line->glyphs[i];
        FT_Outline_Get_CBox(&font_stack_glyph(stack, at.font, at.index, 0)->shape, &box);
        all = (FT_BBox){MIN(all.xMin, at.x + box.xMin), MIN(all.yMin, at.y + box.yMin),
                        MAX(all.xMax, at.x + box.xMax), MAX(all.yMax, at.y + box.yMax)};
    }
    return (struct box){(int)floorf(all.xMin * scale), (int)floorf(-all.yMax * scale),
                        (int)ceilf(all.xMax * scale), (int)ceilf(-all.yMin * scale)};
}

// How much of each pixel is covered, out of 255.
struct glyph_mask {
    uint8_t *bytes;
    int left, top, width, height;
};

static void add_spans(int y, int count, const FT_Span *spans, void *context)
{
    const struct glyph_mask mask = *(const struct glyph_mask *)context;
    const int row = -1 - y - mask.top;
    if (row < 0 || row >= mask.height)
        return;
    uint8_t *bytes = mask.bytes + row * mask.width;
    for (const FT_Span *span = spans; span < spans + count; span++) {
        const int start = MAX(span->x - mask.left, 0);
        const int end = MIN(span->x - mask.left + span->len, mask.width);
        if (span->coverage == 255 && start < end)
            memset(bytes + start, 255, end - start);
        else
            for (int x = start; x < end; x++)
                bytes[x] = MIN(bytes[x] + span->coverage, 255);
    }
}

// Every outline goes under every fill, so that none covers its neighbour.
static struct surface colour_masks(const struct glyph_mask *fill, const struct glyph_mask *outline,
                                   int drop, struct text_raster_style style)
{
    const struct surface bitmap = bitmap_create(fill->width, fill->height);
    const int dropped = drop * fill->width, count = fill->width * fill->height;
    const uint8_t *fills = fill->bytes, *outlines = outline->bytes;
    for (int i = 0; i < count; i++) {
        const uint32_t over = fills[i], above = i >= dropped ? outlines[i - dropped] : 0;
        const uint32_t under = MAX(outlines[i], above);
        if (over == 255)
            bitmap.pixels[i] = style.fill;
        else if (!over && under == 255)
            bitmap.pixels[i] = style.outline;
        else if (over | under)
            bitmap.pixels[i] = pixel_scale(style.fill, over) +
                               pixel_scale(style.outline, channel_scale(under, 255 - over));
    }
    return bitmap;
}

struct surface text_raster_render(struct font_stack *stack, const char *text,
                                  struct text_raster_style style, int *left, int *top)
{
    struct shaped_line line;
    shaping_shape_line(stack, text, &line);
    const float scale = style.size / FONT_UNITS;
    const int margin = (int)(style.edge * style.size) + 1,
              drop = (int)lrintf(style.drop * style.size);
    const struct box box = extent_of(stack, &line, scale);
    *left = box.left - margin;
    *top = box.top - margin;
    const int width = box.right + margin - *left, height = box.bottom + margin + drop - *top;
    struct glyph_mask fill = {allocate(width, height), *left, *top, width, height};
    struct glyph_mask outline = {allocate(width, height), *left, *top, width, height};

    for (int i = 0; i < line.count; i++) {
        const struct placed_glyph placed = line.glyphs[i];
        const struct glyph *glyph =
            font_stack_glyph(stack, placed.font, placed.index, (int)(style.edge * FONT_UNITS));
        const FT_Vector at = {placed.x, placed.y};
        font_stack_rasterise(stack, &glyph->shape, at, scale, add_spans, &fill);
        font_stack_rasterise(stack, &glyph->border, at, scale, add_spans, &outline);
    }
    // The border is a band along each shape's edge, and the drop needs the inside too.
    for (int i = 0; style.edge > 0 && i < width * height; i++)
        outline.bytes[i] = MIN(outline.bytes[i] + fill.bytes[i], 255);
    const struct surface bitmap = colour_masks(&fill, &outline, drop, style);
    free(fill.bytes);
    free(outline.bytes);
    return bitmap;
}
