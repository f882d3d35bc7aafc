#include "gfx/image/logo_colours.h"

#include <math.h>
#include <stdlib.h>

#include "base/colour_space.h"

// Pixels are counted in a histogram with four bits for each of red, green and blue.
enum { BINS = 1 << 12 };

// A pixel is on the outline if it is this near to a clear one.
enum { OUTLINE_PIXELS = 3 };

// Colours this near in Oklab are offered as one.
static const float ALIKE = 0.12f;

// Less chroma than this is a grey, and less of the logo than this is a blend of two colours.
static const float GREY_CHROMA = 0.04f, SHARE_MIN = 0.015f;

struct bin {
    uint32_t count, on_outline;
    uint32_t sums[3]; // of blue, green and red
    colour mean;
};

static bool is_clear_at(const struct surface *logo, int x, int y)
{
    return x < 0 || y < 0 || x >= logo->width || y >= logo->height ||
           surface_row(logo, y)[x] >> 24 < 0x20;
}

static void count_pixel(struct bin *bins, const struct surface *logo, int x, int y)
{
    const pixel value = surface_row(logo, y)[x];
    const uint32_t alpha = value >> 24;
    if (alpha < 0x80)
        return;
    uint32_t channels[3], index = 0;
    for (int i = 0; i < 3; i++) {
        channels[i] = MIN((value >> 8 * i & 0xff) * 255 / alpha, 255);
        index = index << 4 | channels[i] >> 4;
    }
    struct bin *bin = &bins[index];
    for (int i = 0; i < 3; i++)
        bin->sums[i] += channels[i];
    bin->count++;
    bin->on_outline +=
        is_clear_at(logo, x - OUTLINE_PIXELS, y) || is_clear_at(logo, x + OUTLINE_PIXELS, y) ||
        is_clear_at(logo, x, y - OUTLINE_PIXELS) || is_clear_at(logo, x, y + OUTLINE_PIXELS);
}

static int fullest_first(const void *a, const void *b)
{
    const struct bin *first = a, *second = b;
    if (first->count != second->count)
        return first->count < second->count ? 1 : -1;
    return (first->mean > second->mean) - (first->mean < second->mean);
}

// Returns how many bins are in use. They come first.
static int fill_histogram(struct bin *bins, const struct surface *logo)
{
    for (int y = 0; y < logo->height; y++)
        for (int x = 0; x < logo->width; x++)
            count_pixel(bins, logo, x, y);
    int used = 0;
    for (struct bin *bin = bins; bin < bins + BINS; bin++) {
        used += bin->count > 0;
        bin->mean = 0xff000000;
        for (int i = 0; i < 3 && bin->count; i++)
            bin->mean |= (bin->sums[i] + bin->count / 2) / bin->count << 8 * i;
    }
    qsort(bins, BINS, sizeof *bins, fullest_first);
    return used;
}

// Returns 1 for a colour that stands out plainly on a neutral ground, by its contrast or its
// chroma.
static float visibility(colour value, colour ground)
{
    static const float PLAIN_CONTRAST = 3, PLAIN_CHROMA = 0.3f;
    return fminf(1, fmaxf(logf(colour_contrast(value, ground)) / logf(PLAIN_CONTRAST),
                          colour_to_oklch(value).chroma / PLAIN_CHROMA));
}

// Only the outline meets the ground: white letters on a red disc are as good on white as on black.
static colour best_ground(const struct bin *bins, int used)
{
    // Grey is for a logo with both white and black parts. Each must beat those before it clearly.
    static const colour GROUNDS[] = {0xffffffff, 0xff26233a, 0xff8f93a3};
    static const float CLEARLY = 1.1f;
    colour best = GROUNDS[0];
    float most = 0;
    for (int i = 0; i < COUNT_OF(GROUNDS); i++) {
        float visible = 0;
        for (const struct bin *bin = bins; bin < bins + used; bin++)
            visible += bin->on_outline * visibility(bin->mean, GROUNDS[i]);
        if (visible > most * CLEARLY) {
            most = visible;
            best = GROUNDS[i];
        }
    }
    return best;
}

// Adds each bin to the fullest one that looks like it, and returns how many are left.
static int merge_alike(struct bin *bins, int used)
{
    int kept = 0;
    for (int i = 0; i < used; i++) {
        int like = 0;
        while (like < kept && colour_distance(bins[like].mean, bins[i].mean) > ALIKE)
            like++;
        if (like < kept)
            bins[like].count += bins[i].count;
        else
            bins[kept++] = bins[i];
    }
    qsort(bins, kept, sizeof *bins, fullest_first);
    return kept;
}

// Dark greys are offered only by a logo with no colour, and light ones never.
static void offer(struct logo_colours *found, const struct bin *bins, int count)
{
    uint32_t total = 0;
    for (int i = 0; i < count; i++)
        total += bins[i].count;
    for (int greys = 0; greys <= 1 && !found->offered_count; greys++) {
        for (int i = 0; i < count && found->offered_count < LOGO_COLOURS_MAX; i++) {
            const struct oklch tone = colour_to_oklch(bins[i].mean);
            const bool is_grey = tone.chroma < GREY_CHROMA;
            if (is_grey == greys && !(is_grey && tone.lightness > 0.5f) &&
                bins[i].count >= SHARE_MIN * total)
                found->offered[found->offered_count++] = bins[i].mean;
        }
    }
}

struct logo_colours logo_colours_find(const struct surface *logo, pixel background)
{
    struct bin *bins = allocate(BINS, sizeof *bins);
    const int used = fill_histogram(bins, logo);
    struct logo_colours found = {.ground = background ? background | 0xff000000
                                                      : best_ground(bins, used)};
    offer(&found, bins, merge_alike(bins, used));
    free(bins);
    return found;
}
