// The files in maps/ are one small map, exported by Tiled 1.8.2 in each of its JSON forms.
#include "games/kit/map.h"

#include <stdlib.h>
#include <string.h>

#include "base/file.h"
#include "base/rng.h"
#include "tests/unit/support/test.h"

#define FOLDER "tests/unit/games/kit/maps"

static void assert_at(vec2 point, float x, float y)
{
    assert_float_equal(point.x, x, 0.01);
    assert_float_equal(point.y, y, 0.01);
}

static void assert_cells(const struct map *map)
{
    static const struct {
        int id;
        unsigned flips;
    } EXPECTED[] = {{0, 0},          {1, 0},          {-1, 0},
                    {2, MAP_FLIP_X}, {3, MAP_FLIP_Y}, {0, MAP_FLIP_DIAGONAL}};
    assert_int_equal(map->layer_count, 1);
    assert_string_equal(map->layers[0].name, "Ground");
    const int left = (int)(-map->origin.x / 16), top = (int)(-map->origin.y / 16);
    for (int i = 0; i < COUNT_OF(EXPECTED); i++) {
        const struct map_cell cell =
            map->layers[0].cells[(top + i / 3) * map->columns + left + i % 3];
        const struct map_tile *tile = map_cell_tile(map, cell);
        assert_int_equal(tile ? tile->id : -1, EXPECTED[i].id);
        assert_string_equal(tile ? tile->type : "", i == 1 ? "road" : "");
        assert_int_equal(cell.flips, EXPECTED[i].flips);
    }
}

// All lie in two groups, which move them by (101, 202), and the first three are turned by 90°.
static void assert_objects(const struct map *map)
{
    assert_int_equal(map->object_count, 4);
    const struct map_object *plank = &map->objects[0], *tree = plank + 1, *line = plank + 2;
    assert_string_equal(plank->type, "wood");
    assert_at(plank->centre, 106, 242);
    assert_at(plank->size, 40, 10);
    assert_float_equal(plank->angle, TAU / 4, 0.001);

    assert_string_equal(tree->type, "tree");
    assert_string_equal(tree->tile->image, "tree");
    assert_at(tree->centre, 131, 232);
    assert_int_equal(tree->flips, MAP_FLIP_X);
    assert_int_equal(tree->tile->hull_count, 1);
    assert_int_equal(tree->tile->hulls[0].shape, MAP_ELLIPSE);
    assert_at(tree->tile->hulls[0].centre, 10, 34);
    assert_string_equal(map_text(tree->properties, "leaf", ""), "red");
    float height = 0;
    assert_true(map_number(tree->properties, "height", 0, 9, &height, NULL));
    assert_float_equal(height, 7, 0);

    assert_int_equal(line->shape, MAP_POLYGON);
    assert_int_equal(line->point_count, 3);
    assert_at(line->points[2], 101, 252);
    assert_int_equal(map->objects[3].shape, MAP_POINT);
}

static void assert_reads(const char *path)
{
    struct map map;
    struct error error;
    if (!map_init(&map, path, FOLDER, &error))
        fail_msg("%s: %s", path, error.message);
    assert_cells(&map);
    assert_objects(&map);
    assert_string_equal(map_text(map.properties, "title", ""), "Déjà vu");
    map_finish(&map);
}

// Returns the path of a copy of a fixture, with the first `old` replaced.
static struct text edited(const char *name, const char *old, const char *new)
{
    struct error error;
    char *text = file_read(text_format(FOLDER "/%s.tmj", name).chars, 1 << 16, NULL, &error);
    assert_contains(text, old);
    const char *found = strstr(text, old);
    char *copy = allocate_text("%.*s%s%s", (int)(found - text), text, new, found + strlen(old));
    const struct text path = test_file("edited.tmj", copy);
    free(copy);
    free(text);
    return path;
}

TEST(every_form_that_tiled_exports_reads_the_same)
{
    static const char *const FORMS[] = {"csv",      "base64",       "zlib",         "gzip",
                                        "embedded", "infinite-csv", "infinite-zlib"};
    for (int i = 0; i < COUNT_OF(FORMS); i++)
        assert_reads(text_format(FOLDER "/%s.tmj", FORMS[i]).chars);
}

TEST(class_stands_for_type_and_a_byte_order_mark_is_skipped)
{
    assert_reads(edited("zlib", "\"type\":\"Wood\"", "\"class\":\" WOOD \"").chars);
    assert_reads(edited("zlib", "{", "\xef\xbb\xbf{\r\n").chars);
}

TEST(a_tile_may_be_numbered_with_a_point)
{
    assert_reads(edited("zlib", "2147483656", "2147483656.0").chars);
    assert_reads(edited("csv", "\"data\":[1,", "\"data\":[1.0,").chars);
}

TEST(an_infinite_map_begins_at_its_first_chunk)
{
    struct map map;
    struct error error;
    assert_true(map_init(&map, FOLDER "/infinite-zlib.tmj", NULL, &error));
    assert_at(map.origin, -256, -256);
    assert_int_equal(map_cell_tile(&map, map.layers[0].cells[15 * map.columns + 15])->id, 1);
    map_finish(&map);
}

