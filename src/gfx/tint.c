#include "gfx/tint.h"

#include "gfx/bitmap.h"

static bool rounds_alike(uint32_t of_32768, uint32_t of_255)
{
    for (uint32_t value = 0; value <= UINT8_MAX; value++)
        if ((value * of_32768 + 16384) >> 15 != channel_scale(value, of_255))
            return false;
    return true;
}

void tint_factors_init(struct tint_factors *factors)
{
    for (uint32_t tint = 0; tint <= UINT8_MAX; tint++) {
        uint16_t factor = tint * INT16_MAX / UINT8_MAX;
        while (!rounds_alike(factor, tint))
            factor++;
        factors->of[tint] = factor;
    }
}
