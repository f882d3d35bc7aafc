#include "gfx/recipe.h"

#include <string.h>

#include "base/hash.h"
#include "gfx/bitmap.h"
#include "gfx/box.h"
#include "gfx/resample.h"
#include "gfx/sprites.h"
#include "gfx/typeface.h"

enum { REDUCTIONS_BYTES = 512 << 10 };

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
    const struct surface bitmap =
        resample_part(sprite_master(sprite), part, (int)least.x, (int)least.y);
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

static struct surface stretched_bitmap(const struct recipe *recipe)
{
    const bool swaps = rotation_swaps_axes(recipe->stretched.turn);
    const int width = swaps ? recipe->stretched.height : recipe->stretched.width;
    const int height = swaps ? recipe->stretched.width : recipe->stretched.height;
    struct surface bitmap =
        sprite_is_slide(recipe->sprite)
            ? sprite_read_slide(recipe->sprite, width, height)
            : resample_part(sprite_master(recipe->sprite), recipe->part, width, height);
    bitmap_orient(&bitmap, recipe->stretched.mirror_x, recipe->stretched.mirror_y,
                  recipe->stretched.turn);
    return bitmap;
}

// Returns one period and a little more, starting `phase` steps into a pixel.
static struct surface strip_bitmap(const struct recipe *recipe)
{
    const struct master *master = sprite_master(recipe->sprite);
    const vec2 size = recipe->strip.size;
    const int width = (int)ceilf(size.x) + 1, height = (int)ceilf(size.y);
    const vec2 step = vec(master->width / size.x, master->height / size.y);
    const struct rect window = {-step.x * recipe->strip.phase / STRIP_PHASES, 0, width * step.x,
                                height * step.y};
    return resample_repeated(master, window, width, height);
}

// Returns the upright picture, and where its corner lies from the point that it is drawn at.
static struct surface upright_bitmap(const struct recipe *recipe, struct toolkit *toolkit,
                                     int *left, int *top)
{
    *left = *top = 0;
    switch (recipe->kind) {
    case RECIPE_STRETCHED:
        return stretched_bitmap(recipe);
    case RECIPE_TURNED:
        return turned_bitmap(recipe, toolkit->reductions);
    case RECIPE_STRIP:
        return strip_bitmap(recipe);
    case RECIPE_CAPSULE:
        *left = capsule_extent(recipe->capsule).left;
        *top = capsule_extent(recipe->capsule).top;
        return capsule_bitmap(recipe->capsule);
    default:
        return typeset_render(toolkit->typeface, recipe->text.chars, recipe->text.style, left, top);
    }
}

struct stamp recipe_make(const struct recipe *recipe, enum rotation rotation,
                         struct toolkit *toolkit)
{
    int left, top;
    struct surface bitmap = upright_bitmap(recipe, toolkit, &left, &top);
    const struct box ink = bitmap_ink(&bitmap);
    struct stamp stamp = {.key = recipe_key(recipe, rotation), .extent = box_shift(ink, left, top)};
    bitmap_orient(&bitmap, false, false, rotation);
    const struct surface inked =
        bitmap_part(&bitmap, box_turn(ink, bitmap.width, bitmap.height, rotation));
    image_init(&stamp.image, &inked);
    bitmap_destroy(&bitmap);
    return stamp;
}
