// Which of an owner's files are read, in what order, and what is said of the rest.
#include <fcntl.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>

#include "base/rng.h"
#include "gfx/compose/renderer.h"
#include "gfx/image/picture.h"
#include "gfx/raster/bitmap.h"
#include "tests/unit/support/test.h"
#include "theme/file_names.h"
#include "theme/theme.h"
#include "theme/tiled/tilemap.h"

static void write_picture(const char *name)
{
    struct surface dot = bitmap_create(1, 1);
    assert_true(surface_write_png(&dot, test_file(name, "").chars, &(struct error){0}));
    bitmap_destroy(&dot);
}

static struct theme *load(const char *folder)
{
    struct problems problems = {0};
    struct theme *theme = theme_create(test_share(), test_path(folder).chars, &problems);
    assert_int_equal(problems.count, 0);
    return theme;
}

static const char *path_of(const struct theme *theme, enum theme_kind kind, const char *name)
{
    const struct theme_files files = theme_files(theme, kind);
    for (int i = files.count - 1; name && i >= 0; i--)
        if (text_equal(files.items[i].name, name))
            return files.items[i].path;
    return "";
}

static bool has_note(const struct theme *theme, const char *part)
{
    const struct name_table *notes = theme_notes(theme);
    for (int i = 0; i < notes->count; i++)
        if (strstr(notes->by_index[i], part))
            return true;
    return false;
}

TEST(slides_go_by_their_numbers_and_a_cameras_names_are_not_hidden)
{
    static const char *const SHOWN[] = {
        "1",      "02",     "10", "_1010001", "_DSC0412", "_MG_1234-Edit", "Licensed bar",
        "Slide2", "slide10"};
    static const char *const HIDDEN[] = {"_draft", "_old2024", "_20240101", "_1", "LICENSE", ".a"};
    for (int i = 0; i < COUNT_OF(SHOWN); i++)
        write_picture(text_format("show/cabinet/slides/%s.png", SHOWN[i]).chars);
    for (int i = 0; i < COUNT_OF(HIDDEN); i++)
        write_picture(text_format("show/cabinet/slides/%s.png", HIDDEN[i]).chars);
    struct theme *theme = load("show");
    const struct theme_files slides = theme_files(theme, THEME_SLIDE);
    assert_int_equal(slides.count, COUNT_OF(SHOWN));
    for (int i = 0; i < slides.count; i++)
        assert_contains(slides.items[i].path, text_format("slides/%s.png", SHOWN[i]).chars);
    for (int i = 0; i < COUNT_OF(HIDDEN); i++)
        assert_true(has_note(theme, text_format("/%s.png: is passed over", HIDDEN[i]).chars));
    theme_destroy(theme);
}

TEST(any_two_numbers_compare_by_value)
{
    struct rng rng = rng_seeded(1, 0);
    for (int i = 0; i < 1000; i++) {
        const int low = rng_int(&rng, 0, 1200), high = low + rng_int(&rng, 1, 120);
        const struct text a = text_format("v7-%0*dz", rng_int(&rng, 0, 5), low);
        const struct text b = text_format("v07-%0*d", rng_int(&rng, 0, 5), high);
        assert_true(file_name_compare_naturally(a.chars, b.chars) < 0);
        assert_true(file_name_compare_naturally(b.chars, a.chars) > 0);
        assert_int_equal(file_name_compare_naturally(a.chars, a.chars), 0);
    }
}

TEST(maps_keep_the_order_of_their_letters)
{
    test_file("order/race/maps/10.tmx", "");
    test_file("order/race/maps/2.json", "");
    test_file("order/race/maps/3.json", "{\"type\":\"tileset\"}");
    struct theme *theme = load("order");
    const struct theme_files maps = theme_files(theme, THEME_MAP);
    assert_string_equal(maps.items[1].name, "race/10");
    assert_string_equal(maps.items[2].name, "race/2");
    assert_true(has_note(theme, "3.json: is passed over; no map uses it"));
    theme_destroy(theme);
}

TEST(an_export_wins_and_a_newer_source_is_named)
{
    static const struct {
        enum theme_kind kind;
        const char *name, *export, *source;
    } CASES[] = {
        {THEME_ART, "flap/logo", "flap/art/logo.png", "flap/art/Logo.svg"},
        {THEME_ART, "hop/logo", "hop/art/logo.jpg", "hop/art/logo.xcf"},
        {THEME_ART, "race/logo", "race/art/logo.jfif", "race/art/logo.svg"},
        {THEME_MUSIC, "flap/theme", "flap/music/theme.ogg", "flap/music/theme.mp3"},
        {THEME_MAP, "sling/mine", "sling/maps/mine.tmj", "sling/maps/mine.tmx"},
    };
    static const struct timespec LONG_AGO[] = {{1, 0}, {1, 0}};
    for (int i = 0; i < 2 * COUNT_OF(CASES); i++) {
        const bool stale = i % 2;
        const struct text export =
            test_file(text_format("e%d/%s", i, CASES[i / 2].export).chars, "");
        const struct text source =
            test_file(text_format("e%d/%s", i, CASES[i / 2].source).chars, "");
        assert_int_equal(utimensat(AT_FDCWD, stale ? export.chars : source.chars, LONG_AGO, 0), 0);
        struct theme *theme = load(text_format("e%d", i).chars);
        assert_string_equal(path_of(theme, CASES[i / 2].kind, CASES[i / 2].name), export.chars);
        assert_true(has_note(theme, "is read in its place"));
        assert_int_equal(has_note(theme, "is newer than"), stale);
        theme_destroy(theme);
    }
}

