// These need fonts-noto-core.
#include "gfx/text/shaping.h"

#include <string.h>
#include <unistd.h>

#include "base/rng.h"
#include "gfx/text/line_break.h"
#include "tests/unit/gfx/canvas.h"
#include "tests/unit/support/test.h"

struct test_fonts {
    struct system_fonts *installed;
    struct font_stack *font_stack;
};

static struct test_fonts fonts_create(void)
{
    const struct test_fonts fonts = {system_fonts_create(), font_stack_create()};
    assert_true(font_stack_add(fonts.font_stack, CANVAS_FONT, &(struct error){0}));
    font_stack_set_fallback(fonts.font_stack, fonts.installed);
    return fonts;
}

static void fonts_destroy(struct test_fonts fonts)
{
    font_stack_destroy(fonts.font_stack);
    system_fonts_destroy(fonts.installed);
}

static struct shaped_line shape_line(struct test_fonts fonts, const char *text)
{
    struct shaped_line line;
    assert_true(shaping_shape_line(fonts.font_stack, text, &line));
    return line;
}

// Says whether a glyph is a character's own, and not a form that shaping chose.
static bool shows(struct placed_glyph glyph, uint32_t character)
{
    return glyph.index && glyph.index == FT_Get_Char_Index(glyph.font, character);
}

TEST(hebrew_runs_from_the_right_and_its_numbers_from_the_left)
{
    const struct test_fonts fonts = fonts_create();
    const struct shaped_line line = shape_line(fonts, "שי (12)");
    const uint32_t seen[] = {'(', '1', '2', ')', ' ', 0x5d9, 0x5e9};
    assert_int_equal(line.count, COUNT_OF(seen));
    for (int i = 0; i < line.count; i++)
        assert_true(shows(line.glyphs[i], seen[i]));
    assert_int_equal(shape_line(fonts, "\u2067שי\u2069").count, 2);
    assert_string_equal(line.glyphs[1].font->style_name, "ExtraBold");
    assert_string_equal(line.glyphs[6].font->family_name, "Noto Sans Hebrew");
    assert_true(line.glyphs[6].font->style_flags & FT_STYLE_FLAG_BOLD);
    fonts_destroy(fonts);
}

TEST(a_devanagari_vowel_goes_before_its_consonant)
{
    const struct test_fonts fonts = fonts_create();
    const struct shaped_line line = shape_line(fonts, "\u0915\u093f");
    assert_int_equal(line.count, 2);
    assert_true(shows(line.glyphs[1], 0x915));
    fonts_destroy(fonts);
}

TEST(no_word_mixes_two_fonts)
{
    static const char *const words[] = {"παίξε", "ĐIỂM", "CHƠI", "Vie\u0323\u0302t"};
    const struct test_fonts fonts = fonts_create();
    for (int i = 0; i < COUNT_OF(words); i++) {
        const struct shaped_line line = shape_line(fonts, words[i]);
        assert_true(line.count >= 4);
        for (int j = 0; j < line.count; j++)
            assert_string_equal(line.glyphs[j].font->family_name, "Noto Sans");
    }
    assert_ptr_equal(shape_line(fonts, "GO παίξε").glyphs[0].font,
                     font_stack_base_font(fonts.font_stack));
    fonts_destroy(fonts);
}

static void paint(struct canvas *canvas, const char *text)
{
    const struct view view = canvas_begin(canvas, 300, 100, ROTATION_0, 1);
    draw_text(&view, text, vec(150, 50), (struct text_style){.size = 40, RED, BLUE});
    canvas_paint(canvas);
}

TEST(arabic_is_joined_and_no_outline_cuts_the_join)
{
    struct canvas canvas;
    canvas_init(&canvas);
    paint(&canvas, "سسس");
    int pieces = 0;
    bool was_filled = false;
    for (int x = 0; x < 300; x++) {
        bool filled = false;
        for (int y = 0; y < 100; y++)
            filled |= (canvas.picture.pixels[y * 300 + x] >> 16 & 0xff) > 250;
        pieces += filled && !was_filled;
        was_filled = filled;
    }
    assert_int_equal(pieces, 1);
    canvas_finish(&canvas);
}

TEST(accents_look_the_same_stored_either_way)
{
    static const char *const pairs[][2] = {
        {"PR\u00caT", "PRE\u0302T"},
        {"\u0439", "\u0438\u0306"},
        {"Vi\u1ec7t", "Vie\u0323\u0302t"},
    };
    struct canvas whole, apart;
    canvas_init(&whole);
    canvas_init(&apart);
    for (int i = 0; i < COUNT_OF(pairs); i++) {
        paint(&whole, pairs[i][0]);
        paint(&apart, pairs[i][1]);
        assert_true(canvas_count(&whole, RED) > 100);
        assert_int_equal(canvas_differences(&whole, &apart), 0);
    }
    canvas_finish(&whole);
    canvas_finish(&apart);
}

TEST(only_a_letter_that_no_font_has_is_missing)
{
    const struct test_fonts fonts = fonts_create();
    assert_null(
        shaping_find_missing(fonts.font_stack, "\u200fЯ\u202f! ก\u0e49 ★\ufe0f می\u200cشود"));
    assert_string_equal(shaping_find_missing(fonts.font_stack, "Я \u0378!"), "\u0378!");
    fonts_destroy(fonts);
}

TEST(a_nonblocking_line_is_empty_until_its_font_is_found)
{
    const struct test_fonts fonts = fonts_create();
    struct shaped_line line;
    font_stack_set_nonblocking(fonts.font_stack);
    assert_int_equal(shape_line(fonts, "GO").count, 2);
    assert_false(shaping_shape_line(fonts.font_stack, "GO Я\u0378", &line));
    assert_int_equal(line.count, 0);
    while (!shaping_shape_line(fonts.font_stack, "GO Я\u0378", &line))
        usleep(1000);
    assert_true(shows(line.glyphs[3], 0x42f));
    assert_int_equal(line.glyphs[4].index, 0);
    fonts_destroy(fonts);
}

TEST(lines_break_at_spaces_and_between_ideographs_but_never_in_a_cluster)
{
    static const char *const pieces[] = {" word", " खेलि", " น้ำ", "か\u3099", "点。", " e\u0301"};
    struct canvas canvas;
    canvas_init(&canvas);
    const struct view view = canvas_begin(&canvas, 1, 1, ROTATION_0, 1);
    const struct text_style style = {.size = 10};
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
    canvas_finish(&canvas);
}

RUN_TESTS(cmocka_unit_test(hebrew_runs_from_the_right_and_its_numbers_from_the_left),
          cmocka_unit_test(a_devanagari_vowel_goes_before_its_consonant),
          cmocka_unit_test(no_word_mixes_two_fonts),
          cmocka_unit_test(arabic_is_joined_and_no_outline_cuts_the_join),
          cmocka_unit_test(accents_look_the_same_stored_either_way),
          cmocka_unit_test(only_a_letter_that_no_font_has_is_missing),
          cmocka_unit_test(a_nonblocking_line_is_empty_until_its_font_is_found),
          cmocka_unit_test(lines_break_at_spaces_and_between_ideographs_but_never_in_a_cluster))
