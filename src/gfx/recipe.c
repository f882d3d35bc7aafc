#include "gfx/recipe.h"

#include <string.h>

#include "base/hash.h"
#include "gfx/bitmap.h"
#include "gfx/box.h"
#include "gfx/resample.h"
#include "gfx/sparse_bitmap.h"
#include "gfx/sprites.h"
#include "gfx/typeface.h"

enum { REDUCTIONS_BYTES = 512 << 10 };

// A stamp of this many pixels is made by way of a sparse bitmap.
enum { LARGE_PIXELS = 128 << 10 };

// Setting a letter takes about as long as making this many pixels.
enum { LETTER_COST = 6000 };

// Each reduction of a master is this much of the one before.
static const float REDUCTION = 0.71f;

void toolkit_init(struct toolkit *toolkit)
{
    *toolkit = (struct toolkit){typeface_create(), cache_create()};
}

void toolkit_finish(struct toolkit *toolkit)
{
    typeface_destroy(toolkit->typeface);
    cache_destroy(toolkit->reductions);
}

static uint64_t part_key(uint64_t start, struct box part)
{
    return STAMP_KEY(start, key_pair(part.left, part.top), key_pair(part.right, part.bottom));
}

uint64_t recipe_key(const struct recipe *recipe, enum rotation rotation)
{
    const uint64_t start = hash_add((uintptr_t)recipe->sprite, key_pair(recipe->kind, rotation));
    switch (recipe->kind) {
    case RECIPE_STRETCHED:
        return STAMP_KEY(part_key(start, recipe->part),
                         key_pair(recipe->stretched.width, recipe->stretched.height),
                         recipe->stretched.turn << 2 | recipe->stretched.mirror_y << 1 |
                             recipe->stretched.mirror_x);
    case RECIPE_TURNED:
        return hash_float(
            hash_add(part_key(start, recipe->part),
                     key_pair((int)recipe->turned.size.x, (int)recipe->turned.size.y)),
            recipe->turned.angle);
    case RECIPE_STRIP:
        return STAMP_KEY(start, recipe->strip.phase, nearest_pixel(recipe->strip.size.x * 16),
                         nearest_pixel(recipe->strip.size.y * 16));
    case RECIPE_CAPSULE:
        return hash_float(hash_add(start, key_pair(recipe->capsule.x, recipe->capsule.y)),
                          recipe->capsule.radius);
    default: {
        const struct type_style style = recipe->text.style;
        const uint64_t colours = hash_add(start, key_pair(style.fill, style.outline));
        return hash_text(hash_float(hash_float(colours, style.size), style.edge),
                         recipe->text.chars);
    }
    }
}

int recipe_cost(const struct recipe *recipe, struct box box)
{
    const int pixels = (box.right - box.left) * (box.bottom - box.top);
    if (recipe->kind == RECIPE_TEXT)
        return pixels + (int)strnlen(recipe->text.chars, UINT8_MAX) * LETTER_COST;
    const vec2 master = recipe->sprite ? sprite_size(recipe->sprite) : vec(0, 0);
    return pixels + (int)(master.x * master.y / 2);
}

// Returns part of the sprite's bitmap, reduced to not much over `size`. The reductions are few and
// are kept, so that each new size or angle of a large master costs only as much as it shows.
static struct surface reduced_bitmap(struct sprite *sprite, struct box part, vec2 size,
                                     struct cache *reductions)
{
    vec2 least = vec(part.right - part.left, part.bottom - part.top);
    while (least.x > 3 && least.x * REDUCTION >= size.x)
        least.x = ceilf(least.x * REDUCTION);
    while (least.y > 3 && least.y * REDUCTION >= size.y)
        least.y = ceilf(least.y * REDUCTION);

    struct stamp stamp = {
        .key = STAMP_KEY(part_key((uintptr_t)sprite, part), (int)least.x, (int)least.y)};
    const struct stamp *kept = cache_find(reductions, stamp.key);
    if (kept)
        return image_unpack(&kept->image);
    const struct surface bitmap = resampler_into_bitmap(
        resampler_create_part(sprite_master(sprite), part, (int)least.x, (int)least.y));
    image_init(&stamp.image, &bitmap);
    cache_add(reductions, stamp);
    cache_trim(reductions, REDUCTIONS_BYTES);
    return bitmap;
}

static struct surface turned_bitmap(const struct recipe *recipe, struct cache *reductions)
{
    const vec2 size = recipe->turned.size;
    struct surface source =
        reduced_bitmap(recipe->sprite, recipe->part, vec(fabsf(size.x), fabsf(size.y)), reductions);
    const struct surface bitmap = bitmap_turn(&source, size, recipe->turned.angle);
    bitmap_destroy(&source);
    return bitmap;
}

