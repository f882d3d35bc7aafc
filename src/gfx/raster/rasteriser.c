#include "gfx/raster/rasteriser.h"

#include <string.h>

#include "gfx/image/sprites.h"
#include "gfx/raster/bitmap.h"
#include "gfx/raster/box.h"
#include "gfx/raster/resample.h"
#include "gfx/raster/sparse_bitmap.h"
#include "gfx/text/font_stack.h"

enum { MIPMAP_BYTES = 512 << 10 };

// A raster of this many pixels is built as a sparse bitmap, to save memory.
enum { LARGE_PIXELS = 128 << 10 };

// A letter costs about as much as this many pixels.
enum { LETTER_COST = 6000 };

// Each mipmap level is this fraction of the one before, along one axis.
static const float MIPMAP_RATIO = 0.71f;

void rasteriser_init(struct rasteriser *rasteriser)
{
    *rasteriser = (struct rasteriser){font_stack_create(), raster_lru_create()};
}

void rasteriser_finish(struct rasteriser *rasteriser)
{
    font_stack_destroy(rasteriser->font_stack);
    raster_lru_destroy(rasteriser->mipmaps);
}

static uint64_t part_key(uint64_t start, struct box part)
{
    return HASH_KEY(start, key_pair(part.left, part.top), key_pair(part.right, part.bottom));
}

uint64_t raster_key(const struct raster_params *params, enum rotation rotation)
{
    const uint64_t start = hash_add((uintptr_t)params->sprite, key_pair(params->kind, rotation));
    switch (params->kind) {
    case RASTER_STRETCHED:
        return HASH_KEY(part_key(start, params->part),
                        key_pair(params->stretched.width, params->stretched.height),
                        params->stretched.to.turn << 2 | params->stretched.to.mirror_y << 1 |
                            params->stretched.to.mirror_x);
    case RASTER_TURNED:
        return hash_float(
            hash_add(part_key(start, params->part),
                     key_pair((int)params->turned.size.x, (int)params->turned.size.y)),
            params->turned.angle);
    case RASTER_STRIP:
        return HASH_KEY(start, params->strip.phase, nearest_pixel(params->strip.size.x * 16),
                        nearest_pixel(params->strip.size.y * 16));
    case RASTER_CAPSULE:
        return hash_float(hash_add(start, key_pair(params->capsule.x, params->capsule.y)),
                          params->capsule.radius);
    default: {
        const struct text_raster_style style = params->text.style;
        const uint64_t colours = hash_add(start, key_pair(style.fill, style.outline));
        return hash_text(hash_float(hash_float(colours, style.size), style.edge),
                         params->text.chars);
    }
    }
}

int raster_cost(const struct raster_params *params, struct box box)
{
    const int pixels = (box.right - box.left) * (box.bottom - box.top);
    if (params->kind == RASTER_TEXT)
        return pixels + (int)strnlen(params->text.chars, UINT8_MAX) * LETTER_COST;
    const vec2 image = params->sprite ? sprite_size(params->sprite) : vec(0, 0);
    return pixels + (int)(image.x * image.y / 2);
}

// Returns part of the sprite's bitmap at the smallest mipmap level that is at least `size`. Levels
// are cached, so that a new angle of a large sprite costs only as much as the pixels that show.
static struct surface mipmap_for(struct sprite *sprite, struct box part, vec2 size,
                                 struct raster_lru *mipmaps)
{
    vec2 least = vec(part.right - part.left, part.bottom - part.top);
    while (least.x > 3 && least.x * MIPMAP_RATIO >= size.x)
        least.x = ceilf(least.x * MIPMAP_RATIO);
    while (least.y > 3 && least.y * MIPMAP_RATIO >= size.y)
        least.y = ceilf(least.y * MIPMAP_RATIO);

