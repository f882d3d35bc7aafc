#include <stdio.h>
#include <stdlib.h>

#include "base/file.h"
#include "base/rng.h"
#include "tests/unit/gfx/canvas.h"
#include "tests/unit/support/test.h"

static void paint_text(struct canvas *canvas, const char *text, struct text_style style)
{
    const struct view view = canvas_begin(canvas, 300, 100, ROTATION_0, 1);
    draw_text(&view, text, vec(150, 50), style);
    canvas_paint(canvas);
}

static float width_of(struct canvas *canvas, const char *text)
{
    const struct view view = canvas_begin(canvas, 1, 1, ROTATION_0, 1);
    return draw_text_width(&view, text, (struct text_style){.size = 100});
}

TEST(capitals_are_as_high_as_the_size_and_are_aligned)
{
    struct canvas canvas;
    canvas_init(&canvas);
    paint_text(&canvas, "HH", (struct text_style){.size = 40, RED});
    const struct box box = canvas_drawn_box(&canvas);
    assert_in_range(box.top, 29, 30);
    assert_in_range(box.bottom, 70, 71);
    assert_in_range(box.left + box.right, 298, 302);
    paint_text(&canvas, "HH", (struct text_style){.size = 40, RED, .align = ALIGN_LEFT});
    assert_in_range(canvas_drawn_box(&canvas).left, 150, 154);
    paint_text(&canvas, "HH", (struct text_style){.size = 40, RED, .align = ALIGN_RIGHT});
    assert_in_range(canvas_drawn_box(&canvas).right, 146, 150);
    canvas_finish(&canvas);
}

TEST(long_text_shrinks_to_fit_and_pairs_are_kerned)
{
    struct canvas canvas;
    canvas_init(&canvas);
    paint_text(&canvas, "Spielstände löschen",
               (struct text_style){.size = 40, RED, .max_width = 200});
    assert_in_range(canvas_drawn_box(&canvas).right - canvas_drawn_box(&canvas).left, 190, 200);
    assert_true(width_of(&canvas, "AV") < width_of(&canvas, "A") + width_of(&canvas, "V") - 1);
    canvas_finish(&canvas);
}

TEST(an_outline_covers_no_fill_and_drops_below)
{
    struct canvas plain, outlined;
    canvas_init(&plain);
    canvas_init(&outlined);
    paint_text(&plain, "WAVY 27", (struct text_style){.size = 40, RED});
    paint_text(&outlined, "WAVY 27", (struct text_style){.size = 40, RED, BLUE});
    assert_true(canvas_count(&plain, RED) > 2000);
    for (int i = 0; i < 300 * 100; i++)
        assert_int_equal(plain.picture.pixels[i] >> 16, outlined.picture.pixels[i] >> 16);
    const struct box inner = canvas_drawn_box(&plain), outer = canvas_drawn_box(&outlined);
    assert_in_range(inner.top - outer.top, 6, 8);
    assert_in_range(outer.bottom - inner.bottom, 9, 11);
    canvas_finish(&plain);
    canvas_finish(&outlined);
}

TEST(unknown_letters_and_broken_utf8_show_a_mark)
{
    struct canvas canvas;
    canvas_init(&canvas);
    const char *const odd[] = {"\xff", "\x80", "\xe2\x82", "\u0378", "\U0010fffd"};
    for (int i = 0; i < COUNT_OF(odd); i++) {
        paint_text(&canvas, odd[i], (struct text_style){.size = 40, RED, BLUE});
        assert_true(canvas_count(&canvas, RED) > 50);
    }
    canvas_finish(&canvas);
}

TEST(a_font_that_is_not_one_is_named_and_changes_nothing)
{
    struct canvas canvas;
    struct error error;
    canvas_init(&canvas);
    const float width = width_of(&canvas, "Same");
    assert_false(renderer_add_font(canvas.renderer, test_file("font.ttf", "<html>").chars, &error));
    assert_contains(error.message, "font.ttf: cannot be read");
    assert_float_equal(width_of(&canvas, "Same"), width, 0);
    assert_null(renderer_create(canvas.sprites, test_path("absent.otf").chars, &error));
    assert_contains(error.message, "absent.otf");
    canvas_finish(&canvas);
}

