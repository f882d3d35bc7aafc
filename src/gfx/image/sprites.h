// Every sprite's master picture, by name. Adding one only notes its file. It is decoded when it
// is first drawn or when the loader thread reaches it, whichever comes first, so the first frame
// waits for its own art and no other. No thread ever waits for another here: if two need a sprite
// at once, both decode it.
#pragma once

#include "base/error.h"
#include "base/geometry.h"
#include "gfx/image/rle_image.h"

struct sprites;

struct sprites *sprites_create(void);
void sprites_destroy(struct sprites *sprites);

// Notes a picture. If the name is taken, the new picture is fitted to the size of the old one,
// which is also used in its place should it not decode. It keeps its own proportions if the old one
// has clear corners, as a logo has, and is otherwise stretched, as a tile must be.
// Call this and the next two before any other thread is about.
void sprites_add(struct sprites *sprites, const char *name, const char *path);

// Does the same, and mounts a new picture that is opaque on a card; see logo_card.h.
void sprites_add_logo(struct sprites *sprites, const char *name, const char *path, colour outline);

// Notes a picture that is too large to keep. It has no master, but is decoded at the size that it
// is drawn at, each time that it comes up. Only `draw_sprite_over` can draw it.
void sprites_add_slide(struct sprites *sprites, const char *name, const char *path);

// Decodes all that is left, and reports each file that could not be. It may run on another thread
// while frames are drawn.
void sprites_decode_all(struct sprites *sprites, struct problems *problems);

// Does that for the slides alone, so that `sprites_is_loaded` knows about them.
void sprites_decode_slides(struct sprites *sprites, struct problems *problems);

// Makes those return early, from any thread.
void sprites_cancel_decoding(struct sprites *sprites);

// Says whether it has been decoded, and its first file could be read. It never waits.
bool sprites_is_loaded(const struct sprites *sprites, const char *name);

// The rest is for the renderer.

struct sprite;

// Returns NULL if no sprite has that name.
struct sprite *sprites_find(const struct sprites *sprites, const char *name);

// Returns its size in pixels, without decoding it. A picture of the owner's own that is an SVG has
// no size until it is decoded, and is meanwhile one pixel.
vec2 sprite_size(struct sprite *sprite);

// Says whether it is still to be decoded, and that would hold up frames: an SVG, a slide, or a
// picture of several megapixels.
bool sprite_is_slow(struct sprite *sprite);

void sprite_decode(struct sprite *sprite);

// Returns its picture, decoding it if need be. One that cannot be read is clear.
const struct rle_image *sprite_image(struct sprite *sprite);

bool sprite_is_slide(const struct sprite *sprite);

// Returns a slide's bitmap at that size, which is clear if the file cannot be read.
struct surface sprite_read_slide(const struct sprite *sprite, int width, int height);
