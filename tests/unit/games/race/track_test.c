#include "tests/unit/support/race_tracks.h"

// The first track's map, for a test to alter as its maker might in Tiled.
static struct tilemap meadow(void)
{
    struct tilemap map;
    struct error error;
    assert_true(tilemap_init(&map, TILEMAP_AS_IN_TILED, TRIG_PORTABLE,
                             text_format("%s/race/maps/1-meadow.tmj", test_share()).chars, NULL,
                             &error));
    return map;
}

static struct tilemap_object *first(struct tilemap *map, const char *type)
{
    struct tilemap_object *object = map->objects;
    while (!text_equal(object->type, type))
        object++;
    return object;
}

static void assert_refused(struct tilemap *map, const char *culprit, const char *cause)
{
    struct error error;
    assert_null(track_create(map, test_race_theme(), &error));
    assert_contains(error.message, culprit);
    assert_contains(error.message, cause);
    tilemap_finish(map);
}

TEST(a_wrong_line_is_named)
{
    struct tilemap map = meadow();
    first(&map, "line")->shape = TILEMAP_POLYLINE;
    assert_refused(&map, "\"Racing line\" (line)", "it is open");

    map = meadow();
    first(&map, "line")->points[3].y += 300;
    assert_refused(&map, "\"Racing line\" (line)", "it leaves the road at");

    map = meadow();
    first(&map, "tyres")->centre = first(&map, "line")->points[9];
    assert_refused(
        &map, "\"Racing line\" (line)",
        text_format("crosses scenery, object %d (tyres)", first(&map, "tyres")->id).chars);

    map = meadow();
    first(&map, "line")->point_count = 2;
    assert_refused(&map, "(line)", "a lap must be 3000 to 80000");

    map = meadow();
    first(&map, "line")->type = "boost";
    assert_refused(&map, "no racing line", "class line");
}

TEST(a_polyline_that_ends_where_it_began_is_closed)
{
    struct tilemap map = meadow();
    struct error error;
    struct tilemap_object *line = first(&map, "line");
    line->shape = TILEMAP_POLYLINE;
    line->points[line->point_count - 1] = vec_add(line->points[0], vec(-9, 4));
    struct track *track = track_create(&map, test_race_theme(), &error);
    assert_non_null(track);
    assert_float_equal(track->line.length, test_track(TRACK_MEADOW)->line.length, 10);
    track_destroy(track);
    tilemap_finish(&map);
}

TEST(wrong_start_places_are_named)
{
    struct tilemap map = meadow();
    first(&map, "start")->type = "paint";
    assert_refused(&map, "it has 7 start places", "needs 8");

    map = meadow();
    first(&map, "start")->centre.y += 400;
    assert_refused(&map, "(start)", "off the road");

    map = meadow();
    first(&map, "start")->centre.x += 500;
    assert_refused(&map, "(start)", "before the line's first point");

    map = meadow();
    first(&map, "start")->centre.x -= 100;
    assert_refused(&map, "(start)", "pixels of another");
}

TEST(wrong_pictures_are_named)
{
    struct tilemap map = meadow();
    first(&map, "tree")->type = "tre";
    assert_refused(&map, "(tre)", "its class must be");

    map = meadow();
    first(&map, "tree")->size.x = 5000;
    assert_refused(&map, "(tree)", "1 to 2048 pixels");

    map = meadow();
    map.tiles[0].image = "lawn.png";
    assert_refused(&map, "layer \"Ground\": the tile at cell 0, 0", "lawn.png is not in the theme");
}

TEST(the_line_has_twenty_segments_that_cover_it_in_order)
{
    for (int level = 0; level < TRACK_COUNT; level++) {
        const struct racing_line *line = &test_track(level)->line;
        for (int i = 0; i < 20; i++) {
            const struct segment *segment = &line->segments[i];
            assert_float_equal(segment->distance, line->length * i / 20, 0.1);
            assert_true(
                polygon_contains(segment->polygon, line_point(line, segment->distance + 9, 0)));
            assert_false(
                polygon_contains(segment->polygon, line_point(line, segment->distance - 9, 0)));
        }
    }
}

TEST(the_grid_finds_just_the_props_in_view_and_in_order)
{
    struct rng rng = rng_seeded(1, 0);
    for (int round = 0; round < 300; round++) {
        const struct props *props = &test_track(round % TRACK_COUNT)->props;
        const vec2 at =
            rect_point(props->area, rng_float(&rng, -0.3f, 1.3f), rng_float(&rng, -0.3f, 1.3f));
        const struct rect view = rect_around(at, 1920, 1080);
        int found[PROPS_IN_VIEW_MAX], next = 0;
        const int count = props_in(props, view, found);
        for (int i = 0; i < props->count; i++)
            if (rect_overlaps(props->items[i].bounds, view))
                assert_int_equal(found[next++], i);
        assert_int_equal(count, next);
    }
}

TEST(props_out_of_view_never_crowd_out_those_in_it)
{
    struct props props = {0};
    for (int y = 0; y < 60; y++)
        for (int x = 0; x < 60; x++)
            props_add(&props, (struct prop){.bounds = {x * 50 + 5, y * 50 + 5, 40, 40}});
    props_index(&props, (struct rect){0, 0, 3000, 3000});
    int found[PROPS_IN_VIEW_MAX], seen = 0;
    assert_int_equal(props_near(&props, (struct rect){500, 500, 500, 500}, 200, found), 18 * 18);

    const struct rect view = {500, 500, 1900, 1100};
    for (int count = props_near(&props, view, 200, found); count--;)
        seen += rect_overlaps(props.items[found[count]].bounds, view);
    props_finish(&props);
    assert_int_equal(seen, 38 * 22);
}

RUN_TESTS(cmocka_unit_test(a_wrong_line_is_named),
          cmocka_unit_test(a_polyline_that_ends_where_it_began_is_closed),
          cmocka_unit_test(wrong_start_places_are_named),
          cmocka_unit_test(wrong_pictures_are_named),
          cmocka_unit_test(the_line_has_twenty_segments_that_cover_it_in_order),
          cmocka_unit_test(the_grid_finds_just_the_props_in_view_and_in_order),
          cmocka_unit_test(props_out_of_view_never_crowd_out_those_in_it))
