// Loads a theme into its users: the renderer's sprites and fonts, the mixer and the level cache.
// `assets_init` reads only names; a loader thread decodes the files behind the title screen.
#pragma once

#include <pthread.h>
#include <stdatomic.h>

#include "app/brand_loader.h"
#include "games/level_cache.h"
#include "gfx/compose/renderer.h"
#include "sound/mixer.h"

struct assets {
    struct theme *theme;
    const struct game *only_game; // if set, other games' art and sounds are left on the disk
    bool unseen;                  // nothing will be drawn, so the loader skips the art
    struct sprites *sprites;
    struct renderer *renderer;
    struct level_cache *level_cache;
    struct mixer *mixer;
    struct brand_loader *brand; // made by `configure_assets`

    pthread_t loader;
    bool loading, reported;
    atomic_bool loaded;
    struct problems problems; // the loader thread's own until `loaded`
};

// Returns false, with a problem, if our own files are missing. Call `assets_finish` either way.
bool assets_init(struct assets *assets, const char *share, const char *theme_dir,
                 const struct game *only_game, struct problems *problems);
void assets_finish(struct assets *assets);

// Starts the loader, or with `wait` does its work. A second call does nothing.
void assets_load(struct assets *assets, bool wait);

// Adds what was wrong with the files, once, when all is loaded. Returns whether it just did.
bool assets_report(struct assets *assets, struct problems *problems);
