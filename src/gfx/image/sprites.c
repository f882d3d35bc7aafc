#include "gfx/image/sprites.h"

#include <malloc.h>
#include <stdatomic.h>
#include <stdlib.h>
#include <string.h>

#include "base/log.h"
#include "base/name_table.h"
#include "gfx/image/logo_card.h"
#include "gfx/image/picture.h"
#include "gfx/raster/bitmap.h"

// A frame may decode a picture of up to this many pixels, which all of ours are within.
enum { QUICK_PIXELS = 1920 * 1200 };

// A slide is decoded this small to check that its file is sound.
static const struct extent SLIDE_CHECK_SIZE = {480, 480};

// In the order that the loader takes them.
enum sprite_kind { SPRITE_LOGO, SPRITE_PLAIN, SPRITE_SLIDE, SPRITE_KIND_COUNT };

// What the files' headers say.
struct sprite_headers {
    struct extent size; // zero for an SVG
    bool slow;
};

struct decoded_sprite {
    struct rle_image image; // of a slide, only the size
    bool blank;
    char *fault; // why a file was not used
};

struct sprite {
    char *path, *override_path;
    enum sprite_kind kind;
    colour outline; // of a logo's card
    // Each is set once, by the first thread to have it ready.
    _Atomic(struct sprite_headers *) headers;
    _Atomic(struct decoded_sprite *) decoded;
};

struct sprites {
    struct name_table names;
    struct sprite **items; // by the index of their names
    atomic_bool cancelled;
};

struct sprites *sprites_create(void)
{
    return allocate(1, sizeof(struct sprites));
}

static void decoded_destroy(struct decoded_sprite *decoded)
{
    if (!decoded)
        return;
    rle_image_finish(&decoded->image);
    free(decoded->fault);
    free(decoded);
}

void sprites_destroy(struct sprites *sprites)
{
    if (!sprites)
        return;
    for (int i = 0; i < sprites->names.count; i++) {
        struct sprite *sprite = sprites->items[i];
        decoded_destroy(sprite->decoded);
        free(sprite->headers);
        free(sprite->path);
        free(sprite->override_path);
        free(sprite);
    }
    name_table_finish(&sprites->names);
    free(sprites->items);
    free(sprites);
}

struct sprite *sprites_find(const struct sprites *sprites, const char *name)
{
    const int index = name_table_find(&sprites->names, name);
    return index < 0 ? NULL : sprites->items[index];
}

static struct sprite *add(struct sprites *sprites, const char *name, const char *path,
                          enum sprite_kind kind)
{
    struct sprite *sprite = sprites_find(sprites, name);
    if (!sprite) {
        const int index = name_table_add(&sprites->names, name);
        sprites->items = allocate_one_more(sprites->items, index, sizeof(struct sprite *));
        sprites->items[index] = sprite = allocate(1, sizeof *sprite);
    }
    char **place = sprite->path && kind != SPRITE_SLIDE ? &sprite->override_path : &sprite->path;
    free(*place);
    *place = allocate_text("%s", path);
    sprite->kind = kind;
    return sprite;
}

void sprites_add(struct sprites *sprites, const char *name, const char *path)
{
    add(sprites, name, path, SPRITE_PLAIN);
}

void sprites_add_logo(struct sprites *sprites, const char *name, const char *path, colour outline)
{
    add(sprites, name, path, SPRITE_LOGO)->outline = outline;
}

void sprites_add_slide(struct sprites *sprites, const char *name, const char *path)
{
    add(sprites, name, path, SPRITE_SLIDE);
}

void sprites_add_bitmap(struct sprites *sprites, const char *name, const struct surface *bitmap)
{
    struct decoded_sprite *decoded = allocate(1, sizeof *decoded);
    rle_image_init(&decoded->image, bitmap);
    add(sprites, name, "", SPRITE_PLAIN)->decoded = decoded;
}

static struct extent measure(const char *path)
{
    struct extent size = {1, 1};
    struct error reported_on_decoding;
    picture_measure(path, &size, &reported_on_decoding);
    return size;
}

static bool is_slow(struct extent size)
{
    return !size.width || size.width * size.height > QUICK_PIXELS;
}

static const struct sprite_headers *headers_of(struct sprite *sprite)
{
    if (sprite->headers)
        return sprite->headers;
    const struct extent size = measure(sprite->path);
    struct sprite_headers *headers = allocate(1, sizeof *headers), *none = NULL;
    headers->size = size.width ? picture_sprite_size(size) : size;
    headers->slow =
        is_slow(size) || (sprite->override_path && is_slow(measure(sprite->override_path)));
    if (!atomic_compare_exchange_strong(&sprite->headers, &none, headers))
        free(headers);
    return sprite->headers;
}

vec2 sprite_size(struct sprite *sprite)
{
    const struct decoded_sprite *decoded = sprite->decoded;
    if (decoded)
        return vec(decoded->image.width, decoded->image.height);
    const struct extent size = headers_of(sprite)->size;
    return vec(MAX(size.width, 1), MAX(size.height, 1));
}

bool sprite_is_slow(struct sprite *sprite)
{
    return !sprite->decoded && (sprite_is_slide(sprite) || headers_of(sprite)->slow);
}

