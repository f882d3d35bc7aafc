// Arithmetic on LANES pixels at a time, which gives exactly what pixman does.
// What lies under a pixel must be opaque.
//
// On x86 the includer may name two instructions that GCC's vectors cannot ask for: HIGH_PRODUCT,
// the upper half of a product, and STREAM, a store past the cache.
#pragma once

#include "base/pixel.h"

#define INLINE static inline __attribute__((always_inline))

// Pixels as they lie in memory, for moving them.
typedef uint32_t vector __attribute__((vector_size(VECTOR_BYTES), aligned(4), may_alias));
enum { VECTOR_PIXELS = VECTOR_BYTES / sizeof(pixel), LINE_VECTORS = 64 / VECTOR_BYTES };

INLINE vector splat(pixel value)
{
    return (vector){0} + value;
}

#ifdef __ARM_NEON
#include <arm_neon.h>

// A register for each channel.
typedef uint8x8x4_t lanes;
enum { LANES = 8, ALPHA = 3 };

INLINE lanes lanes_load(const pixel *from)
{
    return vld4_u8((const uint8_t *)from);
}

// Multiplies fractions of 255, rounding to the nearest.
INLINE uint8x8_t multiply(uint8x8_t a, uint8x8_t b)
{
    const uint16x8_t product = vmull_u8(a, b);
    return vrshrn_n_u16(vrsraq_n_u16(product, product, 8), 8);
}

INLINE lanes lanes_splat(const pixel *value)
{
    return vld4_dup_u8((const uint8_t *)value);
}

INLINE lanes lanes_tint(lanes value, lanes tint)
{
#pragma GCC unroll 4
    for (int i = 0; i <= ALPHA; i++)
        value.val[i] = multiply(value.val[i], tint.val[i]);
    return value;
}

INLINE void lanes_over(pixel *to, lanes value)
{
    lanes under = lanes_load(to);
#pragma GCC unroll 3
    for (int i = 0; i < ALPHA; i++)
        under.val[i] = value.val[i] + multiply(under.val[i], ~value.val[ALPHA]);
    vst4_u8((uint8_t *)to, under);
}

INLINE void lanes_add(pixel *to, lanes value)
{
    lanes under = lanes_load(to);
#pragma GCC unroll 3
    for (int i = 0; i < ALPHA; i++)
        under.val[i] = vqadd_u8(under.val[i], value.val[i]);
    vst4_u8((uint8_t *)to, under);
}

#else

typedef uint16_t pairs __attribute__((vector_size(VECTOR_BYTES)));
typedef int16_t shorts __attribute__((vector_size(VECTOR_BYTES)));
typedef uint8_t bytes __attribute__((vector_size(VECTOR_BYTES)));

// Blue and red, and green and alpha, with room to multiply. `packed` is the same pixels, so that
// the compiler can use whichever form costs less.
typedef struct {
    pairs even, odd;
    vector packed;
} lanes;
enum { LANES = VECTOR_PIXELS };

INLINE lanes widen(vector value)
{
    return (lanes){(pairs)value & 0xff, (pairs)value >> 8, value};
}

INLINE lanes lanes_load(const pixel *from)
{
    return widen(*(const vector *)from);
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

INLINE lanes lanes_splat(const pixel *value)
{
    return widen(splat(*value));
}

INLINE lanes lanes_tint(lanes value, lanes tint)
{
    const pairs even = multiply(value.even, tint.even), odd = multiply(value.odd, tint.odd);
    return (lanes){even, odd, (vector)(even | odd << 8)};
}

INLINE void lanes_over(pixel *to, lanes value)
{
#if VECTOR_BYTES == 16
    const pairs alpha = __builtin_shufflevector(value.odd, value.odd, 1, 1, 3, 3, 5, 5, 7, 7);
#else
    const pairs alpha = __builtin_shufflevector(value.odd, value.odd, 1, 1, 3, 3, 5, 5, 7, 7, 9, 9,
                                                11, 11, 13, 13, 15, 15);
#endif
    const lanes clearness = {alpha ^ 0xff, alpha ^ 0xff, {0}};
    *(vector *)to = value.packed + lanes_tint(lanes_load(to), clearness).packed;
}

INLINE void lanes_add(pixel *to, lanes value)
{
    const bytes room = (bytes) ~*(vector *)to;
    bytes light = (bytes)value.packed;
    for (int i = 0; i < VECTOR_BYTES; i++)
        light[i] = MIN(light[i], room[i]);
    *(vector *)to += (vector)light;
}
#endif

#ifdef STREAM
enum { CAN_STREAM = true };
#else
enum { CAN_STREAM = false };
#endif

#ifdef __aarch64__
typedef uint32x4x4_t cache_line;

INLINE cache_line line_load(const pixel *from)
{
    return vld1q_u32_x4(from);
}

INLINE cache_line line_repeat(vector value)
{
    return (cache_line){{value, value, value, value}};
}

INLINE void line_store(pixel *to, cache_line value, bool streams)
{
    (void)streams;
    vst1q_u32_x4(to, value);
}
#else
typedef struct {
    vector parts[LINE_VECTORS];
} cache_line;

INLINE cache_line line_load(const pixel *from)
{
    cache_line line;
#pragma GCC unroll 4
    for (int i = 0; i < LINE_VECTORS; i++)
        line.parts[i] = ((const vector *)from)[i];
    return line;
}

INLINE cache_line line_repeat(vector value)
{
    cache_line line;
#pragma GCC unroll 4
    for (int i = 0; i < LINE_VECTORS; i++)
        line.parts[i] = value;
    return line;
}

INLINE void vector_store(vector *to, vector value, bool streams)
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

INLINE void line_store(pixel *to, cache_line value, bool streams)
{
#pragma GCC unroll 4
    for (int i = 0; i < LINE_VECTORS; i++)
        vector_store((vector *)to + i, value.parts[i], streams);
}
#endif