    struct raster raster = {
        .key = HASH_KEY(part_key((uintptr_t)sprite, part), (int)least.x, (int)least.y)};
    const struct raster *cached = raster_lru_find(mipmaps, raster.key);
    if (cached)
        return tiled_image_unpack(&cached->image);
    const struct surface bitmap = resampler_into_bitmap(
        resampler_create_part(sprite_image(sprite), part, (int)least.x, (int)least.y));
    tiled_image_init(&raster.image, &bitmap);
    raster_lru_add(mipmaps, raster);
    raster_lru_trim(mipmaps, MIPMAP_BYTES);
    return bitmap;
}

static struct surface turned_bitmap(const struct raster_params *params, struct raster_lru *mipmaps)
{
    const vec2 size = params->turned.size;
    struct surface source =
        mipmap_for(params->sprite, params->part, vec(fabsf(size.x), fabsf(size.y)), mipmaps);
    const struct surface bitmap = bitmap_turn(&source, size, params->turned.angle);
    bitmap_destroy(&source);
    return bitmap;
}

struct box capsule_extent(struct capsule capsule)
{
    const int reach = (int)ceilf(capsule.radius);
    return (struct box){MIN(capsule.x, 0) - reach, MIN(capsule.y, 0) - reach,
                        MAX(capsule.x, 0) + reach, MAX(capsule.y, 0) + reach};
}

typedef float floats __attribute__((vector_size(16)));

// Distances are computed for this many pixels at once, as one vector.
enum { BATCH = sizeof(floats) / sizeof(float) };

// Returns how far outside the capsule some points along a row are.
static floats capsule_distances(struct capsule capsule, floats x, float y)
{
    const vec2 line = vec(capsule.x, capsule.y);
    floats along = (x * line.x + y * line.y) / MAX(vec_dot(line, line), 1);
    for (int i = 0; i < BATCH; i++)
        along[i] = CLAMP(along[i], 0, 1);
    const floats across = x - along * line.x, down = y - along * line.y;
    floats distance = across * across + down * down;
    for (int i = 0; i < BATCH; i++)
        distance[i] = sqrtf(distance[i]);
    return distance - capsule.radius;
}

static void capsule_row(pixel *row, int width, struct capsule capsule, vec2 first)
{
    for (int x = 0; x < width;) {
        const floats outside =
            capsule_distances(capsule, (floats){0, 1, 2, 3} + (first.x + x), first.y);
        pixel value = 0;
        for (int i = 0; i < BATCH && x < width; i++)
            row[x++] = value = (pixel)(CLAMP(0.5f - outside[i], 0, 1) * 255 + 0.5f) * 0x01010101;
        // Nothing changes until the edge, which is at least that far away.
        const int end = MIN(x + MAX((int)fabsf(outside[BATCH - 1]) - 1, 0), width);
        while (value && x < end)
            row[x++] = value;
        x = end;
    }
}

// Returns a bitmap of the capsule's extent, with the capsule in white.
static struct surface capsule_bitmap(struct capsule capsule)
{
    const struct box extent = capsule_extent(capsule);
    const struct surface bitmap =
        bitmap_create(extent.right - extent.left, extent.bottom - extent.top);
    for (int y = 0; y < bitmap.height; y++)
        capsule_row(surface_row(&bitmap, y), bitmap.width, capsule,
                    vec(extent.left + 0.5f, extent.top + y + 0.5f));
    return bitmap;
}

// Consumes a bitmap whose corner, once oriented by `to`, lies at (left, top) from the point it is
// drawn at.
static struct raster raster_of_bitmap(struct surface bitmap, struct orientation to, int left,
                                      int top, enum rotation rotation)
{
    bitmap_orient(&bitmap, to.mirror_x, to.mirror_y, to.turn);
    const struct box ink = bitmap_ink(&bitmap);
    struct raster raster = {.extent = box_shift(ink, left, top)};
    bitmap_orient(&bitmap, false, false, rotation);
    const struct surface inked =
        bitmap_part(&bitmap, box_turn(ink, bitmap.width, bitmap.height, rotation));
    tiled_image_init(&raster.image, &inked);
    bitmap_destroy(&bitmap);
    return raster;
}

