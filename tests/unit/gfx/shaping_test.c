// These need fonts-noto-core.
#include "gfx/shaping.h"

#include <string.h>
#include <unistd.h>

#include "base/rng.h"
#include "gfx/line_break.h"
#include "tests/unit/gfx/easel.h"
#include "tests/unit/gfx/scatter.h"
#include "tests/unit/support/test.h"

struct fonts {
    struct system_fonts *installed;
    struct typeface *typeface;
};

static struct fonts fonts_create(void)
{
    const struct fonts fonts = {system_fonts_create(), typeface_create()};
    assert_true(typeface_add(fonts.typeface, EASEL_FONT, &(struct error){0}));
    typeface_fall_back_on(fonts.typeface, fonts.installed);
    return fonts;
}

static void fonts_destroy(struct fonts fonts)
{
    typeface_destroy(fonts.typeface);
    system_fonts_destroy(fonts.installed);
}

static struct shaped_line set(struct fonts fonts, const char *text)
{
    struct shaped_line line;
    assert_true(shaping_set_line(fonts.typeface, text, &line));
    return line;
}

// Says whether a glyph is a character's own, and not a form that shaping chose.
static bool shows(struct placed_glyph glyph, uint32_t character)
{
    return glyph.index && glyph.index == FT_Get_Char_Index(glyph.font, character);
}

TEST(hebrew_runs_from_the_right_and_its_numbers_from_the_left)
{
    const struct fonts fonts = fonts_create();
    const struct shaped_line line = set(fonts, "שי (12)");
    const uint32_t seen[] = {'(', '1', '2', ')', ' ', 0x5d9, 0x5e9};
    assert_int_equal(line.count, COUNT_OF(seen));
    for (int i = 0; i < line.count; i++)
        assert_true(shows(line.glyphs[i], seen[i]));
    assert_int_equal(set(fonts, "\u2067שי\u2069").count, 2);
    assert_string_equal(line.glyphs[1].font->style_name, "ExtraBold");
    assert_string_equal(line.glyphs[6].font->family_name, "Noto Sans Hebrew");
    assert_true(line.glyphs[6].font->style_flags & FT_STYLE_FLAG_BOLD);
    fonts_destroy(fonts);
}

TEST(a_devanagari_vowel_goes_before_its_consonant)
{
    const struct fonts fonts = fonts_create();
    const struct shaped_line line = set(fonts, "\u0915\u093f");
    assert_int_equal(line.count, 2);
    assert_true(shows(line.glyphs[1], 0x915));
    fonts_destroy(fonts);
}

TEST(no_word_mixes_two_fonts)
{
    static const char *const words[] = {"παίξε", "ĐIỂM", "CHƠI", "Vie\u0323\u0302t"};
    const struct fonts fonts = fonts_create();
    for (int i = 0; i < COUNT_OF(words); i++) {
        const struct shaped_line line = set(fonts, words[i]);
        assert_true(line.count >= 4);
        for (int j = 0; j < line.count; j++)
            assert_string_equal(line.glyphs[j].font->family_name, "Noto Sans");
    }
    assert_ptr_equal(set(fonts, "GO παίξε").glyphs[0].font, typeface_base_font(fonts.typeface));
    fonts_destroy(fonts);
}

static void paint(struct easel *easel, const char *text)
{
    const struct view view = easel_begin(easel, 300, 100, ROTATION_0, 1);
    draw_text(&view, text, vec(150, 50), (struct lettering){.size = 40, RED, BLUE});
    easel_paint(easel);
}

TEST(arabic_is_joined_and_no_outline_cuts_the_join)
{
    struct easel easel;
    easel_init(&easel);
    paint(&easel, "سسس");
    int pieces = 0;
    bool was_filled = false;
    for (int x = 0; x < 300; x++) {
        bool filled = false;
        for (int y = 0; y < 100; y++)
            filled |= (easel.picture.pixels[y * 300 + x] >> 16 & 0xff) > 250;
        pieces += filled && !was_filled;
        was_filled = filled;
    }
    assert_int_equal(pieces, 1);
    easel_finish(&easel);
}

