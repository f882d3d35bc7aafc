// Arithmetic on vectors of VECTOR_BYTES of pixels, which gives exactly what pixman does.
//
// Three instructions that GCC's vectors cannot ask for may be named: HIGH_PRODUCT, the upper half
// of a product; ROUNDED_PRODUCT, that of fractions of 32768; and STREAM, a store past the cache.
#pragma once

#include "gfx/tint.h"

#define INLINE static inline __attribute__((always_inline))

typedef uint32_t pixels __attribute__((vector_size(VECTOR_BYTES), aligned(4), may_alias));
typedef int32_t columns __attribute__((vector_size(VECTOR_BYTES), aligned(4), may_alias));
typedef uint16_t pairs __attribute__((vector_size(VECTOR_BYTES)));
typedef int16_t shorts __attribute__((vector_size(VECTOR_BYTES)));
typedef uint8_t channels __attribute__((vector_size(VECTOR_BYTES)));

enum { LANES = VECTOR_BYTES / sizeof(pixel) };

enum mode {
    MODE_SELECT, // opaque, where it paints at all
    MODE_OVER,
    MODE_ADD,
};

INLINE pixels splat(pixel value)
{
    return (pixels){0} + value;
}

// Multiplies fractions of 255, rounding to the nearest.
INLINE pairs multiply(pairs a, pairs b)
{
    const pairs product = a * b + 128;
#ifdef HIGH_PRODUCT
    return (pairs)HIGH_PRODUCT((shorts)product, (shorts){0} + 257);
#else
    return (product + (product >> 8)) >> 8;
#endif
}

// Pixels with room to multiply: their blue and red, and their green and alpha.
struct wide {
    pairs even, odd;
};

INLINE struct wide widen(pixels value)
{
    return (struct wide){(pairs)value & 0xff, (pairs)value >> 8};
}

INLINE pixels narrow(struct wide value)
{
    return (pixels)(value.even | value.odd << 8);
}

INLINE struct wide scale(struct wide a, struct wide b)
{
    return (struct wide){multiply(a.even, b.even), multiply(a.odd, b.odd)};
}

// A tint is the same for many pixels, so it is worth putting in the form that multiplies fastest.
INLINE struct wide dye_of(pixel tint, const struct tint_factors *factors)
{
#ifdef ROUNDED_PRODUCT
    const uint16_t *of = factors->of;
    return (struct wide){(pairs)splat(of[tint & 0xff] | (uint32_t)of[tint >> 16 & 0xff] << 16),
                         (pairs)splat(of[tint >> 8 & 0xff] | (uint32_t)of[tint >> 24] << 16)};
#else
    (void)factors;
    return widen(splat(tint));
#endif
}

INLINE struct wide dye(pixels value, struct wide tint)
{
    const struct wide plain = widen(value);
#ifdef ROUNDED_PRODUCT
    return (struct wide){(pairs)ROUNDED_PRODUCT((shorts)plain.even, (shorts)tint.even),
                         (pairs)ROUNDED_PRODUCT((shorts)plain.odd, (shorts)tint.odd)};
#else
    return scale(plain, tint);
#endif
}

// Returns what shows of `under` behind pixels whose green and alpha are `odd`.
INLINE struct wide showing(pixels under, pairs odd)
{
#if VECTOR_BYTES == 16
    const pairs alpha = __builtin_shufflevector(odd, odd, 1, 1, 3, 3, 5, 5, 7, 7);
#else
    const pairs alpha =
        __builtin_shufflevector(odd, odd, 1, 1, 3, 3, 5, 5, 7, 7, 9, 9, 11, 11, 13, 13, 15, 15);
#endif
    return scale(widen(under), (struct wide){alpha ^ 0xff, alpha ^ 0xff});
}

INLINE pixels add_light(pixels value, pixels under)
{
    const channels room = (channels)~under;
    channels light = (channels)value;
    for (int i = 0; i < VECTOR_BYTES; i++)
        light[i] = MIN(light[i], room[i]);
    return under + (pixels)light;
}

INLINE pixels combine(enum mode mode, pixels value, pixels inside, const pixels *under)
{
    value &= inside;
    if (mode == MODE_SELECT)
        return value | (*under & ~inside);
    if (mode == MODE_ADD)
        return add_light(value, *under);
    return value + narrow(showing(*under, widen(value).odd));
}

// Does the same for pixels to be tinted, but to blend them it narrows only once.
INLINE pixels combine_tinted(enum mode mode, pixels value, struct wide tint, pixels inside,
                             const pixels *under)
{
    if (mode != MODE_OVER)
        return combine(mode, narrow(dye(value, tint)), inside, under);
    const struct wide over =
        dye(value, (struct wide){tint.even & (pairs)inside, tint.odd & (pairs)inside});
    const struct wide rest = showing(*under, over.odd);
    return narrow((struct wide){over.even + rest.even, over.odd + rest.odd});
}

INLINE void store(pixels *to, pixels value, bool streams)
{
#ifdef STREAM
    typedef long long longs __attribute__((vector_size(VECTOR_BYTES)));
    if (streams) {
        STREAM((longs *)to, (longs)value);
        return;
    }
#endif
    (void)streams;
    *to = value;
}
