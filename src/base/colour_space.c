#include "base/colour_space.h"

#include <stdlib.h>
#include <string.h>

#include "base/geometry.h"

enum { BISECTIONS = 12 };

static const colour OPAQUE_BLACK = 0xff000000;

// The light of the room that WCAG adds to both sides of a contrast.
static const float FLARE = 0.05f;

bool colour_parse(const char *text, colour *result)
{
    const char *digits = text + (*text == '#');
    const int length = (int)strspn(digits, "0123456789abcdefABCDEF");
    if (digits[length] || (length != 3 && length != 4 && length != 6 && length != 8))
        return false;
    const int width = length > 4 ? 2 : 1;
    uint32_t rgba = 0;
    for (int at = 0; at < 4 * width; at += width) {
        const char pair[] = {at < length ? digits[at] : 'f',
                             at < length ? digits[at + width - 1] : 'f', '\0'};
        rgba = rgba << 8 | (uint32_t)strtoul(pair, NULL, 16);
    }
    *result = rgba >> 8 | rgba << 24;
    return true;
}

// Amounts of light, from 0 to 1 for what a screen can show.
struct linear_rgb {
    float red, green, blue;
};

static float decode_srgb(colour channel)
{
    const float value = (channel & 0xff) / 255.0f;
    return value <= 0.04045f ? value / 12.92f : powf((value + 0.055f) / 1.055f, 2.4f);
}

static colour encode_srgb(float light)
{
    const float value =
        light <= 0.0031308f ? light * 12.92f : 1.055f * powf(light, 1 / 2.4f) - 0.055f;
    return (colour)lrintf(255 * CLAMP(value, 0, 1));
}

static struct linear_rgb to_linear(colour value)
{
    return (struct linear_rgb){decode_srgb(value >> 16), decode_srgb(value >> 8),
                               decode_srgb(value)};
}

float colour_luminance(colour value)
{
    const struct linear_rgb light = to_linear(value);
    return 0.2126f * light.red + 0.7152f * light.green + 0.0722f * light.blue;
}

float colour_contrast(colour a, colour b)
{
    const float ratio = (colour_luminance(a) + FLARE) / (colour_luminance(b) + FLARE);
    return fmaxf(ratio, 1 / ratio);
}

// The matrices are those that define Oklab.
struct oklch colour_to_oklch(colour value)
{
    const struct linear_rgb c = to_linear(value);
    const float l = cbrtf(0.4122215f * c.red + 0.5363325f * c.green + 0.0514460f * c.blue);
    const float m = cbrtf(0.2119035f * c.red + 0.6806995f * c.green + 0.1073970f * c.blue);
    const float s = cbrtf(0.0883025f * c.red + 0.2817188f * c.green + 0.6299787f * c.blue);
    const vec2 ab = vec(1.9779985f * l - 2.4285922f * m + 0.4505937f * s,
                        0.0259040f * l + 0.7827718f * m - 0.8086758f * s);
    return (struct oklch){0.2104543f * l + 0.7936178f * m - 0.0040720f * s, vec_length(ab),
                          vec_angle(ab)};
}

static float cube(float value)
{
    return value * value * value;
}

static struct linear_rgb from_oklch(struct oklch value)
{
    const vec2 ab = vec_polar(value.hue, value.chroma);
    const float l = cube(value.lightness + 0.3963378f * ab.x + 0.2158038f * ab.y);
    const float m = cube(value.lightness - 0.1055613f * ab.x - 0.0638542f * ab.y);
    const float s = cube(value.lightness - 0.0894842f * ab.x - 1.2914855f * ab.y);
    return (struct linear_rgb){4.0767417f * l - 3.3077116f * m + 0.2309699f * s,
                               -1.2684380f * l + 2.6097574f * m - 0.3413194f * s,
                               -0.0041961f * l - 0.7034186f * m + 1.7076147f * s};
}

static bool is_in_gamut(struct linear_rgb c)
{
    static const float ROUNDING = 0.0002f;
    return fminf(c.red, fminf(c.green, c.blue)) >= -ROUNDING &&
           fmaxf(c.red, fmaxf(c.green, c.blue)) <= 1 + ROUNDING;
}

colour colour_from_oklch(struct oklch value)
{
    if (!is_in_gamut(from_oklch(value))) {
        float inside = 0, outside = value.chroma;
        for (int i = 0; i < BISECTIONS; i++) {
            value.chroma = (inside + outside) / 2;
            *(is_in_gamut(from_oklch(value)) ? &inside : &outside) = value.chroma;
        }
        value.chroma = inside;
    }
    const struct linear_rgb c = from_oklch(value);
    return OPAQUE_BLACK | encode_srgb(c.red) << 16 | encode_srgb(c.green) << 8 |
           encode_srgb(c.blue);
}

float colour_distance(colour a, colour b)
{
    const struct oklch from = colour_to_oklch(a), to = colour_to_oklch(b);
    return hypotf(from.lightness - to.lightness,
                  vec_distance(vec_polar(from.hue, from.chroma), vec_polar(to.hue, to.chroma)));
}

// `direction` is 1 to lighten and -1 to darken.
static colour reach_luminance(colour value, float luminance, float direction)
{
    if ((colour_luminance(value) - luminance) * direction >= 0)
        return value | OPAQUE_BLACK;
    struct oklch tried = colour_to_oklch(value);
    float short_of = tried.lightness, past = direction > 0 ? 1 : 0;
    colour nearest = direction > 0 ? COLOUR_WHITE : OPAQUE_BLACK;
    for (int i = 0; i < BISECTIONS; i++) {
        tried.lightness = (short_of + past) / 2;
        const colour rounded = colour_from_oklch(tried);
        const bool reached = (colour_luminance(rounded) - luminance) * direction >= 0;
        nearest = reached ? rounded : nearest;
        *(reached ? &past : &short_of) = tried.lightness;
    }
    return nearest;
}

colour colour_lighten_to(colour value, float luminance)
{
    return reach_luminance(value, luminance, 1);
}

colour colour_darken_to(colour value, float luminance)
{
    return reach_luminance(value, luminance, -1);
}

colour colour_legible_on(colour value, colour ground)
{
    const float contrast = CONTRAST_LEGIBLE + 0.001f; // so that rounding cannot take it under
    return colour_lighten_to(value, contrast * (colour_luminance(ground) + FLARE) - FLARE);
}
