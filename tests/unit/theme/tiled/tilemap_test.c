// The files in maps/ are one small map, saved by Tiled 1.8.2 in each of its forms.
#include "theme/tiled/tilemap.h"

#include <stdlib.h>
#include <string.h>

#include "base/file.h"
#include "base/rng.h"
#include "tests/unit/support/test.h"

#define FOLDER "tests/unit/theme/tiled/maps"

static void assert_at(vec2 point, float x, float y)
{
    assert_float_equal(point.x, x, 0.01);
    assert_float_equal(point.y, y, 0.01);
}

static void assert_cells(const struct tilemap *map)
{
    static const struct {
        int id;
        unsigned flips;
    } EXPECTED[] = {{0, 0},
                    {1, 0},
                    {-1, 0},
                    {2, TILEMAP_FLIP_X},
                    {3, TILEMAP_FLIP_Y},
                    {0, TILEMAP_FLIP_DIAGONAL}};
    assert_int_equal(map->layer_count, 1);
    assert_string_equal(map->layers[0].name, "Ground");
    const int left = (int)(-map->origin.x / 16), top = (int)(-map->origin.y / 16);
    for (int i = 0; i < COUNT_OF(EXPECTED); i++) {
        const struct tilemap_cell cell =
            map->layers[0].cells[(top + i / 3) * map->columns + left + i % 3];
        const struct tilemap_tile *tile = tilemap_cell_tile(map, cell);
        assert_int_equal(tile ? tile->id : -1, EXPECTED[i].id);
        assert_string_equal(tile ? tile->type : "", i == 1 ? "road" : "");
        assert_int_equal(cell.flips, EXPECTED[i].flips);
    }
}

// All lie in two groups, which move them by (101, 202), and the first three are turned by 90°.
static void assert_objects(const struct tilemap *map)
{
    assert_int_equal(map->object_count, 4);
    const struct tilemap_object *plank = &map->objects[0], *tree = plank + 1, *line = plank + 2;
    assert_string_equal(plank->type, "wood");
    assert_at(plank->centre, 106, 242);
    assert_at(plank->size, 40, 10);
    assert_float_equal(plank->angle, TAU / 4, 0.001);

    assert_string_equal(tree->type, "tree");
    assert_string_equal(basename(tree->tile->image), "tree.png");
    assert_at(tree->centre, 131, 232);
    assert_int_equal(tree->flips, TILEMAP_FLIP_X);
    assert_int_equal(tree->tile->shape_count, 1);
    assert_int_equal(tree->tile->shapes[0].shape, TILEMAP_ELLIPSE);
    assert_at(tree->tile->shapes[0].centre, 10, 34);
    assert_string_equal(tilemap_text_property(tree->properties, "leaf", ""), "red");
    float height = 0;
    assert_true(tilemap_number_property(tree->properties, "height", 0, 9, &height, NULL));
    assert_float_equal(height, 7, 0);

    assert_int_equal(line->shape, TILEMAP_POLYGON);
    assert_int_equal(line->point_count, 3);
    assert_at(line->points[2], 101, 252);
    assert_int_equal(map->objects[3].shape, TILEMAP_POINT);
}

static void assert_reads(const char *path)
{
    struct tilemap map;
    struct error error;
    if (!tilemap_init(&map, TILEMAP_AS_IN_TILED, TRIG_PORTABLE, path, FOLDER, &error))
        fail_msg("%s: %s", path, error.message);
    assert_cells(&map);
    assert_objects(&map);
    assert_string_equal(tilemap_text_property(map.properties, "title", ""), "Déjà vu");
    tilemap_finish(&map);
}

static char *fixture(const char *name)
{
    struct error error;
    char *text = file_read(text_format(FOLDER "/%s", name).chars, 1 << 16, NULL, &error);
    assert_non_null(text);
    return text;
}

