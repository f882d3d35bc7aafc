#include "gfx/raster/capsule.h"

#include "gfx/raster/bitmap.h"

struct box capsule_extent(struct capsule capsule)
{
    const int reach = (int)ceilf(capsule.radius);
    return (struct box){MIN(capsule.x, 0) - reach, MIN(capsule.y, 0) - reach,
                        MAX(capsule.x, 0) + reach, MAX(capsule.y, 0) + reach};
}

typedef float floats __attribute__((vector_size(16)));

// Pixels are worked out this many at a time, since each takes long but needs no other.
enum { BATCH = sizeof(floats) / sizeof(float) };

// Returns how far outside the capsule some points along a row are.
static floats distances(struct capsule capsule, floats x, float y)
{
    const vec2 line = vec(capsule.x, capsule.y);
    floats along = (x * line.x + y * line.y) / MAX(vec_dot(line, line), 1);
    for (int i = 0; i < BATCH; i++)
        along[i] = CLAMP(along[i], 0, 1);
    const floats across = x - along * line.x, down = y - along * line.y;
    floats distance = across * across + down * down;
    for (int i = 0; i < BATCH; i++)
        distance[i] = sqrtf(distance[i]);
    return distance - capsule.radius;
}

static void draw_row(pixel *row, int width, struct capsule capsule, vec2 first)
{
    for (int x = 0; x < width;) {
        const floats outside = distances(capsule, (floats){0, 1, 2, 3} + (first.x + x), first.y);
        pixel value = 0;
        for (int i = 0; i < BATCH && x < width; i++)
            row[x++] = value = (pixel)(CLAMP(0.5f - outside[i], 0, 1) * 255 + 0.5f) * 0x01010101;
        // Nothing changes until the edge, which is at least that far away.
        const int end = MIN(x + MAX((int)fabsf(outside[BATCH - 1]) - 1, 0), width);
        while (value && x < end)
            row[x++] = value;
        x = end;
    }
}

struct surface capsule_bitmap(struct capsule capsule)
{
    const struct box extent = capsule_extent(capsule);
    const struct surface bitmap =
        bitmap_create(extent.right - extent.left, extent.bottom - extent.top);
    for (int y = 0; y < bitmap.height; y++)
        draw_row(surface_row(&bitmap, y), bitmap.width, capsule,
                 vec(extent.left + 0.5f, extent.top + y + 0.5f));
    return bitmap;
}
