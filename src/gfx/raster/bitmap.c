#include "gfx/raster/bitmap.h"

#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>

#include "base/log.h"

// Of the fixed-point source coordinates in `bitmap_turn`.
enum { FRACTION_BITS = 14 };

// Large bitmaps are mapped, since freeing one would leave a hole in the heap that stays resident.
enum { MAPPED_BYTES = 1 << 20 };

struct surface bitmap_create(int width, int height)
{
    struct surface bitmap = {NULL, width, height, width * (int)sizeof(pixel)};
    const size_t size = (size_t)bitmap.pitch * height;
    if (size < MAPPED_BYTES) {
        bitmap.pixels = allocate(size, 1);
        return bitmap;
    }
    bitmap.pixels =
        mmap(NULL, size, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS | MAP_POPULATE, -1, 0);
    if (bitmap.pixels == MAP_FAILED) {
        log_message("out of memory for a picture of %dx%d", width, height);
        abort();
    }
    return bitmap;
}

void bitmap_destroy(struct surface *bitmap)
{
    const size_t size = (size_t)bitmap->pitch * bitmap->height;
    if (size < MAPPED_BYTES)
        free(bitmap->pixels);
    else
        munmap(bitmap->pixels, size);
    *bitmap = (struct surface){0};
}

struct box bitmap_ink(const struct surface *bitmap)
{
    const int width = bitmap->width;
    struct box ink = {width, bitmap->height, 0, 0};
    for (int y = 0; y < bitmap->height; y++) {
        const pixel *row = surface_row(bitmap, y);
        if (!row[0] && memcmp(row, row + 1, (width - 1) * sizeof *row) == 0)
            continue;
        int left = 0, right = width;
        while (left < ink.left && !row[left])
            left++;
        while (right > ink.right && !row[right - 1])
            right--;
        ink = (struct box){left, MIN(ink.top, y), right, y + 1};
    }
    return box_is_empty(ink) ? (struct box){0, 0, 1, 1} : ink;
}

void bitmap_orient(struct surface *bitmap, bool mirror_x, bool mirror_y, enum rotation turn)
{
    if (!mirror_x && !mirror_y && turn == ROTATION_0)
        return;
    const int width = bitmap->width, height = bitmap->height;
    const bool from_right = mirror_x != turn_starts_right(turn);
    const bool from_bottom = mirror_y != turn_starts_below(turn);
    const pixel *first =
        surface_row(bitmap, from_bottom ? height - 1 : 0) + (from_right ? width - 1 : 0);
    const ptrdiff_t column = from_right ? -1 : 1, row = from_bottom ? -width : width;

    const bool swaps = rotation_swaps_axes(turn);
    const struct surface result = bitmap_create(swaps ? height : width, swaps ? width : height);
    const ptrdiff_t across = swaps ? row : column, down = swaps ? column : row;
    for (int y = 0; y < result.height; y++) {
        pixel *out = surface_row(&result, y);
        for (int x = 0; x < result.width; x++)
            out[x] = first[y * down + x * across];
    }
    bitmap_destroy(bitmap);
    *bitmap = result;
}

vec2 bitmap_turned_size(vec2 size, float angle)
{
    const vec2 turn = vec_polar(angle, 1);
    const float width = fabsf(size.x * turn.x) + fabsf(size.y * turn.y);
    const float height = fabsf(size.x * turn.y) + fabsf(size.y * turn.x);
    // Even, so that the centre stays put as the angle changes.
    return vec(2 * ceilf(width / 2) + 2, 2 * ceilf(height / 2) + 2);
}

// Returns clear outside the bitmap.
static inline pixel sample(const struct surface *bitmap, int x, int y)
{
    const bool inside =
        (unsigned)x < (unsigned)bitmap->width && (unsigned)y < (unsigned)bitmap->height;
    return inside ? surface_row(bitmap, y)[x] : 0;
}

// Blends the four pixels around a point.
static inline pixel sample_between(const struct surface *bitmap, int32_t across, int32_t down)
{
    const int x = across >> FRACTION_BITS, y = down >> FRACTION_BITS;
    pixel a, b, c, d;
    if ((unsigned)x < bitmap->width - 1u && (unsigned)y < bitmap->height - 1u) {
        const pixel *upper = surface_row(bitmap, y) + x, *lower = surface_row(bitmap, y + 1) + x;
        a = upper[0], b = upper[1], c = lower[0], d = lower[1];
    } else if (x < -1 || y < -1 || x >= bitmap->width || y >= bitmap->height) {
        return 0;
    } else {
        a = sample(bitmap, x, y), b = sample(bitmap, x + 1, y);
        c = sample(bitmap, x, y + 1), d = sample(bitmap, x + 1, y + 1);
    }
    if (!((a ^ b) | (a ^ c) | (a ^ d)))
        return a;
    const uint32_t right = across >> (FRACTION_BITS - 8) & 0xff;
    return pixel_between(pixel_between(a, b, right), pixel_between(c, d, right),
                         down >> (FRACTION_BITS - 8) & 0xff);
}

struct surface bitmap_turn(const struct surface *source, vec2 size, float angle)
{
    const vec2 outer = bitmap_turned_size(size, angle), turn = vec_polar(angle, 1);
    const struct surface result = bitmap_create((int)outer.x, (int)outer.y);
    const float one = 1 << FRACTION_BITS;
    const vec2 scale = vec(one * source->width / size.x, one * source->height / size.y);
    const int32_t step_x = lrintf(turn.x * scale.x), step_y = lrintf(-turn.y * scale.y);
    for (int y = 0; y < result.height; y++) {
        const vec2 start = vec(0.5f - outer.x / 2, y + 0.5f - outer.y / 2);
        int32_t across = lrintf(vec_dot(turn, start) * scale.x + one * (source->width - 1) / 2);
        int32_t down = lrintf(vec_cross(turn, start) * scale.y + one * (source->height - 1) / 2);
        pixel *row = surface_row(&result, y);
        for (int x = 0; x < result.width; x++, across += step_x, down += step_y)
            row[x] = sample_between(source, across, down);
    }
    return result;
}