// Returns the path of a copy of a fixture, with the first `old` replaced. A bare name is JSON's.
static struct text edited(const char *name, const char *old, const char *new)
{
    const struct text file = text_format("%s%s", name, strchr(name, '.') ? "" : ".tmj");
    char *text = fixture(file.chars);
    assert_contains(text, old);
    const char *found = strstr(text, old);
    char *copy = allocate_text("%.*s%s%s", (int)(found - text), text, new, found + strlen(old));
    const struct text path = test_file(file.chars, copy);
    free(copy);
    free(text);
    return path;
}

static void assert_refused(const char *path, const char *cause)
{
    struct tilemap map;
    struct error error;
    assert_false(tilemap_init(&map, TILEMAP_AS_IN_TILED, TRIG_PORTABLE, path, FOLDER, &error));
    assert_contains(error.message, cause);
}

TEST(every_form_that_tiled_saves_reads_the_same)
{
    static const char *const FORMS[] = {
        "csv.tmj",       "base64.tmj",   "zlib.tmj",         "gzip.tmj",
        "zstd.tmj",      "embedded.tmj", "infinite-csv.tmj", "infinite-zlib.tmj",
        "templates.tmj", "csv.tmx",      "elements.tmx",     "zlib.tmx",
        "zstd.tmx",      "embedded.tmx", "infinite-csv.tmx", "templates.tmx"};
    for (int i = 0; i < COUNT_OF(FORMS); i++)
        assert_reads(text_format(FOLDER "/%s", FORMS[i]).chars);
}

TEST(a_template_may_bring_a_tileset_that_the_map_lacks)
{
    edited("tree.tx", "", "");
    edited("line.tj", "", "");
    assert_reads(
        edited("templates.tmx", "<tileset firstgid=\"5\" source=\"things.tsx\"/>", "").chars);
}

TEST(a_template_is_needed_only_by_what_is_shown_and_cannot_use_another)
{
    edited("line.tj", "", "");
    assert_reads(
        edited("csv.tmx", "<object id=\"5\"", "<object id=\"5\" template=\"gone.tx\"").chars);
    edited("tree.tx", "<object ", "<object template=\"tree.tx\" ");
    assert_refused(edited("templates.tmx", "", "").chars,
                   "object 2: template \"tree.tx\": a template cannot use a template");
}

TEST(xml_may_name_its_dtd_and_break_a_value_into_lines)
{
    assert_reads(edited("csv.tmx", "<map ", "<!DOCTYPE map SYSTEM \"map.dtd\"><map ").chars);
    assert_reads(edited("csv.tmx", " value=\"red\"/>", ">r&#101;d</property>").chars);
    assert_reads(edited("csv.tmx", "<layer ", "<later><layer/></later><layer ").chars);
}

TEST(json_may_have_a_number_or_a_flag_as_text)
{
    assert_reads(edited("zlib", "\"width\":40", "\"width\":\"40\"").chars);
    assert_reads(edited("zlib", "\"visible\":false", "\"visible\":\"FALSE\"").chars);
}

TEST(a_tile_of_a_sheet_is_a_part_of_its_picture)
{
    struct tilemap map;
    struct error error;
    const struct text path =
        edited("embedded.tmx", "tilewidth=\"16\" tileheight=\"16\" tilecount",
               "tilewidth=\"12\" tileheight=\"8\" margin=\"2\" spacing=\"4\" tilecount");
    assert_true(tilemap_init(&map, TILEMAP_AS_IN_TILED, TRIG_PORTABLE, path.chars, NULL, &error));
    const struct rect part = map.tiles[3].part;
    assert_at(vec(part.x * 32, part.y * 32), 18, 14);
    assert_at(vec(part.width * 32, part.height * 32), 12, 8);
    tilemap_finish(&map);
}

