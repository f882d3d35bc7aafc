// Moves and arithmetic on vectors of pixels. The arithmetic gives exactly what pixman does,
// provided that what lies under a pixel is opaque.
//
// `lanes` are LANES pixels to calculate with. A row is 8 pixels, as in a block, and a line is 16,
// as in a cache line. A function that is given the address of a pointer advances that pointer, by
// `step` bytes for each row or line.
//
// On x86 the includer may name two instructions that GCC's vectors cannot ask for: HIGH_PRODUCT,
// the upper half of a product, and STREAM, a store past the cache.
#pragma once

#include <stddef.h>

#include "base/pixel.h"

#define INLINE static inline __attribute__((always_inline))

// Pixels as they lie in memory. With may_alias after aligned, GCC 14 for arm64 would crash.
typedef uint32_t vector __attribute__((vector_size(VECTOR_BYTES), may_alias, aligned(4)));
enum { VECTOR_PIXELS = VECTOR_BYTES / sizeof(pixel), ROW_PIXELS = 8 };
enum { ROW_VECTORS = ROW_PIXELS / VECTOR_PIXELS };

typedef struct {
    vector parts[ROW_VECTORS];
} block_row;

INLINE block_row row_splat(pixel value)
{
    block_row row;
#pragma GCC unroll 2
    for (int i = 0; i < ROW_VECTORS; i++)
        row.parts[i] = (vector){0} + value;
    return row;
}

INLINE block_row row_load(const pixel *from)
{
    block_row row;
#pragma GCC unroll 2
    for (int i = 0; i < ROW_VECTORS; i++)
        row.parts[i] = ((const vector *)from)[i];
    return row;
}

INLINE void row_store(pixel *to, block_row row)
{
#pragma GCC unroll 2
    for (int i = 0; i < ROW_VECTORS; i++)
        ((vector *)to)[i] = row.parts[i];
}

// Takes `inside` for the pixels that are within `width` when the row starts at `x`.
INLINE block_row row_select(int x, int width, block_row inside, block_row outside)
{
    static const uint32_t ascending[ROW_PIXELS] = {0, 1, 2, 3, 4, 5, 6, 7};
#pragma GCC unroll 2
    for (int i = 0; i < ROW_VECTORS; i++) {
        const vector mask = (vector)(row_load(ascending).parts[i] + (uint32_t)x < (uint32_t)width);
        outside.parts[i] ^= (outside.parts[i] ^ inside.parts[i]) & mask;
    }
    return outside;
}

#ifdef STREAM
enum { CAN_STREAM = true };
#else
enum { CAN_STREAM = false };
#endif

// Writes two rows as a line, past the cache if `streams`.
INLINE void line_write(pixel **to, ptrdiff_t step, block_row left, block_row right, bool streams)
{
    pixel *line = *to;
    *to = (pixel *)((char *)line + step);
#ifdef STREAM
    typedef long long longs __attribute__((vector_size(sizeof(block_row))));
    if (streams) {
        STREAM((longs *)line, (longs)left.parts[0]);
        STREAM((longs *)line + 1, (longs)right.parts[0]);
        return;
    }
#endif
    (void)streams;
    row_store(line, left);
    row_store(line + ROW_PIXELS, right);
}

#ifdef __ARM_NEON
#include <arm_neon.h>

