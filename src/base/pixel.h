// Colours, and memory that holds a picture.
#pragma once

#include "base/common.h"

// 0xAARRGGBB as a designer writes it: the colour is not multiplied by its alpha.
typedef uint32_t colour;

// 0xAARRGGBB with the colour multiplied by its alpha. A screen ignores the alpha.
typedef uint32_t pixel;

#define COLOUR_WHITE ((colour)0xffffffff)

// How far the picture is turned clockwise on its way to the display.
enum rotation { ROTATION_0, ROTATION_90, ROTATION_180, ROTATION_270 };

struct surface {
    pixel *pixels;
    int width, height;
    int pitch; // bytes from one row to the next
};

static inline pixel *surface_row(const struct surface *surface, int y)
{
    return (pixel *)((char *)surface->pixels + (ptrdiff_t)y * surface->pitch);
}

static inline bool rotation_swaps_axes(enum rotation rotation)
{
    return rotation == ROTATION_90 || rotation == ROTATION_270;
}

// Blends each channel, with `t` clamped from 0 to 1.
colour colour_mix(colour from, colour to, float t);

// Multiplies the alpha by `opacity`.
colour colour_fade(colour solid, float opacity);