TEST(accents_look_the_same_stored_either_way)
{
    static const char *const pairs[][2] = {
        {"PR\u00caT", "PRE\u0302T"},
        {"\u0439", "\u0438\u0306"},
        {"Vi\u1ec7t", "Vie\u0323\u0302t"},
    };
    struct easel whole, apart;
    easel_init(&whole);
    easel_init(&apart);
    for (int i = 0; i < COUNT_OF(pairs); i++) {
        paint(&whole, pairs[i][0]);
        paint(&apart, pairs[i][1]);
        assert_true(easel_count(&whole, RED) > 100);
        assert_int_equal(count_differences(&whole.picture, &apart.picture), 0);
    }
    easel_finish(&whole);
    easel_finish(&apart);
}

TEST(only_a_letter_that_no_font_has_is_missing)
{
    const struct fonts fonts = fonts_create();
    assert_null(shaping_find_missing(fonts.typeface, "\u200fЯ\u202f! ก\u0e49 ★\ufe0f می\u200cشود"));
    assert_string_equal(shaping_find_missing(fonts.typeface, "Я \u0378!"), "\u0378!");
    fonts_destroy(fonts);
}

TEST(a_line_that_may_not_wait_is_empty_until_its_font_is_found)
{
    const struct fonts fonts = fonts_create();
    struct shaped_line line;
    typeface_never_wait(fonts.typeface);
    assert_int_equal(set(fonts, "GO").count, 2);
    assert_false(shaping_set_line(fonts.typeface, "GO Я\u0378", &line));
    assert_int_equal(line.count, 0);
    while (!shaping_set_line(fonts.typeface, "GO Я\u0378", &line))
        usleep(1000);
    assert_true(shows(line.glyphs[3], 0x42f));
    assert_int_equal(line.glyphs[4].index, 0);
    fonts_destroy(fonts);
}

TEST(lines_break_at_spaces_and_between_ideographs_but_never_in_a_cluster)
{
    static const char *const pieces[] = {" word", " खेलि", " น้ำ", "か\u3099", "点。", " e\u0301"};
    struct easel easel;
    easel_init(&easel);
    const struct view view = easel_begin(&easel, 1, 1, ROTATION_0, 1);
    const struct lettering style = {.size = 10};
    struct rng rng = rng_seeded(1, 0);
    for (int round = 0; round < 40; round++) {
        const float width = (float)rng_int(&rng, 0, 250);
        struct text text = {"A"};
        int fitting = 1;
        for (int i = 0; i < 10; i++) {
            const char *piece = pieces[rng_int(&rng, 0, COUNT_OF(pieces) - 1)];
            text = text_format("%s%s", text.chars, piece);
            if (draw_text_width(&view, text.chars, style) <= width)
                fitting = (int)strlen(text.chars);
        }
        assert_int_equal(line_break(&view, text.chars, style.size, width), fitting);
    }
    assert_int_equal(line_break(&view, "A B\nC", style.size, 1000), 3);
    easel_finish(&easel);
}

RUN_TESTS(cmocka_unit_test(hebrew_runs_from_the_right_and_its_numbers_from_the_left),
          cmocka_unit_test(a_devanagari_vowel_goes_before_its_consonant),
          cmocka_unit_test(no_word_mixes_two_fonts),
          cmocka_unit_test(arabic_is_joined_and_no_outline_cuts_the_join),
          cmocka_unit_test(accents_look_the_same_stored_either_way),
          cmocka_unit_test(only_a_letter_that_no_font_has_is_missing),
          cmocka_unit_test(a_line_that_may_not_wait_is_empty_until_its_font_is_found),
          cmocka_unit_test(lines_break_at_spaces_and_between_ideographs_but_never_in_a_cluster))
