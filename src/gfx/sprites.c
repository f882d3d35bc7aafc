#include "gfx/sprites.h"

#include <malloc.h>
#include <pthread.h>
#include <stdatomic.h>
#include <stdlib.h>
#include <string.h>

#include "base/hash.h"
#include "gfx/bitmap.h"
#include "gfx/picture.h"
#include "gfx/resample.h"

enum { BUCKETS = 1024 };

struct sprite {
    struct sprite *next; // in its bucket
    char *name, *path, *override_path;
    pthread_mutex_t lock; // held to fill in what follows
    atomic_bool measured, decoded;
    vec2 size;
    struct master master;
    bool blank;
    char *fault; // why a file was not used, until that is reported
};

struct sprites {
    struct sprite *buckets[BUCKETS];
};

struct sprites *sprites_create(void)
{
    return allocate(1, sizeof(struct sprites));
}

void sprites_destroy(struct sprites *sprites)
{
    for (int i = 0; sprites && i < BUCKETS; i++) {
        for (struct sprite *sprite = sprites->buckets[i], *next; sprite; sprite = next) {
            next = sprite->next;
            pthread_mutex_destroy(&sprite->lock);
            master_finish(&sprite->master);
            free(sprite->name);
            free(sprite->path);
            free(sprite->override_path);
            free(sprite->fault);
            free(sprite);
        }
    }
    free(sprites);
}

static int bucket_of(const char *name)
{
    return (int)(hash_text(0, name) % BUCKETS);
}

struct sprite *sprites_find(const struct sprites *sprites, const char *name)
{
    struct sprite *sprite = sprites->buckets[bucket_of(name)];
    while (sprite && strcmp(sprite->name, name) != 0)
        sprite = sprite->next;
    return sprite;
}

void sprites_add(struct sprites *sprites, const char *name, const char *path)
{
    struct sprite *sprite = sprites_find(sprites, name);
    if (sprite) {
        free(sprite->override_path);
        sprite->override_path = allocate_text("%s", path);
        return;
    }
    sprite = allocate(1, sizeof *sprite);
    sprite->name = allocate_text("%s", name);
    sprite->path = allocate_text("%s", path);
    pthread_mutex_init(&sprite->lock, NULL);
    sprite->next = sprites->buckets[bucket_of(name)];
    sprites->buckets[bucket_of(name)] = sprite;
}

static void once(struct sprite *sprite, atomic_bool *done, void (*work)(struct sprite *))
{
    if (*done)
        return;
    pthread_mutex_lock(&sprite->lock);
    if (!*done)
        work(sprite);
    *done = true;
    pthread_mutex_unlock(&sprite->lock);
}

static void measure(struct sprite *sprite)
{
    struct master size = {.width = 1, .height = 1};
    struct error reported_on_decoding;
    picture_read_size(sprite->path, &size, &reported_on_decoding);
    sprite->size = vec(size.width, size.height);
}

vec2 sprite_size(struct sprite *sprite)
{
    once(sprite, &sprite->measured, measure);
    return sprite->size;
}

static bool try_file(struct sprite *sprite, const char *path, struct master *master)
{
    struct error error;
    if (picture_read(path, master, &error))
        return true;
    if (!sprite->fault)
        sprite->fault = allocate_text("%s", error.message);
    return false;
}

// Says whether a picture stands free, as a logo does, or has to meet its neighbours, as a tile
// does.
static bool is_cut_out(const struct surface *bitmap)
{
    const pixel *top = surface_row(bitmap, 0), *bottom = surface_row(bitmap, bitmap->height - 1);
    return !(top[0] | top[bitmap->width - 1] | bottom[0] | bottom[bitmap->width - 1]);
}

// Draws the owner's picture in place of ours.
static void fit(const struct master *theirs, const struct surface *ours)
{
    int width = ours->width, height = ours->height;
    if (is_cut_out(ours)) {
        const float scale = fminf((float)width / theirs->width, (float)height / theirs->height);
        width = CLAMP((int)lrintf(theirs->width * scale), 1, ours->width);
        height = CLAMP((int)lrintf(theirs->height * scale), 1, ours->height);
    }
    struct surface fitted = resample_whole(theirs, width, height);
    memset(ours->pixels, 0, (size_t)ours->pitch * ours->height);
    for (int y = 0; y < height; y++)
        memcpy(surface_row(ours, (ours->height - height) / 2 + y) + (ours->width - width) / 2,
               surface_row(&fitted, y), fitted.pitch);
    bitmap_destroy(&fitted);
}

static void decode(struct sprite *sprite)
{
    struct master *master = &sprite->master, theirs;
    // The size has been given out, so it holds even if the file has changed since.
    if (!try_file(sprite, sprite->path, master) || master->width != sprite->size.x ||
        master->height != sprite->size.y) {
        sprite->blank = true;
        struct surface clear = bitmap_create((int)sprite->size.x, (int)sprite->size.y);
        master_finish(master);
        master_init(master, &clear);
        bitmap_destroy(&clear);
    }
    if (sprite->override_path && try_file(sprite, sprite->override_path, &theirs)) {
        struct surface bitmap = master_unpack(master);
        fit(&theirs, &bitmap);
        master_finish(&theirs);
        master_finish(master);
        master_init(master, &bitmap);
        bitmap_destroy(&bitmap);
    }
}

const struct master *sprite_master(struct sprite *sprite)
{
    once(sprite, &sprite->measured, measure);
    once(sprite, &sprite->decoded, decode);
    return &sprite->master;
}

bool sprites_is_whole(const struct sprites *sprites, const char *name)
{
    struct sprite *sprite = sprites_find(sprites, name);
    sprite_master(sprite);
    return !sprite->blank;
}

void sprites_decode_all(struct sprites *sprites, struct problems *problems)
{
    for (int i = 0; i < BUCKETS; i++) {
        for (struct sprite *sprite = sprites->buckets[i]; sprite; sprite = sprite->next) {
            sprite_master(sprite);
            if (sprite->fault)
                problems_add(problems, "%s", sprite->fault);
            free(sprite->fault);
            sprite->fault = NULL;
        }
    }
    malloc_trim(0);
}
