// Every sprite's master picture, by name. Adding one only notes its file. It is decoded when it
// is first drawn or when the loader thread reaches it, whichever comes first, so the first frame
// waits for its own art and no other.
#pragma once

#include "base/error.h"
#include "base/geometry.h"
#include "gfx/master.h"

struct sprites;

struct sprites *sprites_create(void);
void sprites_destroy(struct sprites *sprites);

// Notes a PNG. If the name is taken, the new picture is fitted to the size of the old one, which
// is also used in its place should it not decode. It keeps its own proportions if the old one has
// clear corners, as a logo has, and is otherwise stretched, as a tile must be.
// Call it before any other thread is about.
void sprites_add(struct sprites *sprites, const char *name, const char *path);

// Decodes all that is left, and reports each file that could not be. It may run on another thread
// while frames are drawn.
void sprites_decode_all(struct sprites *sprites, struct problems *problems);

// Says whether its first file could be read, decoding it if need be.
bool sprites_is_whole(const struct sprites *sprites, const char *name);

// The rest is for the renderer.

struct sprite;

// Returns NULL if no sprite has that name.
struct sprite *sprites_find(const struct sprites *sprites, const char *name);

// Returns its size in pixels, without decoding it.
vec2 sprite_size(struct sprite *sprite);

// Returns its picture. One that cannot be read is clear.
const struct master *sprite_master(struct sprite *sprite);