TEST(a_tileset_may_hold_its_objects_by_another_point)
{
    struct map map;
    struct error error;
    const struct text path =
        edited("embedded", "\"name\":\"things\"", "\"objectalignment\":\"center\"");
    assert_true(map_init(&map, path.chars, NULL, &error));
    assert_at(map.objects[1].centre, 111, 222);
    map_finish(&map);
}

TEST(each_fault_is_named)
{
    static const char *const CASES[][4] = {
        {"zlib", "\"zlib\"", "\"zstd\"", "layer \"Ground\": zstd compression is not read"},
        {"zlib", "\"data\":\"", "\"data\":\"AAAA", "its data is damaged"},
        {"base64", "\"data\":\"", "\"data\":\"AAAA", "is not 6 cells"},
        {"csv", "\"data\":[1,", "\"data\":[", "its data has 5 cells, not 6"},
        {"csv", "\"data\":[1,", "\"data\":[7,", "cell 0, 0: tile 7 is in none"},
        {"csv", "\"data\":[1,", "\"data\":[\"1\",", "cell 1 is not a tile's number"},
        {"zlib", "orthogonal", "isometric", "only orthogonal maps are read"},
        {"zlib", "\"height\":2", "\"height\":513", "3 by 513 cells; the most is 512 by 512"},
        {"infinite-zlib", "\"x\":-16", "\"x\":-2000000000", "the most is 512 by 512"},
        {"zlib", "\"name\":\"Ground\"", "\"offsetx\":3", "offset is not in whole cells"},
        {"zlib", "\"name\":\"plank\"", "\"template\":\"a.tx\"", "object 1 (wood): templates"},
        {"zlib", "\"width\":40", "\"width\":1e30", "object 1 \"plank\" (wood): it is over"},
        {"zlib", "2147483656", "99", "object 2: tile 99 is in none"},
        {"zlib", "\"tilecount\":4", "\"tilecount\":5000", "at most 4096 tiles"},
        {"zlib", "things.tsj", "gone.tsj", "tileset \"gone.tsj\""},
        {"zlib", "things.tsj", "things.tsx", "tileset \"things.tsx\": it is XML"},
        {"zlib", "\"layers\"", "\"other\"", "not a Tiled map"},
        {"csv", "\"infinite\":false", "\"infinite\":no", "line 3: not JSON"},
    };
    test_file("things.tsx", "<?xml version=\"1.0\"?>");
    for (int i = 0; i < COUNT_OF(CASES); i++) {
        struct map map;
        struct error error;
        assert_false(
            map_init(&map, edited(CASES[i][0], CASES[i][1], CASES[i][2]).chars, FOLDER, &error));
        assert_contains(error.message, CASES[i][3]);
    }
}

TEST(a_number_may_be_typed_as_text_but_must_be_in_range)
{
    struct map map;
    struct error error;
    float laps = 0;
    assert_true(
        map_init(&map, edited("zlib", "\"value\":3", "\"value\":\" 4 \"").chars, FOLDER, &error));
    assert_true(map_number(map.properties, "LAPS", 1, 9, &laps, &error));
    assert_true(map_number(map.properties, "absent", 1, 9, &laps, &error));
    assert_false(map_number(map.properties, "title", 1, 9, &laps, &error));
    assert_false(map_number(map.properties, "laps", 1, 3, &laps, &error));
    assert_contains(error.message, "\"laps\" must be a number from 1 to 3");
    assert_float_equal(laps, 4, 0);
    map_finish(&map);
}

TEST(a_map_with_slips_in_its_numbers_is_read_or_refused_with_a_cause)
{
    struct error error;
    struct rng rng = rng_seeded(1, 0);
    int refused = 0;
    for (int round = 0; round < 300; round++) {
        size_t size = 0;
        char *text = file_read(round % 2 ? FOLDER "/infinite-csv.tmj" : FOLDER "/embedded.tmj",
                               1 << 16, &size, &error);
        for (int slips = 0; slips < 60; slips++) {
            char *c = &text[rng_int(&rng, 0, (int)size - 1)];
            *c = (char)(*c >= '1' && *c <= '9' ? "123456789-"[rng_int(&rng, 0, 9)] : *c);
        }
        struct map map;
        error.message[0] = '\0';
        const bool read = map_init(&map, test_file("slips.tmj", text).chars, FOLDER, &error);
        assert_true(read || error.message[0]);
        refused += !read;
        map_finish(&map);
        free(text);
    }
    assert_in_range(refused, 30, 270);
}

RUN_TESTS(cmocka_unit_test(every_form_that_tiled_exports_reads_the_same),
          cmocka_unit_test(class_stands_for_type_and_a_byte_order_mark_is_skipped),
          cmocka_unit_test(a_tile_may_be_numbered_with_a_point),
          cmocka_unit_test(an_infinite_map_begins_at_its_first_chunk),
          cmocka_unit_test(a_tileset_may_hold_its_objects_by_another_point),
          cmocka_unit_test(each_fault_is_named),
          cmocka_unit_test(a_number_may_be_typed_as_text_but_must_be_in_range),
          cmocka_unit_test(a_map_with_slips_in_its_numbers_is_read_or_refused_with_a_cause))
