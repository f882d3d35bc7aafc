// The theme's art, sounds and maps, handed to those who use them. Only their names are read at
// first; a loader thread decodes them behind the title screen.
#pragma once

#include <pthread.h>
#include <stdatomic.h>

#include "games/shelf.h"
#include "gfx/renderer.h"
#include "sound/mixer.h"

struct media {
    struct theme *theme;
    const struct game *only_game; // if so, the others' art and sounds are left on the disk
    bool unseen;                  // nothing will be drawn, so the loader passes over the art
    struct sprites *sprites;
    struct renderer *renderer;
    struct shelf *shelf;
    struct mixer *mixer;

    pthread_t loader;
    bool loading, reported;
    atomic_bool loaded;
    struct problems problems; // the loader's, until it has loaded
};

// Returns false, with a problem, if our own files are missing. Call `media_finish` either way.
bool media_init(struct media *media, const char *share, const char *theme_dir,
                const struct game *only_game, struct problems *problems);
void media_finish(struct media *media);

// Starts the loader, or with `wait` does its work. A second call does nothing.
void media_load(struct media *media, bool wait);

// Adds what was wrong with the files, once, when all is loaded. Returns whether it just did.
bool media_report(struct media *media, struct problems *problems);