// How a picture is still to be mirrored and then turned, to be upright.
struct orientation {
    bool mirror_x, mirror_y;
    enum rotation turn;
};

// Takes a bitmap whose corner, once upright, lies at (left, top) from the point it is drawn at.
static struct stamp stamp_of_bitmap(struct surface bitmap, struct orientation to, int left, int top,
                                    enum rotation rotation)
{
    bitmap_orient(&bitmap, to.mirror_x, to.mirror_y, to.turn);
    const struct box ink = bitmap_ink(&bitmap);
    struct stamp stamp = {.extent = box_shift(ink, left, top)};
    bitmap_orient(&bitmap, false, false, rotation);
    const struct surface inked =
        bitmap_part(&bitmap, box_turn(ink, bitmap.width, bitmap.height, rotation));
    image_init(&stamp.image, &inked);
    bitmap_destroy(&bitmap);
    return stamp;
}

static struct stamp stamp_of_resampler(struct resampler *resampler, struct orientation to,
                                       enum rotation rotation)
{
    const struct row_source rows = resampler_rows(resampler);
    if (rows.width * rows.height < LARGE_PIXELS)
        return stamp_of_bitmap(resampler_into_bitmap(resampler), to, 0, 0, rotation);
    struct sparse_bitmap sparse;
    sparse_bitmap_init(&sparse, rows);
    resampler_destroy(resampler);

    struct box ink = sparse.ink;
    if (to.mirror_x)
        ink = (struct box){rows.width - ink.right, ink.top, rows.width - ink.left, ink.bottom};
    if (to.mirror_y)
        ink = (struct box){ink.left, rows.height - ink.bottom, ink.right, rows.height - ink.top};
    const bool swaps = rotation_swaps_axes(to.turn);
    struct stamp stamp = {.extent = box_turn(ink, swaps ? rows.height : rows.width,
                                             swaps ? rows.width : rows.height, to.turn)};
    sparse_bitmap_pack(&sparse, to.mirror_x, to.mirror_y, (to.turn + rotation) % 4, &stamp.image);
    sparse_bitmap_finish(&sparse);
    return stamp;
}

static struct stamp stretched_stamp(const struct recipe *recipe, enum rotation rotation)
{
    const struct orientation to = {recipe->stretched.mirror_x, recipe->stretched.mirror_y,
                                   recipe->stretched.turn};
    const bool swaps = rotation_swaps_axes(to.turn);
    const int width = swaps ? recipe->stretched.height : recipe->stretched.width;
    const int height = swaps ? recipe->stretched.width : recipe->stretched.height;
    if (sprite_is_slide(recipe->sprite))
        return stamp_of_bitmap(sprite_read_slide(recipe->sprite, width, height), to, 0, 0,
                               rotation);
    return stamp_of_resampler(
        resampler_create_part(sprite_master(recipe->sprite), recipe->part, width, height), to,
        rotation);
}

// It holds one period and a little more, starting `phase` steps into a pixel.
static struct stamp strip_stamp(const struct recipe *recipe, enum rotation rotation)
{
    const struct master *master = sprite_master(recipe->sprite);
    const vec2 size = recipe->strip.size;
    const int width = (int)ceilf(size.x) + 1, height = (int)ceilf(size.y);
    const vec2 step = vec(master->width / size.x, master->height / size.y);
    const struct rect window = {-step.x * recipe->strip.phase / STRIP_PHASES, 0, width * step.x,
                                height * step.y};
    return stamp_of_resampler(resampler_create_repeated(master, window, width, height),
                              (struct orientation){0}, rotation);
}

static struct stamp make(const struct recipe *recipe, enum rotation rotation,
                         struct toolkit *toolkit)
{
    struct surface bitmap;
    int left = 0, top = 0;
    switch (recipe->kind) {
    case RECIPE_STRETCHED:
        return stretched_stamp(recipe, rotation);
    case RECIPE_STRIP:
        return strip_stamp(recipe, rotation);
    case RECIPE_TURNED:
        bitmap = turned_bitmap(recipe, toolkit->reductions);
        break;
    case RECIPE_CAPSULE:
        left = capsule_extent(recipe->capsule).left;
        top = capsule_extent(recipe->capsule).top;
        bitmap = capsule_bitmap(recipe->capsule);
        break;
    default:
        bitmap =
            typeset_render(toolkit->typeface, recipe->text.chars, recipe->text.style, &left, &top);
    }
    return stamp_of_bitmap(bitmap, (struct orientation){0}, left, top, rotation);
}

struct stamp recipe_make(const struct recipe *recipe, enum rotation rotation,
                         struct toolkit *toolkit)
{
    struct stamp stamp = make(recipe, rotation, toolkit);
    stamp.key = recipe_key(recipe, rotation);
    return stamp;
}
