// How each kind of stamp is made. A recipe is a plain value, so any thread can follow one, given a
// toolkit of its own.
#pragma once

#include "gfx/cache.h"
#include "gfx/capsule.h"
#include "gfx/typeset.h"

// A strip is prepared at this many places within a pixel.
enum { STRIP_PHASES = 4 };

enum recipe_kind { RECIPE_STRETCHED, RECIPE_TURNED, RECIPE_STRIP, RECIPE_CAPSULE, RECIPE_TEXT };

struct recipe {
    enum recipe_kind kind;
    struct sprite *sprite; // or NULL
    struct box part;       // of its master, that is stretched or turned
    union {
        struct {
            int width, height;
            bool mirror_x, mirror_y;
            enum rotation turn;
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
            struct type_style style;
        } text;
    };
};

// What following a recipe needs, and threads cannot share.
struct toolkit {
    struct typeface *typeface;
    struct cache *reductions;
};

void toolkit_init(struct toolkit *toolkit);
void toolkit_finish(struct toolkit *toolkit);

// Returns the key of the stamp that it makes for a panel turned by `rotation`.
uint64_t recipe_key(const struct recipe *recipe, enum rotation rotation);

// Returns about how long it takes to make a stamp that covers `box`, as a number of pixels.
int recipe_cost(const struct recipe *recipe, struct box box);

struct stamp recipe_make(const struct recipe *recipe, enum rotation rotation,
                         struct toolkit *toolkit);
