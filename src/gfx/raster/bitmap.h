// A bitmap is a `struct surface` that owns its pixels: the uncompressed form in which pictures are
// mirrored and turned. Arithmetic on single premultiplied pixels is here too.
#pragma once

#include "base/geometry.h"
#include "base/pixel.h"

// Returns a transparent bitmap, whose rows follow each other without a gap.
struct surface bitmap_create(int width, int height);
void bitmap_destroy(struct surface *bitmap);

// Returns a view of part of a bitmap, which shares its pixels.
static inline struct surface bitmap_part(const struct surface *bitmap, struct box part)
{
    return (struct surface){surface_row(bitmap, part.top) + part.left, part.right - part.left,
                            part.bottom - part.top, bitmap->pitch};
}

// Returns the smallest box around all that is not transparent, and at least one pixel.
struct box bitmap_ink(const struct surface *bitmap);

// These say which corner of a picture becomes the top left one when it is turned.
static inline bool turn_starts_right(enum rotation turn)
{
    return turn == ROTATION_180 || turn == ROTATION_270;
}

static inline bool turn_starts_below(enum rotation turn)
{
    return turn == ROTATION_90 || turn == ROTATION_180;
}

// Replaces a bitmap by itself mirrored, and then turned clockwise.
void bitmap_orient(struct surface *bitmap, bool mirror_x, bool mirror_y, enum rotation turn);

// Returns the smallest size that holds a rectangle turned by `angle`, with its soft edge.
vec2 bitmap_turned_size(vec2 size, float angle);

// Returns the source stretched to `size`, which mirrors where negative, and turned by `angle`.
// It is bilinear, so it aliases if the source is over 1.5 times that size.
struct surface bitmap_turn(const struct surface *source, vec2 size, float angle);

// Multiplies two fractions of 255, rounding to the nearest.
static inline uint32_t channel_scale(uint32_t value, uint32_t factor)
{
    const uint32_t product = value * factor + 128;
    return (product + (product >> 8)) >> 8;
}

static inline pixel pixel_scale(pixel value, uint32_t factor)
{
    const uint32_t even = (value & 0xff00ff) * factor + 0x800080;
    const uint32_t odd = (value >> 8 & 0xff00ff) * factor + 0x800080;
    return ((even + (even >> 8 & 0xff00ff)) >> 8 & 0xff00ff) |
           ((odd + (odd >> 8 & 0xff00ff)) & 0xff00ff00);
}

// Blends each channel, from `from` at a `share` of 0 to `to` at 256.
static inline pixel pixel_between(pixel from, pixel to, uint32_t share)
{
    const uint32_t even = (from & 0xff00ff) * (256 - share) + (to & 0xff00ff) * share;
    const uint32_t odd = (from >> 8 & 0xff00ff) * (256 - share) + (to >> 8 & 0xff00ff) * share;
    return ((even + 0x800080) >> 8 & 0xff00ff) | ((odd + 0x800080) & 0xff00ff00);
}

static inline pixel pixel_from_colour(colour value)
{
    return pixel_scale(value | 0xff000000, value >> 24);
}

static inline bool pixel_is_opaque(pixel value)
{
    return value >= 0xff000000;
}
