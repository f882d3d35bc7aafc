#include "platform/kms/software_scaler.h"

#include <stdlib.h>

enum { WEIGHT_BITS = 8, FULL_WEIGHT = 1 << WEIGHT_BITS };

// A pixel of the target mixes two neighbours by how much of it each covers. Unlike linear
// interpolation, that keeps edges sharp when 320 columns become 1920.
struct scaler_tap {
    uint16_t left, right_weight;
};

static struct scaler_tap tap_for(int column, int from, int to)
{
    // In units that make a pixel of the canvas `to` long, and one of the target `from`.
    const int start = column * from, left = MIN(start / to, from - 2);
    const int beyond = CLAMP(start + from - (left + 1) * to, 0, from);
    return (struct scaler_tap){left, (beyond * FULL_WEIGHT + from / 2) / from};
}

struct software_scaler *software_scaler_create(struct size canvas, int target_width)
{
    struct software_scaler *scaler = allocate(1, sizeof *scaler);
    scaler->canvas =
        (struct surface){allocate((size_t)canvas.width * canvas.height, sizeof(pixel)),
                         canvas.width, canvas.height, canvas.width * (int)sizeof(pixel)};
    scaler->taps = allocate(target_width, sizeof *scaler->taps);
    for (int x = 0; x < target_width; x++)
        scaler->taps[x] = tap_for(x, canvas.width, target_width);
    return scaler;
}

void software_scaler_destroy(struct software_scaler *scaler)
{
    if (!scaler)
        return;
    free(scaler->canvas.pixels);
    free(scaler->taps);
    free(scaler);
}

// Red and blue share a multiplication. The screen ignores the alpha.
static inline pixel mix(pixel left, pixel right, uint32_t right_weight)
{
    const uint32_t left_weight = FULL_WEIGHT - right_weight;
    const uint32_t red_blue = (left & 0xff00ff) * left_weight + (right & 0xff00ff) * right_weight;
    const uint32_t green = (left & 0xff00) * left_weight + (right & 0xff00) * right_weight;
    return ((red_blue & 0xff00ff00) | (green & 0xff0000)) >> WEIGHT_BITS;
}

void software_scaler_blit(const struct software_scaler *scaler, const struct surface *target)
{
    const struct scaler_tap *taps = scaler->taps;
    const int width = target->width;
    for (int y = 0; y < target->height; y++) {
        const pixel *from = surface_row(&scaler->canvas, y);
        pixel *to = surface_row(target, y);
        for (int x = 0; x < width; x++) {
            const pixel left = from[taps[x].left], right = from[taps[x].left + 1];
            to[x] = left == right ? left : mix(left, right, taps[x].right_weight);
        }
    }
}
