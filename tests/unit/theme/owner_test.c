// Whole themes: the ones that we ship, a new one, and one with slides.
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "app/cli/commands.h"
#include "app/configure.h"
#include "app/theme_words.h"
#include "base/file.h"
#include "base/rng.h"
#include "gfx/image/picture.h"
#include "gfx/raster/bitmap.h"
#include "tests/unit/support/test.h"
#include "tests/unit/support/test_cabinet.h"

enum { MOST_BYTES = 1 << 20 };

static struct text shipped(const char *name)
{
    return text_format("%s/themes/%s", test_share(), name);
}

// Returns how many problems it has, short of decoding its files.
static int load(struct assets *assets, const char *folder)
{
    struct problems problems = {0};
    assert_true(assets_init(assets, test_share(), folder, NULL, &problems));
    theme_words_check_letters(assets->theme, assets->level_cache,
                              renderer_system_fonts(assets->renderer), &problems);
    return problems.count;
}

TEST(the_example_has_no_problem)
{
    struct assets assets;
    assert_int_equal(load(&assets, shipped("sweets").chars), 0);
    assets_finish(&assets);
}

TEST(a_letter_that_no_font_has_is_named_in_a_word_or_a_title)
{
    struct assets assets;
    struct problems problems = {0};
    test_file("odd/words.ini", "flap/title = Лети\nhop/title = A \u0378\n"
                               "cabinet/share-text = \u0378\nrace/level-1-meadow = \U0001faff");
    assert_true(assets_init(&assets, test_share(), test_path("odd").chars, NULL, &problems));
    assets.unseen = true;
    assets_load(&assets, true);
    assert_true(assets_report(&assets, &problems));
    assert_int_equal(problems.count, 3);
    assert_contains(problems.first[0].message, "the title of race/maps/1-meadow: no font has");
    assert_contains(problems.first[0].message, "emoji");
    assert_contains(problems.first[1].message, "hop/title: no font has \"\u0378\" (U+0378)");
    assets_finish(&assets);
}

static int theme_new(const char *name)
{
    struct text share = text_format("%s", test_share());
    return command_theme(
        &(struct options){.arguments = {"new", test_path(name).chars}, .share = share.chars});
}

// Takes the # off every line.
static void uncomment(const char *name)
{
    struct error error;
    char *text = file_read_text(test_path(name).chars, MOST_BYTES, &error);
    assert_non_null(text);
    for (char *mark = text; (mark = strstr(mark, "\n#"));)
        *++mark = ' ';
    test_file(name, text);
    free(text);
}

static void assert_pictures_are_there(const char *folder, const char *tileset)
{
    struct error error;
    const struct text path = test_path(folder);
    char *text =
        file_read_text(text_format("%s/%s", path.chars, tileset).chars, MOST_BYTES, &error);
    assert_contains(text, "\"../");
    for (const char *image = text; (image = strstr(image, "\"../"));) {
        const int length = (int)strcspn(++image, "\"");
        assert_int_equal(access(text_format("%s/%.*s", path.chars, length, image).chars, R_OK), 0);
    }
    free(text);
}

TEST(a_new_theme_overrides_nothing_and_each_line_can_be_switched_on)
{
    assert_int_equal(theme_new("new"), STATUS_OK);
    assert_pictures_are_there("new/sling/maps", "pieces.tsj");
    assert_pictures_are_there("new/originals/sling/maps", "pieces.tsj");
    assert_pictures_are_there("new/race/maps", "tiles.tsj");

    struct assets ours, theirs;
    load(&ours, "");
    uncomment("new/service/words.ini");
    uncomment("new/cabinet/words.ini");
    uncomment("new/flap/colours.ini");
    assert_int_equal(load(&theirs, test_path("new").chars), 0);
    for (int kind = 0; kind < THEME_KIND_COUNT; kind++)
        assert_int_equal(theme_files(theirs.theme, kind).count,
                         theme_files(ours.theme, kind).count);
    const struct name_table *names = theme_word_names(ours.theme);
    for (int i = 0; i < names->count; i++)
        assert_string_equal(theme_word(theirs.theme, names->by_index[i]),
                            theme_word(ours.theme, names->by_index[i]));
    assets_finish(&ours);
    assets_finish(&theirs);
}

TEST(a_new_theme_never_touches_what_is_there)
{
    test_file("taken/mine.txt", "mine");
    assert_int_equal(theme_new("taken"), STATUS_FAILURE);
    assert_int_equal(theme_new("taken/mine.txt"), STATUS_FAILURE);
    assert_int_not_equal(access(test_path("taken/README.txt").chars, F_OK), 0);
}

