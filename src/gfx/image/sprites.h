// The table of sprites: their files and decoded images, by name. Adding one only records its path.
// It is decoded when first drawn or when the loader thread reaches it, so the first frame waits for
// its own art and no other. There are no locks: if two threads need a sprite at once, both decode
// it. Copies scaled for the display are kept elsewhere, in raster/sprite_cache.h.
#pragma once

#include "base/error.h"
#include "base/geometry.h"
#include "gfx/image/rle_image.h"

struct sprites;

struct sprites *sprites_create(void);
void sprites_destroy(struct sprites *sprites);

// Adding a name again overrides it. The override is scaled to the original's size: in proportion if
// the original has transparent corners, like a logo, or else stretched, like a tile. If it cannot
// be decoded, the original is used. Add everything before another thread uses the table.
void sprites_add(struct sprites *sprites, const char *name, const char *path);

// Does the same, and puts an opaque override on a card; see logo_card.h.
void sprites_add_logo(struct sprites *sprites, const char *name, const char *path, colour outline);

// Adds a picture that is too large to keep. It is decoded at the size that it is drawn at, each
// time that it comes up. Only `draw_sprite_over` can draw it.
void sprites_add_slide(struct sprites *sprites, const char *name, const char *path);

// Adds a picture that is already in memory, under a new name. It may be called between frames, but
// not during `sprites_decode_all`.
void sprites_add_bitmap(struct sprites *sprites, const char *name, const struct surface *bitmap);

// Decodes all that is left, and reports each file that could not be. It may run on another thread
// while frames are drawn.
void sprites_decode_all(struct sprites *sprites, struct problems *problems);

// Does that for the slides alone, so that `sprites_is_loaded` knows about them.
void sprites_decode_slides(struct sprites *sprites, struct problems *problems);

// Makes those return early, from any thread.
void sprites_cancel_decoding(struct sprites *sprites);

// Says whether it has been decoded, and its original file could be read. It never waits.
bool sprites_is_loaded(const struct sprites *sprites, const char *name);

// The rest is for the renderer.

struct sprite;

// Returns NULL if no sprite has that name.
struct sprite *sprites_find(const struct sprites *sprites, const char *name);

// Returns its size in pixels, without decoding it. An SVG that overrides nothing counts as one
// pixel until it is decoded.
vec2 sprite_size(struct sprite *sprite);

// Says whether it is still to be decoded, and that would hold up frames: an SVG, a slide, or a
// picture of several megapixels.
bool sprite_is_slow(struct sprite *sprite);

void sprite_decode(struct sprite *sprite);

// Returns its image, decoding it if need be. One that cannot be read is transparent.
const struct rle_image *sprite_image(struct sprite *sprite);

bool sprite_is_slide(const struct sprite *sprite);

// Returns a slide's bitmap at that size, which is transparent if the file cannot be read.
struct surface sprite_read_slide(const struct sprite *sprite, int width, int height);