// Each case has a map that places one tile from a tileset, both in the theme.
TEST(a_tile_is_drawn_from_the_picture_that_tiled_shows)
{
    static const struct {
        const char *tileset, *image, *file, *drawn, *note;
    } CASES[] = {
        {"race/maps/", "../art/hut.png", "race/art/hut.png", "race/art/hut.png", NULL},
        {"race/maps/", "tree.png", "race/maps/tree.png", "race/maps/tree.png", NULL},
        {"race/maps/sets/", "a/tree.jpg", "race/maps/sets/a/tree.jpg", "sets/a/tree.jpg", NULL},
        {"sets/", "tree.png", "sets/tree.png", "sets/tree.png", NULL},
        {"race/maps/", "../art/geb\u00e4ude.png", "race/art/geba\u0308ude.png", "a\u0308ude.png",
         NULL},
        {"race/maps/", "H\u00fctte.png", "race/maps/hu\u0308tte.png", "u\u0308tte.png", NULL},
        {"originals/race/maps/", "../../../race/art/hut.png", "race/art/hut.png", "hut.png", NULL},
        {"originals/race/maps/", "../art/hut.png", "originals/race/art/hut.png", "hut.png", NULL},
        {"originals/race/maps/", "../art/tree.png", "originals/race/art/tree.png",
         "share/race/art/tree.png", NULL},
        {"race/maps/", "/gone/hut.png", "race/art/hut.png", "race/art/hut.png", NULL},
        {"race/maps/", "../../../tree.png", "../tree.png", "share/race/art/tree.png",
         "is not in the theme, so race/tree is drawn"},
        {"race/maps/", "../../../hut.png", "../hut.png", "", NULL},
    };
    for (int i = 0; i < COUNT_OF(CASES); i++) {
        const struct text root = text_format("p%d", i);
        const struct text map =
            test_file(text_format("%s/race/maps/mine.tmx", root.chars).chars,
                      text_format("<map orientation='orthogonal' tilewidth='1' tileheight='1'>"
                                  "<tileset firstgid='1' source='../../%sset.tsx'/>"
                                  "<objectgroup><object gid='1'/></objectgroup></map>",
                                  CASES[i].tileset)
                          .chars);
        test_file(text_format("%s/%sset.tsx", root.chars, CASES[i].tileset).chars,
                  text_format("<tileset><tile id='0'><image source='%s'/></tile></tileset>",
                              CASES[i].image)
                      .chars);
        write_picture(text_format("%s/%s", root.chars, CASES[i].file).chars);
        struct theme *theme = load(root.chars);
        struct tilemap read;
        assert_true(tilemap_init(&read, TILEMAP_AS_IN_TILED, TRIG_PORTABLE, map.chars, NULL,
                                 &(struct error){0}));
        const char *path =
            path_of(theme, THEME_ART, theme_tile_sprite(theme, "race", read.tiles[0].image));
        assert_contains(path, CASES[i].drawn);
        assert_int_equal(*path != '\0', *CASES[i].drawn != '\0');
        assert_int_equal(theme_notes(theme)->count, CASES[i].note != NULL);
        assert_true(!CASES[i].note || has_note(theme, CASES[i].note));
        tilemap_finish(&read);
        theme_destroy(theme);
    }
}

TEST(a_tile_whose_picture_cannot_be_read_is_drawn_from_its_export)
{
    const struct text path = test_file(
        "source/race/maps/mine.tmx",
        "<map orientation='orthogonal' tilewidth='1' tileheight='1'><tileset firstgid='1'>"
        "<tile id='0'><image source='hut.gif'/></tile></tileset>"
        "<objectgroup><object gid='1'/></objectgroup></map>");
    test_file("source/race/maps/hut.gif", "GIF89a and so on");
    write_picture("source/race/art/hut.png");
    struct theme *theme = load("source");
    struct tilemap map;
    assert_true(tilemap_init(&map, TILEMAP_AS_IN_TILED, TRIG_PORTABLE, path.chars, NULL,
                             &(struct error){0}));
    assert_string_equal(theme_tile_sprite(theme, "race", map.tiles[0].image), "race/hut");
    assert_true(has_note(theme, "GIF"));
    tilemap_finish(&map);
    theme_destroy(theme);
}

TEST(an_unused_picture_in_a_tileset_is_no_problem)
{
    test_file("wait/race/maps/set.tsj", "{\"tiles\":[{\"image\":\"..\\/art\\/hut.png\"}]}");
    test_file("wait/race/art/hut.png", "");
    struct theme *theme = load("wait");
    assert_true(has_note(theme, "hut.png: is passed over; it is in a tileset, but on no map"));
    theme_destroy(theme);
}

RUN_TESTS(cmocka_unit_test(slides_go_by_their_numbers_and_a_cameras_names_are_not_hidden),
          cmocka_unit_test(any_two_numbers_compare_by_value),
          cmocka_unit_test(maps_keep_the_order_of_their_letters),
          cmocka_unit_test(an_export_wins_and_a_newer_source_is_named),
          cmocka_unit_test(a_tile_is_drawn_from_the_picture_that_tiled_shows),
          cmocka_unit_test(a_tile_whose_picture_cannot_be_read_is_drawn_from_its_export),
          cmocka_unit_test(an_unused_picture_in_a_tileset_is_no_problem))