// NEON loads or stores a list of registers, and advances a pointer, in one instruction. Given the
// intrinsics, GCC spends a quarter of a blend on adding to pointers and on moving values in and out
// of such lists. So those instructions are written out, with their registers named.
#ifdef __aarch64__
#define LANES_READ "ld4 {%[b].8b - %[a].8b}, [%[from]], %[step]"
#define LANES_WRITE "st4 {%[b].8b - %[a].8b}, [%[to]], %[step]"
#define LINE_READ "ld1 {v0.4s - v3.4s}, [%[from]], %[skip];"
#define LINE_WRITE "st1 {v0.4s - v3.4s}, [%[to]], %[step];"
#define ROWS_WRITE "st1 {v0.4s, v1.4s}, [%[to]], %[step]; st1 {v2.4s, v3.4s}, [%[to]], %[step];"
#else
#define LANES_READ "vld4.8 {%P[b] - %P[a]}, [%[from]], %[step]"
#define LANES_WRITE "vst4.8 {%P[b] - %P[a]}, [%[to]], %[step]"
#define LINE_READ "vldm %[from], {d0 - d7}; add %[from], %[skip];"
#define LINE_WRITE "vstm %[to], {d0 - d7}; add %[to], %[step];"
#define ROWS_WRITE "vst1.32 {d0 - d3}, [%[to]], %[step]; vst1.32 {d4 - d7}, [%[to]], %[step];"
#endif

#define MOVE_LINE(writes, to_pointer, to_step, from_pointer, from_step) \
    __asm__ volatile(LINE_READ writes \
                     : [to] "+&r"(to_pointer), [from] "+&r"(from_pointer) \
                     : [step] "r"(to_step), [skip] "r"((ptrdiff_t)(from_step)) \
                     : "d0", "d1", "d2", "d3", "d4", "d5", "d6", "d7", "memory")

// Copies a line to two rows.
INLINE void rows_copy(pixel **to, ptrdiff_t step, const pixel **from)
{
    MOVE_LINE(ROWS_WRITE, *to, step, *from, 2 * sizeof(block_row));
}

INLINE void line_copy(pixel **to, ptrdiff_t step, const pixel **from, ptrdiff_t from_step,
                      bool streams)
{
    (void)streams;
    MOVE_LINE(LINE_WRITE, *to, step, *from, from_step);
}

// Copies a line four times.
INLINE void line_repeat(pixel **to, ptrdiff_t step, const pixel **from, bool streams)
{
    (void)streams;
    MOVE_LINE(LINE_WRITE LINE_WRITE LINE_WRITE LINE_WRITE, *to, step, *from, 0);
}

// A register for each channel.
typedef struct {
    uint8x8_t val[4];
} lanes;
enum { LANES = 8, ALPHA = 3 };

#define IN_REGISTERS(blue, green, red, alpha, ...) \
    { \
        register uint8x8_t b __asm__(blue), g __asm__(green), r __asm__(red), a __asm__(alpha); \
        __VA_ARGS__; \
    }

// Runs statements with b, g, r and a as one of four lists of registers.
#define IN_SLOT(slot, ...) \
    if ((slot) == 0) \
        IN_REGISTERS("d16", "d17", "d18", "d19", __VA_ARGS__) \
    else if ((slot) == 1) \
        IN_REGISTERS("d20", "d21", "d22", "d23", __VA_ARGS__) \
    else if ((slot) == 2) \
        IN_REGISTERS("d24", "d25", "d26", "d27", __VA_ARGS__) \
    else \
        IN_REGISTERS("d28", "d29", "d30", "d31", __VA_ARGS__)

// Values that are in use together are fastest in different slots, from 0 to 3.
INLINE lanes lanes_read(int slot, const pixel **from, ptrdiff_t step){
    IN_SLOT(slot,
            {
                __asm__(LANES_READ
                        : [b] "=w"(b), "=w"(g), "=w"(r), [a] "=w"(a), [from] "+r"(*from)
                        : [step] "r"(step), "m"(*(const block_row *)*from));
                return (lanes){{b, g, r, a}};
            })}

INLINE void lanes_write(int slot, pixel **to, ptrdiff_t step, lanes value){
    IN_SLOT(slot,
            {
                b = value.val[0], g = value.val[1], r = value.val[2], a = value.val[3];
                __asm__ volatile(LANES_WRITE
                                 : [to] "+r"(*to)
                                 : [b] "w"(b), "w"(g), "w"(r), [a] "w"(a), [step] "r"(step)
                                 : "memory");
            })}