// Says whether all four corners are transparent, as a logo's are and a tile's are not.
static bool is_cut_out(const struct surface *bitmap)
{
    const pixel *top = surface_row(bitmap, 0), *bottom = surface_row(bitmap, bitmap->height - 1);
    return !(top[0] | top[bitmap->width - 1] | bottom[0] | bottom[bitmap->width - 1]);
}

// Draws the owner's picture in place of ours.
static bool draw_override(const struct sprite *sprite, const struct surface *ours,
                          struct error *error)
{
    struct surface theirs;
    if (!picture_read_scaled(sprite->override_path, (struct extent){ours->width, ours->height},
                             is_cut_out(ours) ? PICTURE_CONTAIN : PICTURE_STRETCH, &theirs, error))
        return false;
    if (sprite->kind == SPRITE_LOGO)
        logo_card_mount(&theirs, sprite->override_path, ours, sprite->outline);
    const int left = (ours->width - theirs.width) / 2, top = (ours->height - theirs.height) / 2;
    memset(ours->pixels, 0, (size_t)ours->pitch * ours->height);
    for (int y = 0; y < theirs.height; y++)
        memcpy(surface_row(ours, top + y) + left, surface_row(&theirs, y), theirs.pitch);
    bitmap_destroy(&theirs);
    return true;
}

static void replace_image(struct rle_image *image, const struct surface *bitmap)
{
    rle_image_finish(image);
    rle_image_init(image, bitmap);
}

static void decode_image(const struct sprite *sprite, struct extent size,
                         struct decoded_sprite *decoded)
{
    struct error error;
    struct rle_image *image = &decoded->image;
    if (!picture_read(sprite->path, image, &error))
        decoded->fault = allocate_text("%s", error.message);
    // `sprite_size` may have returned the header's size, so keep it even if the file has changed.
    decoded->blank = decoded->fault ||
                     (size.width && (image->width != size.width || image->height != size.height));
    if (decoded->blank) {
        struct surface clear = bitmap_create(MAX(size.width, 1), MAX(size.height, 1));
        replace_image(image, &clear);
        bitmap_destroy(&clear);
    }
    if (!sprite->override_path)
        return;
    struct surface bitmap = rle_image_unpack(image);
    if (draw_override(sprite, &bitmap, &error))
        replace_image(image, &bitmap);
    else if (!decoded->fault)
        decoded->fault = allocate_text("%s", error.message);
    bitmap_destroy(&bitmap);
}

static void check_slide(const struct sprite *sprite, struct extent size,
                        struct decoded_sprite *decoded)
{
    struct error error;
    struct surface preview = {0};
    decoded->blank =
        !picture_read_scaled(sprite->path, SLIDE_CHECK_SIZE, PICTURE_CONTAIN, &preview, &error);
    if (decoded->blank)
        decoded->fault = allocate_text("%s", error.message);
    decoded->image.width = size.width ? size.width : MAX(preview.width, 1);
    decoded->image.height = size.height ? size.height : MAX(preview.height, 1);
    bitmap_destroy(&preview);
}

void sprite_decode(struct sprite *sprite)
{
    if (sprite->decoded)
        return;
    struct decoded_sprite *decoded = allocate(1, sizeof *decoded), *none = NULL;
    (sprite_is_slide(sprite) ? check_slide : decode_image)(sprite, headers_of(sprite)->size,
                                                           decoded);
    if (!atomic_compare_exchange_strong(&sprite->decoded, &none, decoded))
        decoded_destroy(decoded);
}

const struct rle_image *sprite_image(struct sprite *sprite)
{
    assert(!sprite_is_slide(sprite));
    sprite_decode(sprite);
    return &sprite->decoded->image;
}

bool sprite_is_slide(const struct sprite *sprite)
{
    return sprite->kind == SPRITE_SLIDE;
}

struct surface sprite_read_slide(const struct sprite *sprite, int width, int height)
{
    struct surface bitmap;
    struct error error;
    if (picture_read_scaled(sprite->path, (struct extent){width, height}, PICTURE_STRETCH, &bitmap,
                            &error))
        return bitmap;
    log_message("%s", error.message);
    return bitmap_create(width, height);
}

bool sprites_is_loaded(const struct sprites *sprites, const char *name)
{
    const struct decoded_sprite *decoded = sprites_find(sprites, name)->decoded;
    return decoded && !decoded->blank;
}

static void decode_kind(struct sprites *sprites, enum sprite_kind kind, struct problems *problems)
{
    for (int i = 0; i < sprites->names.count && !sprites->cancelled; i++) {
        struct sprite *sprite = sprites->items[i];
        if (sprite->kind != kind)
            continue;
        sprite_decode(sprite);
        if (sprite->decoded->fault)
            problems_add(problems, "%s", sprite->decoded->fault);
    }
}

void sprites_decode_slides(struct sprites *sprites, struct problems *problems)
{
    decode_kind(sprites, SPRITE_SLIDE, problems);
}

void sprites_decode_all(struct sprites *sprites, struct problems *problems)
{
    for (enum sprite_kind kind = 0; kind < SPRITE_KIND_COUNT; kind++)
        decode_kind(sprites, kind, problems);
    malloc_trim(0);
}

void sprites_cancel_decoding(struct sprites *sprites)
{
    sprites->cancelled = true;
}