// The tree is 20 by 40, turned by 90°, and has its centre at (131, 232).
TEST(a_tile_object_is_where_tiled_draws_it)
{
    static const struct {
        const char *tileset, *tile;
        vec2 centre, size;
    } CASES[] = {
        {"><tileoffset x='3' y='5'/>", "", {126, 235}, {20, 40}},
        {"><tileoffset x='3' y='0'/>", "width='10' height='40'", {131, 238}, {20, 40}},
        {" fillmode='preserve-aspect-fit'>", "width='20' height='20'", {131, 232}, {20, 20}},
    };
    for (int i = 0; i < COUNT_OF(CASES); i++) {
        struct tilemap map;
        struct error error;
        edited("things.tsx", ">\n <tile id",
               text_format("%s<tile %s id", CASES[i].tileset, CASES[i].tile).chars);
        const struct text path = edited("csv.tmx", "", "");
        assert_true(
            tilemap_init(&map, TILEMAP_AS_IN_TILED, TRIG_PORTABLE, path.chars, NULL, &error));
        assert_at(map.objects[1].centre, CASES[i].centre.x, CASES[i].centre.y);
        assert_at(map.objects[1].size, CASES[i].size.x, CASES[i].size.y);
        tilemap_finish(&map);
    }
    edited("things.tsx", "", "");
}

TEST(what_is_shown_and_not_played_is_noted)
{
    static const char *const CASES[][3] = {
        {"", "", "object 6: text is not played"},
        {"<layer ", "<layer opacity=\"0.5\" ", "layer \"Ground\": its opacity is not played"},
        {"<layer ", "<layer tintcolor=\"#ff0000\" ", "layer \"Ground\": its tint is not played"},
        {"<layer ", "<layer mode=\"add\" ", "layer \"Ground\": its blend mode is not played"},
        {"<group ", "<group parallaxy=\"2\" ", "layer \"Outer\": its parallax is not played"},
        {"<layer ", "<imagelayer name=\"a\"/><layer ", "layer \"a\": an image layer is not played"},
        {"<object id=\"1\" name", "<object opacity=\"0\" id=\"1\" name",
         "object 1: its opacity is not played"},
        {"right-down", "left-up", "its Tile Render Order is not played"},
        {"<image ", "<image trans=\"ff00ff\" ",
         "tileset \"sheet\": its transparent colour is not played"},
        {"type=\"road\"/>", "><animation><frame/></animation></tile>",
         "tileset \"sheet\": the animation of its tiles is not played"},
    };
    for (int i = 0; i < COUNT_OF(CASES); i++) {
        struct tilemap map;
        struct error error;
        assert_true(tilemap_init(&map, TILEMAP_AS_IN_TILED, TRIG_PORTABLE,
                                 edited("embedded.tmx", CASES[i][0], CASES[i][1]).chars, NULL,
                                 &error));
        assert_true(name_table_find(&map.notes, CASES[i][2]) >= 0);
        assert_int_equal(map.notes.count, i ? 2 : 1);
        tilemap_finish(&map);
    }
}

static struct text repeated(const char *start, const char *part, int count)
{
    char *text = allocate(strlen(start) + strlen(part) * count + 1, 1), *end = stpcpy(text, start);
    for (int i = 0; i < count; i++)
        end = stpcpy(end, part);
    const struct text path = test_file("large.tmx", text);
    free(text);
    return path;
}

TEST(xml_past_a_limit_is_refused)
{
    assert_refused(repeated("<map>", "<group>", 64).chars, "nested more than 64 deep");
    assert_refused(repeated("<map><objectgroup>", "<object/>", 1 << 18).chars,
                   "more than 262144 elements and points");
    assert_refused(repeated("<map>", "        ", 1 << 20).chars, "larger than the limit");
}

TEST(a_layer_cannot_unpack_into_more_than_its_cells)
{
    // 128 KB of zeros, as one run.
    char *text = fixture("zstd.tmx");
    const char *data = strstr(text, "KLUv");
    assert_non_null(data);
    const struct text old = text_format("%.*s", (int)strcspn(data, "\n"), data);
    assert_refused(edited("zstd.tmx", old.chars, "KLUv/QA4AwAQAA==").chars, "is not 6 cells");
    free(text);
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
    struct tilemap map;
    struct error error;
    assert_true(tilemap_init(&map, TILEMAP_AS_IN_TILED, TRIG_PORTABLE, FOLDER "/infinite-zlib.tmj",
                             NULL, &error));
    assert_at(map.origin, -256, -256);
    assert_int_equal(tilemap_cell_tile(&map, map.layers[0].cells[15 * map.columns + 15])->id, 1);
    tilemap_finish(&map);
}

