// How each kind of stamp is made. A recipe is a plain value, so any thread can follow one, given a
// toolkit of its own.
#pragma once

#include "gfx/raster/lru.h"
#include "gfx/text/text_raster.h"

// A strip is prepared at this many places within a pixel.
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
    struct box part;       // of its master, that is stretched or turned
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

// What following a recipe needs, and threads cannot share.
struct rasteriser {
    struct font_stack *font_stack;
    struct raster_lru *mipmaps;
};

void rasteriser_init(struct rasteriser *rasteriser);
void rasteriser_finish(struct rasteriser *rasteriser);

// Returns the key of the stamp that it makes for a panel turned by `rotation`.
uint64_t raster_key(const struct raster_params *params, enum rotation rotation);

// Returns about how long it takes to make a stamp that covers `box`, as a number of pixels.
int raster_cost(const struct raster_params *params, struct box box);

struct raster rasterise(const struct raster_params *params, enum rotation rotation,
                        struct rasteriser *rasteriser);
