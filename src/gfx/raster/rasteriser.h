// Makes a raster (lru.h) from its parameters: scales or turns a sprite, or fills a round shape or a
// line of text. The parameters are a plain value, so any thread with a `struct rasteriser` can.
#pragma once

#include "gfx/raster/lru.h"
#include "gfx/text/text_raster.h"

// A strip, a sprite that repeats sideways, is rasterised at this many offsets within a pixel.
enum { STRIP_PHASES = 4 };

enum raster_kind { RASTER_STRETCHED, RASTER_TURNED, RASTER_STRIP, RASTER_CAPSULE, RASTER_TEXT };

// Every round shape is a capsule: all points within `radius` of a line. The line runs from (0, 0),
// which is a corner between pixels, to (x, y).
struct capsule {
    int x, y;
    float radius;
};

struct box capsule_extent(struct capsule capsule);

// Mirroring, followed by a clockwise turn.
struct orientation {
    bool mirror_x, mirror_y;
    enum rotation turn;
};

struct raster_params {
    enum raster_kind kind;
    struct sprite *sprite; // or NULL
    struct box part;       // of its image, to stretch or turn
    union {
        struct {
            int width, height;
            struct orientation to;
        } stretched;
        struct {
            vec2 size; // in whole pixels; negative mirrors
            float angle;
        } turned;
        struct {
            vec2 size; // of one period
            int phase;
        } strip;
        struct capsule capsule;
        struct {
            const char *chars;
            struct text_raster_style style;
        } text;
    };
};

// Fonts and scaled-down sprites, which threads cannot share.
struct rasteriser {
    struct font_stack *font_stack;
    struct raster_lru *mipmaps;
};

void rasteriser_init(struct rasteriser *rasteriser);
void rasteriser_finish(struct rasteriser *rasteriser);

// Returns the cache key of the raster for a display turned by `rotation`.
uint64_t raster_key(const struct raster_params *params, enum rotation rotation);

// Returns about how long it takes to make a raster that covers `box`, as a number of pixels.
int raster_cost(const struct raster_params *params, struct box box);

struct raster rasterise(const struct raster_params *params, enum rotation rotation,
                        struct rasteriser *rasteriser);
