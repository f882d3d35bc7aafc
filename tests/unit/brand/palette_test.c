#include "base/colour_space.h"
#include "base/geometry.h"
#include "base/rng.h"
#include "tests/unit/support/test.h"
#include "theme/palette.h"
#include "theme/theme.h"

static struct palette our_palette(void)
{
    struct theme *theme = theme_create(test_share(), "", &(struct problems){0});
    struct palette palette;
    for (enum palette_role role = 0; role < PALETTE_ROLES; role++)
        palette.colours[role] = theme_colour(theme, palette_name(role));
    theme_destroy(theme);
    return palette;
}

// One channel in four is at an end of its range, where most brands' colours and most faults are.
static colour any_colour(struct rng *rng)
{
    colour value = 0xff;
    for (int i = 0; i < 3; i++) {
        const uint32_t bits = (uint32_t)rng_next(rng);
        value = value << 8 | (bits >> 8 & 3 ? bits & 0xff : (bits & 1) * 0xff);
    }
    return value;
}

TEST(contrast_is_as_wcag_defines_it)
{
    assert_float_equal(colour_contrast(0xff000000, 0xffffffff), 21, 0.001);
    assert_float_equal(colour_contrast(0xffffffff, 0xff767676), 4.54, 0.005);
    assert_float_equal(colour_contrast(0xffff0000, 0xffffffff), 4.00, 0.005);
    assert_float_equal(colour_contrast(0xff0000ff, 0xffffffff), 8.59, 0.005);
}

TEST(a_colour_comes_back_from_oklch_unchanged)
{
    struct rng rng = rng_seeded(1, 1);
    for (int i = 0; i < 5000; i++) {
        const colour value = any_colour(&rng);
        assert_int_equal(colour_from_oklch(colour_to_oklch(value)), value);
    }
}

TEST(all_text_is_legible_in_any_brand_over_any_theme)
{
    const struct palette ours = our_palette();
    struct rng rng = rng_seeded(2, 1);
    for (int i = 0; i < 3000; i++) {
        struct palette plain = ours;
        for (enum palette_role role = 0; i % 2 && role < PALETTE_ROLES; role++)
            plain.colours[role] = any_colour(&rng);
        const colour first = i % 3 == 0 ? 0 : any_colour(&rng);
        const colour second = i % 3 == 1 ? 0 : any_colour(&rng);
        const struct palette branded = palette_for_brand(&plain, first, second);
        for (enum palette_role ground = 0; ground < PALETTE_PAPER; ground++)
            for (enum palette_role light = PALETTE_PAPER; light < PALETTE_ROLES; light++)
                if (colour_contrast(branded.colours[ground], branded.colours[light]) < 4.5f)
                    fail_msg("%s on %s, with %08x and %08x", palette_name(light),
                             palette_name(ground), first, second);
    }
}

TEST(no_brand_changes_nothing)
{
    const struct palette ours = our_palette(), same = palette_for_brand(&ours, 0, 0);
    assert_memory_equal(&ours, &same, sizeof ours);
}

TEST(colours_that_are_legible_together_stay_exact_in_either_order)
{
    const struct palette ours = our_palette();
    const colour navy = 0xff003a70, yellow = 0xffffd400;
    for (int swap = 0; swap <= 1; swap++) {
        const struct palette got =
            palette_for_brand(&ours, swap ? yellow : navy, swap ? navy : yellow);
        assert_int_equal(got.colours[PALETTE_BOARD], navy);
        assert_int_equal(got.colours[PALETTE_GOLD], yellow);
    }
}

TEST(red_gives_red_boards_and_yellow_gives_no_brown_ones)
{
    const struct palette ours = our_palette();
    const struct oklch red =
        colour_to_oklch(palette_for_brand(&ours, 0xffe2001a, 0).colours[PALETTE_BOARD]);
    assert_float_equal(red.hue, colour_to_oklch(0xffe2001a).hue, 2 * DEGREE);
    assert_true(red.chroma > 0.15f);
    const struct palette yellow = palette_for_brand(&ours, 0xffffd400, 0);
    assert_true(colour_to_oklch(yellow.colours[PALETTE_BOARD]).chroma < 0.02f);
    assert_int_equal(yellow.colours[PALETTE_GOLD], 0xffffd400);
}

RUN_TESTS(cmocka_unit_test(contrast_is_as_wcag_defines_it),
          cmocka_unit_test(a_colour_comes_back_from_oklch_unchanged),
          cmocka_unit_test(all_text_is_legible_in_any_brand_over_any_theme),
          cmocka_unit_test(no_brand_changes_nothing),
          cmocka_unit_test(colours_that_are_legible_together_stay_exact_in_either_order),
          cmocka_unit_test(red_gives_red_boards_and_yellow_gives_no_brown_ones))