TEST(a_tileset_may_set_its_object_alignment)
{
    struct tilemap map;
    struct error error;
    const struct text path =
        edited("embedded", "\"name\":\"things\"", "\"objectalignment\":\"center\"");
    assert_true(tilemap_init(&map, TILEMAP_AS_IN_TILED, TRIG_PORTABLE, path.chars, NULL, &error));
    assert_at(map.objects[1].centre, 111, 222);
    tilemap_finish(&map);
}

TEST(each_fault_is_named)
{
    static const char *const CASES[][4] = {
        {"zlib", "\"zlib\"", "\"lzma\"", "layer \"Ground\": its compression is \"lzma\""},
        {"zlib", "\"zlib\"", "\"zstd\"", "its data is damaged"},
        {"zlib", "\"width\":40", "\"width\":\"40,5\"",
         "ID 1: \"width\" is \"40,5\", which is not a number"},
        {"zlib", "\"layers\":[", "\"tiles\":{},\"layers\":[", "as Tiled saved them before 1.2"},
        {"embedded", "\"image\":\"tree.png\"", "\"image\":\"a\",\"width\":21,\"height\":1",
         "tile 3: its image rectangle is not within"},
        {"csv.tmx", "1,2,0,", "1,2,", "its data has 5 cells, not 6"},
        {"csv.tmx", "1,2,0,", "1,2,0,0,", "its data has 7 cells, not 6"},
        {"csv.tmx", "1,2,0,", "1;2;0;", "cell 1 is not a tile's number"},
        {"csv.tmx", "30,10", "30", "\"y\" is \"\", which is not a number"},
        {"csv.tmx", "</map>", "", "not XML: no element found"},
        {"csv.tmx", "things.tsx", "csv.tmx", "it is a map, not a tileset"},
        {"csv.tmx", "things.tsx", ".", "it is not a file"},
        {"csv.tmx", "<map ", "<!DOCTYPE map [<!ENTITY a \"aa\">]><map ", "line 2: XML entities"},
        {"zlib", "\"data\":\"", "\"data\":\"AAAA", "its data is damaged"},
        {"base64", "\"data\":\"", "\"data\":\"AAAA", "is not 6 cells"},
        {"csv", "\"data\":[1,", "\"data\":[", "its data has 5 cells, not 6"},
        {"csv", "\"data\":[1,", "\"data\":[7,", "cell 0, 0: tile 7 is in none"},
        {"csv", "\"data\":[1,", "\"data\":[\"1\",", "cell 1 is not a tile's number"},
        {"zlib", "orthogonal", "isometric", "only orthogonal maps are read"},
        {"zlib", "\"height\":2", "\"height\":513", "3 by 513 cells; the most is 512 by 512"},
        {"infinite-zlib", "\"x\":-16", "\"x\":-2000000000", "the most is 512 by 512"},
        {"zlib", "\"name\":\"Ground\"", "\"offsetx\":3", "offset is not in whole cells"},
        {"zlib", "\"name\":\"plank\"", "\"template\":\"a.tx\"", "object 1: template \"a.tx\": "},
        {"zlib", "\"width\":40", "\"width\":1e30", "object 1 \"plank\" (wood): it is over"},
        {"zlib", "2147483656", "99", "object 2: tile 99 is in none"},
        {"zlib", "\"tilecount\":4", "\"tilecount\":5000", "at most 4096 tiles"},
        {"zlib", "things.tsj", "gone.tsj", "tileset \"gone.tsj\""},
        {"zlib", "\"layers\"", "\"other\"", "not a Tiled map"},
        {"csv", "\"infinite\":false", "\"infinite\":no", "line 3: not JSON"},
    };
    for (int i = 0; i < COUNT_OF(CASES); i++)
        assert_refused(edited(CASES[i][0], CASES[i][1], CASES[i][2]).chars, CASES[i][3]);
}