INLINE lanes lanes_splat(const pixel *value)
{
    const uint8x8x4_t channels = vld4_dup_u8((const uint8_t *)value);
    return (lanes){{channels.val[0], channels.val[1], channels.val[2], channels.val[3]}};
}

// Multiplies fractions of 255, rounding to the nearest.
INLINE uint8x8_t multiply(uint8x8_t a, uint8x8_t b)
{
    const uint16x8_t product = vmull_u8(a, b);
    return vrshrn_n_u16(vrsraq_n_u16(product, product, 8), 8);
}

// `fades` may be false if the tint is opaque.
INLINE lanes lanes_tint(lanes value, lanes tint, bool fades)
{
#pragma GCC unroll 4
    for (int i = 0; i < ALPHA + fades; i++)
        value.val[i] = multiply(value.val[i], tint.val[i]);
    return value;
}

INLINE lanes lanes_over(lanes value, lanes under)
{
#pragma GCC unroll 3
    for (int i = 0; i < ALPHA; i++)
        under.val[i] = value.val[i] + multiply(under.val[i], ~value.val[ALPHA]);
    return under;
}

INLINE lanes lanes_add(lanes value, lanes under)
{
#pragma GCC unroll 3
    for (int i = 0; i < ALPHA; i++)
        under.val[i] = vqadd_u8(under.val[i], value.val[i]);
    return under;
}

#else // The same, in GCC's vectors.

INLINE void rows_copy(pixel **to, ptrdiff_t step, const pixel **from)
{
#pragma GCC unroll 2
    for (int i = 0; i < 2; i++, *from += ROW_PIXELS, *to += step / sizeof(pixel))
        row_store(*to, row_load(*from));
}

INLINE void line_copy(pixel **to, ptrdiff_t step, const pixel **from, ptrdiff_t from_step,
                      bool streams)
{
    line_write(to, step, row_load(*from), row_load(*from + ROW_PIXELS), streams);
    *from += from_step / sizeof(pixel);
}

INLINE void line_repeat(pixel **to, ptrdiff_t step, const pixel **from, bool streams)
{
    const block_row left = row_load(*from), right = row_load(*from + ROW_PIXELS);
#pragma GCC unroll 4
    for (int i = 0; i < 4; i++)
        line_write(to, step, left, right, streams);
}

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

INLINE lanes lanes_read(int slot, const pixel **from, ptrdiff_t step)
{
    (void)slot;
    const lanes value = widen(*(const vector *)*from);
    *from += step / (ptrdiff_t)sizeof(pixel);
    return value;
}

INLINE void lanes_write(int slot, pixel **to, ptrdiff_t step, lanes value)
{
    (void)slot;
    *(vector *)*to = value.packed;
    *to += step / sizeof(pixel);
}

INLINE lanes lanes_splat(const pixel *value)
{
    return widen((vector){0} + *value);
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

INLINE lanes lanes_tint(lanes value, lanes tint, bool fades)
{
    (void)fades;
    const pairs even = multiply(value.even, tint.even), odd = multiply(value.odd, tint.odd);
    return (lanes){even, odd, (vector)(even | odd << 8)};
}

INLINE lanes lanes_over(lanes value, lanes under)
{
#if VECTOR_BYTES == 16
    const pairs alpha = __builtin_shufflevector(value.odd, value.odd, 1, 1, 3, 3, 5, 5, 7, 7);
#else
    const pairs alpha = __builtin_shufflevector(value.odd, value.odd, 1, 1, 3, 3, 5, 5, 7, 7, 9, 9,
                                                11, 11, 13, 13, 15, 15);
#endif
    const lanes clearness = {alpha ^ 0xff, alpha ^ 0xff, {0}};
    return widen(value.packed + lanes_tint(under, clearness, true).packed);
}

INLINE lanes lanes_add(lanes value, lanes under)
{
    const bytes room = (bytes)~under.packed;
    bytes light = (bytes)value.packed;
    for (int i = 0; i < VECTOR_BYTES; i++)
        light[i] = MIN(light[i], room[i]);
    return widen(under.packed + (vector)light);
}
#endif
