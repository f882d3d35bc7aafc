// The program's entry to gfx. A frame is `renderer_begin`, any calls from draw.h, `renderer_paint`.
// Draw calls get rasters from the sprite cache (raster/) and add them to the draw list, which the
// compositor then paints. The renderer owns those three, and the fonts.
#pragma once

#include "base/error.h"
#include "base/pixel.h"
#include "gfx/compose/frame.h"
#include "gfx/image/sprites.h"
#include "gfx/view.h"

struct renderer;
struct system_fonts;

// Returns NULL if the font cannot be read. The sprites must outlive the renderer.
struct renderer *renderer_create(struct sprites *sprites, const char *font_path,
                                 struct error *error);
void renderer_destroy(struct renderer *renderer);

// Adds a font to use instead, for every letter that it has. Call it before drawing.
bool renderer_add_font(struct renderer *renderer, const char *path, struct error *error);

// Returns the installed fonts, which supply letters that those lack. Any thread may use them.
struct system_fonts *renderer_system_fonts(const struct renderer *renderer);

// From now on worker threads make most rasters; see sprite_cache.h. Frames then take an even time,
// but are no longer exactly reproducible.
void renderer_start_worker(struct renderer *renderer);

// Says whether those threads have jobs left.
bool renderer_worker_is_busy(const struct renderer *renderer);

// Shares the painting of each frame between that many threads, counting the caller's.
void renderer_use_threads(struct renderer *renderer, int threads);

// Starts a frame for a display of that many pixels, and returns its upright view. It starts black.
struct view renderer_begin(struct renderer *renderer, int width, int height,
                           enum rotation rotation);

// Says whether the frame differs from the one painted last. If not, it need not be painted.
bool renderer_changed(const struct renderer *renderer);

// Paints the frame, never reading `target`. `age` is how many paints ago the target was last
// painted: 1 with a single buffer, 2 with two, and 0 for unknown content, which repaints it all.
void renderer_paint(struct renderer *renderer, const struct surface *target, int age);

// Returns a box around all that the last paint wrote, which is all zero if it wrote nothing.
struct box renderer_painted(const struct renderer *renderer);

// Returns what has been drawn, until the next frame begins.
const struct frame *renderer_frame(const struct renderer *renderer);

// Returns how often a sprite was asked for by a name that none has, which is a bug.
int renderer_missing_sprites(const struct renderer *renderer);