static void add_font_bytes(struct canvas *canvas, const char *bytes, size_t size)
{
    struct error error;
    FILE *file = fopen(test_path("changed.otf").chars, "w");
    assert_int_equal(fwrite(bytes, 1, size, file), size);
    fclose(file);
    canvas_init(canvas);
    renderer_add_font(canvas->renderer, test_path("changed.otf").chars, &error);
}

static uint32_t big_endian(const char *bytes, int count)
{
    uint32_t value = 0;
    while (count--)
        value = value << 8 | (uint8_t)*bytes++;
    return value;
}

// Cuts each of a font's maps from characters to letters short after its first range.
static void keep_only_ascii(char *font)
{
    const char *entry = font + 12;
    while (big_endian(entry, 4) != big_endian("cmap", 4))
        entry += 16;
    char *table = font + big_endian(entry + 8, 4);
    for (uint32_t i = 0; i < big_endian(table + 2, 2); i++) {
        char *map = table + big_endian(table + 8 + 8 * i, 4);
        const uint32_t ranges = big_endian(map, 2) == 4 ? big_endian(map + 6, 2) / 2 : 0;
        for (uint32_t range = 0; range < ranges; range++) {
            char *end = map + 14 + 2 * range, *start = end + 2 * ranges + 2;
            if (big_endian(start, 2) > 127)
                start[0] = start[1] = end[0] = end[1] = (char)0xff;
        }
    }
}

TEST(letters_that_an_owners_font_lacks_come_from_ours)
{
    struct error error;
    size_t size;
    char *light =
        file_read("/usr/share/fonts/opentype/dosis/Dosis-Light.otf", 1 << 20, &size, &error);
    keep_only_ascii(light);
    struct canvas ours, mixed;
    canvas_init(&ours);
    add_font_bytes(&mixed, light, size);
    const char *const texts[] = {"ÄÖ", "AO"};
    for (int i = 0; i < 2; i++) {
        paint_text(&ours, texts[i], (struct text_style){.size = 40, RED});
        paint_text(&mixed, texts[i], (struct text_style){.size = 40, RED});
        assert_int_equal(canvas_differences(&ours, &mixed) > 0, i);
    }
    canvas_finish(&ours);
    canvas_finish(&mixed);
    free(light);
}

TEST(a_damaged_font_does_no_harm)
{
    struct rng rng = rng_seeded(1, 0);
    for (int i = 0; i < 40; i++) {
        struct error error;
        size_t size;
        char *bytes = file_read(CANVAS_FONT, 1 << 20, &size, &error);
        for (int faults = 0; faults < 10 * i; faults++) {
            const int at = rng_int(&rng, 0, (int)size - 1);
            bytes[at] = (char)rng_next(&rng);
        }
        struct canvas canvas;
        add_font_bytes(&canvas, bytes, i % 8 ? size : size * i / 40);
        paint_text(&canvas, "Game over 0123", (struct text_style){20, RED, BLUE, .max_width = 280});
        assert_true(canvas_count(&canvas, RED) > 0);
        canvas_finish(&canvas);
        free(bytes);
    }
}

RUN_TESTS(cmocka_unit_test(capitals_are_as_high_as_the_size_and_are_aligned),
          cmocka_unit_test(long_text_shrinks_to_fit_and_pairs_are_kerned),
          cmocka_unit_test(an_outline_covers_no_fill_and_drops_below),
          cmocka_unit_test(unknown_letters_and_broken_utf8_show_a_mark),
          cmocka_unit_test(a_font_that_is_not_one_is_named_and_changes_nothing),
          cmocka_unit_test(letters_that_an_owners_font_lacks_come_from_ours),
          cmocka_unit_test(a_damaged_font_does_no_harm))