TEST(a_path_in_the_settings_file_starts_beside_it)
{
    test_file("etc/mine/words.ini", "flap/title = MINE");
    struct text file = test_file("etc/flapcade.conf", "[theme]\ndir = deutsch, mine");
    struct text share = text_format("%s", test_share());
    const struct options options = {.config = file.chars, .share = share.chars};
    struct problems problems = {0};
    struct config config;
    struct assets assets;
    configure(&config, &options, &problems);
    assert_true(configure_assets(&assets, &config, &options, &problems));
    assert_int_equal(problems.count, 0);
    assert_string_equal(theme_word(assets.theme, "flap/title"), "MINE");
    assert_string_equal(theme_word(assets.theme, "cabinet/today"), "HEUTE");
    assets_finish(&assets);
}

static void write_slide(const char *name, int width, int height, pixel fill)
{
    struct surface slide = bitmap_create(width, height);
    for (int i = 0; i < width * height; i++)
        slide.pixels[i] = fill;
    assert_true(surface_write_png(&slide, test_file(name, "").chars, &(struct error){0}));
    bitmap_destroy(&slide);
}

// Runs to a slide, and returns the box of the pixels in its colour.
static struct box find_slide(struct test_cabinet *cab, const char *event, pixel fill)
{
    for (int seconds = 0; !test_cabinet_logged(cab, event); seconds++) {
        assert_true(seconds < 40);
        test_cabinet_run(cab, TICKS_PER_SECOND);
    }
    test_cabinet_run(cab, TICKS_PER_SECOND);
    struct surface frame = test_cabinet_paint(cab);
    struct box box = {frame.width, frame.height, 0, 0};
    for (int y = 0; y < frame.height; y++)
        for (int x = 0; x < frame.width; x++)
            if ((surface_row(&frame, y)[x] | 0xff000000) == fill)
                box = (struct box){MIN(box.left, x), MIN(box.top, y), MAX(box.right, x + 1), y + 1};
    bitmap_destroy(&frame);
    return box;
}

static struct test_cabinet *test_cabinet_with_slides(const char *folder)
{
    struct test_cabinet *cab = test_cabinet_create(
        "flap", text_format("theme.dir=%s", test_path(folder).chars).chars, NULL);
    sprites_decode_slides(cab->app->assets.sprites, &(struct problems){0});
    return cab;
}

TEST(slides_take_turns_and_keep_their_shape)
{
    write_slide("show/cabinet/slides/1.png", 50, 30, 0xff00ff01);
    write_slide("show/cabinet/slides/2.png", 20, 40, 0xff0100ff);
    struct test_cabinet *cab = test_cabinet_with_slides("show");
    const struct box full = find_slide(cab, "slide number=1", 0xff00ff01);
    assert_memory_equal(&full, (&(struct box){0, 0, 800, 480}), sizeof full);
    const struct box tall = find_slide(cab, "slide number=2", 0xff0100ff);
    assert_in_range(tall.bottom - tall.top, 300, 400);
    assert_in_range(2 * (tall.right - tall.left) - (tall.bottom - tall.top) + 2, 0, 4);

    test_cabinet_press(cab, 0, BUTTON_START);
    test_cabinet_run_to(cab, "play", 1);
    test_cabinet_destroy(cab);
}

static struct test_cabinet *test_cabinet_with_a_damaged_slide(const char *folder)
{
    enum { HEADER_AND_A_LITTLE_BYTES = 60 };
    const struct text slide = text_format("%s/cabinet/slides/1.png", folder);
    write_slide(slide.chars, 500, 300, 0xff00ff01);
    assert_int_equal(truncate(test_path(slide.chars).chars, HEADER_AND_A_LITTLE_BYTES), 0);
    return test_cabinet_with_slides(folder);
}

TEST(a_damaged_slide_is_left_out)
{
    write_slide("pair/cabinet/slides/2.png", 50, 30, 0xff0100ff);
    struct test_cabinet *cab = test_cabinet_with_a_damaged_slide("pair");
    assert_int_equal(find_slide(cab, "slide number=2", 0xff0100ff).right, 800);
    assert_false(test_cabinet_logged(cab, "slide number=1"));
    test_cabinet_destroy(cab);

    cab = test_cabinet_with_a_damaged_slide("alone");
    test_cabinet_run(cab, 40 * TICKS_PER_SECOND);
    assert_false(test_cabinet_logged(cab, "slide number=1"));
    test_cabinet_destroy(cab);
}

RUN_TESTS(cmocka_unit_test(the_example_has_no_problem),
          cmocka_unit_test(a_letter_that_no_font_has_is_named_in_a_word_or_a_title),
          cmocka_unit_test(a_new_theme_overrides_nothing_and_each_line_can_be_switched_on),
          cmocka_unit_test(a_new_theme_never_touches_what_is_there),
          cmocka_unit_test(a_path_in_the_settings_file_starts_beside_it),
          cmocka_unit_test(slides_take_turns_and_keep_their_shape),
          cmocka_unit_test(a_damaged_slide_is_left_out))