TEST(a_number_may_be_typed_as_text_but_must_be_in_range)
{
    struct tilemap map;
    struct error error;
    float laps = 0;
    assert_true(tilemap_init(&map, TILEMAP_AS_IN_TILED, TRIG_PORTABLE,
                             edited("zlib", "\"value\":3", "\"value\":\" 4 \"").chars, FOLDER,
                             &error));
    assert_true(tilemap_number_property(map.properties, "LAPS", 1, 9, &laps, &error));
    assert_true(tilemap_number_property(map.properties, "absent", 1, 9, &laps, &error));
    assert_false(tilemap_number_property(map.properties, "title", 1, 9, &laps, &error));
    assert_false(tilemap_number_property(map.properties, "laps", 1, 3, &laps, &error));
    assert_contains(error.message, "\"laps\" must be a number from 1 to 3");
    assert_float_equal(laps, 4, 0);
    tilemap_finish(&map);
}

TEST(a_map_with_corrupted_numbers_is_read_or_refused_with_a_cause)
{
    struct error error;
    struct rng rng = rng_seeded(1, 0);
    static const char *const FORMS[] = {"infinite-csv.tmj", "embedded.tmj", "infinite-csv.tmx",
                                        "embedded.tmx"};
    int refused = 0;
    for (int round = 0; round < 300; round++) {
        char *text = fixture(FORMS[round % COUNT_OF(FORMS)]);
        const size_t size = strlen(text);
        for (int slips = 0; slips < 60; slips++) {
            char *c = &text[rng_int(&rng, 0, (int)size - 1)];
            *c = (char)(*c >= '1' && *c <= '9' ? "123456789-"[rng_int(&rng, 0, 9)] : *c);
        }
        struct tilemap map;
        error.message[0] = '\0';
        const bool read = tilemap_init(&map, TILEMAP_AS_IN_TILED, TRIG_PORTABLE,
                                       test_file("slips.tmj", text).chars, FOLDER, &error);
        assert_true(read || error.message[0]);
        refused += !read;
        tilemap_finish(&map);
        free(text);
    }
    assert_in_range(refused, 30, 270);
}

RUN_TESTS(cmocka_unit_test(every_form_that_tiled_saves_reads_the_same),
          cmocka_unit_test(a_template_may_bring_a_tileset_that_the_map_lacks),
          cmocka_unit_test(a_template_is_needed_only_by_what_is_shown_and_cannot_use_another),
          cmocka_unit_test(xml_may_name_its_dtd_and_break_a_value_into_lines),
          cmocka_unit_test(json_may_have_a_number_or_a_flag_as_text),
          cmocka_unit_test(a_tile_of_a_sheet_is_a_part_of_its_picture),
          cmocka_unit_test(a_tile_object_is_where_tiled_draws_it),
          cmocka_unit_test(what_is_shown_and_not_played_is_noted),
          cmocka_unit_test(xml_past_a_limit_is_refused),
          cmocka_unit_test(a_layer_cannot_unpack_into_more_than_its_cells),
          cmocka_unit_test(class_stands_for_type_and_a_byte_order_mark_is_skipped),
          cmocka_unit_test(a_tile_may_be_numbered_with_a_point),
          cmocka_unit_test(an_infinite_map_begins_at_its_first_chunk),
          cmocka_unit_test(a_tileset_may_set_its_object_alignment),
          cmocka_unit_test(each_fault_is_named),
          cmocka_unit_test(a_number_may_be_typed_as_text_but_must_be_in_range),
          cmocka_unit_test(a_map_with_corrupted_numbers_is_read_or_refused_with_a_cause))