static struct raster raster_of_resampler(struct resampler *resampler, struct orientation to,
                                         enum rotation rotation)
{
    const struct row_source rows = resampler_rows(resampler);
    if (rows.width * rows.height < LARGE_PIXELS)
        return raster_of_bitmap(resampler_into_bitmap(resampler), to, 0, 0, rotation);
    struct sparse_bitmap sparse;
    sparse_bitmap_init(&sparse, rows);
    resampler_destroy(resampler);

    struct box ink = sparse.ink;
    if (to.mirror_x)
        ink = (struct box){rows.width - ink.right, ink.top, rows.width - ink.left, ink.bottom};
    if (to.mirror_y)
        ink = (struct box){ink.left, rows.height - ink.bottom, ink.right, rows.height - ink.top};
    const bool swaps = rotation_swaps_axes(to.turn);
    struct raster raster = {.extent = box_turn(ink, swaps ? rows.height : rows.width,
                                               swaps ? rows.width : rows.height, to.turn)};
    sparse_bitmap_pack(&sparse, to.mirror_x, to.mirror_y, (to.turn + rotation) % 4, &raster.image);
    sparse_bitmap_finish(&sparse);
    return raster;
}

static struct raster stretched_raster(const struct raster_params *params, enum rotation rotation)
{
    const struct orientation to = params->stretched.to;
    const bool swaps = rotation_swaps_axes(to.turn);
    const int width = swaps ? params->stretched.height : params->stretched.width;
    const int height = swaps ? params->stretched.width : params->stretched.height;
    if (sprite_is_slide(params->sprite))
        return raster_of_bitmap(sprite_read_slide(params->sprite, width, height), to, 0, 0,
                                rotation);
    return raster_of_resampler(
        resampler_create_part(sprite_image(params->sprite), params->part, width, height), to,
        rotation);
}

// It holds one period and a little more, starting `phase` steps into a pixel.
static struct raster strip_raster(const struct raster_params *params, enum rotation rotation)
{
    const struct rle_image *image = sprite_image(params->sprite);
    const vec2 size = params->strip.size;
    const int width = (int)ceilf(size.x) + 1, height = (int)ceilf(size.y);
    const vec2 step = vec(image->width / size.x, image->height / size.y);
    const struct rect window = {-step.x * params->strip.phase / STRIP_PHASES, 0, width * step.x,
                                height * step.y};
    return raster_of_resampler(resampler_create_repeated(image, window, width, height),
                               (struct orientation){0}, rotation);
}

static struct raster rasterise_kind(const struct raster_params *params, enum rotation rotation,
                                    struct rasteriser *rasteriser)
{
    struct surface bitmap;
    int left = 0, top = 0;
    switch (params->kind) {
    case RASTER_STRETCHED:
        return stretched_raster(params, rotation);
    case RASTER_STRIP:
        return strip_raster(params, rotation);
    case RASTER_TURNED:
        bitmap = turned_bitmap(params, rasteriser->mipmaps);
        break;
    case RASTER_CAPSULE:
        left = capsule_extent(params->capsule).left;
        top = capsule_extent(params->capsule).top;
        bitmap = capsule_bitmap(params->capsule);
        break;
    default:
        bitmap = text_raster_render(rasteriser->font_stack, params->text.chars, params->text.style,
                                    &left, &top);
    }
    return raster_of_bitmap(bitmap, (struct orientation){0}, left, top, rotation);
}

struct raster rasterise(const struct raster_params *params, enum rotation rotation,
                        struct rasteriser *rasteriser)
{
    struct raster raster = rasterise_kind(params, rotation, rasteriser);
    raster.key = raster_key(params, rotation);
    return raster;
}
