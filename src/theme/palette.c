#include "theme/palette.h"

#include "base/colour_space.h"
#include "base/geometry.h"

// A darker board would hide its outline, and a lighter one leave only pastels for its text.
static const float BOARD_LUMINANCE_MIN = 0.03f, BOARD_LUMINANCE_MAX = 0.075f;

// Darkened, light colours from orange to lime turn brown or olive. Their boards are charcoal.
static const float MUDDY_HUE_FROM = 42 * DEGREE, MUDDY_HUE_TO = 132 * DEGREE;
static const float MUDDY_LUMINANCE = 0.2f;
static const colour CHARCOAL = 0xff34343c;

// A colour this light is legible on a board much as it is.
static const float LIGHT_LUMINANCE = 0.35f;

const char *palette_name(enum palette_role role)
{
    static const char *const NAMES[PALETTE_ROLES] = {
        [PALETTE_INK] = "kit/ink",     [PALETTE_BOARD] = "kit/board", [PALETTE_ROW] = "kit/row",
        [PALETTE_PAPER] = "kit/paper", [PALETTE_CREAM] = "kit/cream", [PALETTE_GOLD] = "kit/gold",
        [PALETTE_MINT] = "kit/mint",   [PALETTE_DIM] = "kit/dim",
    };
    return NAMES[role];
}

static bool would_turn_muddy(colour value)
{
    const float hue = colour_to_oklch(value).hue;
    return hue > MUDDY_HUE_FROM && hue < MUDDY_HUE_TO && colour_luminance(value) > MUDDY_LUMINANCE;
}

static colour board_of(colour value)
{
    if (would_turn_muddy(value))
        return CHARCOAL;
    return colour_darken_to(colour_lighten_to(value, BOARD_LUMINANCE_MIN), BOARD_LUMINANCE_MAX);
}

struct palette palette_for_brand(const struct palette *plain, colour first, colour second)
{
    struct palette palette = *plain;
    if (!first && !second)
        return palette;
    colour darker = first ? first : second, lighter = second ? second : first;
    if (colour_luminance(darker) > colour_luminance(lighter)) {
        darker = second;
        lighter = first;
    }

    colour *colours = palette.colours;
    const colour board = colours[PALETTE_BOARD] = board_of(darker);
    const struct oklch tone = colour_to_oklch(board);
    const float board_luminance = colour_luminance(board);
    colours[PALETTE_ROW] =
        colour_from_oklch((struct oklch){tone.lightness * 0.84f, tone.chroma * 0.87f, tone.hue});
    colours[PALETTE_DIM] = colour_from_oklch((struct oklch){0.8f, tone.chroma * 0.6f, tone.hue});
    colours[PALETTE_INK] = colour_darken_to(colours[PALETTE_INK], board_luminance);

    // A single dark colour would only be a pale tint of itself on its own boards, so gold stays.
    if (lighter != darker || colour_luminance(lighter) > LIGHT_LUMINANCE ||
        would_turn_muddy(lighter))
        colours[PALETTE_GOLD] = lighter;
    for (enum palette_role role = PALETTE_PAPER; role < PALETTE_ROLES; role++)
        colours[role] = colour_legible_on(colours[role], board);
    return palette;
}
