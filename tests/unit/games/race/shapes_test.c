// A track's pictures and collision shapes are where Tiled shows them.
#include "tests/unit/support/race_tracks.h"

enum { ARROW = 88 }; // a tile that the meadow does not use: paint, 170 by 130

static struct tilemap meadow(void)
{
    struct tilemap map;
    assert_true(tilemap_init(&map, TILEMAP_AS_IN_TILED, TRIG_PORTABLE,
                             text_format("%s/race/maps/1-meadow.tmj", test_share()).chars, NULL,
                             &(struct error){0}));
    return map;
}

// Returns the meadow with a tree that has this one shape, and its top left at (-1000, -1000).
static struct track *with_shape(struct tilemap_object shape, struct error *error)
{
    struct tilemap map = meadow();
    struct tilemap_tile *tile = &map.tiles[map.tile_count];
    *tile = (struct tilemap_tile){.type = "tree",
                                  .image = "tree.png",
                                  .size = {232, 232},
                                  .shapes = &shape,
                                  .shape_count = 1};
    map.objects[0] = (struct tilemap_object){
        .name = "", .type = "tree", .centre = {-884, -884}, .size = tile->size, .tile = tile};
    struct track *track = track_create(&map, test_race_theme(), error);
    tilemap_finish(&map);
    return track;
}

static bool has_collider_at(struct physics *physics, float x, float y)
{
    const vec2 at = vec(x - 1000, y - 1000);
    return physics_sweep(physics, at, vec_add(at, vec(0.01f, 0)), 0.01f, &(struct sweep_hit){0});
}

static struct physics *physics_with_shape(struct tilemap_object shape)
{
    struct track *track = with_shape(shape, &(struct error){0});
    assert_non_null(track);
    struct physics *physics = track_create_physics(track, (struct physics_options){.cell = 256});
    track_destroy(track);
    return physics;
}

TEST(a_collision_shape_is_solid_just_where_it_is_drawn)
{
    vec2 corners[] = {{0, 0}, {200, 0}, {200, 10}, {10, 10}, {10, 200}, {0, 200}};
    struct physics *physics = physics_with_shape(
        (struct tilemap_object){.shape = TILEMAP_POLYGON, .points = corners, .point_count = 6});
    assert_true(has_collider_at(physics, 190, 5) && has_collider_at(physics, 5, 190));
    assert_false(has_collider_at(physics, 50, 50));
    physics_destroy(physics);

    physics = physics_with_shape((struct tilemap_object){
        .shape = TILEMAP_POLYLINE, .points = &corners[2], .point_count = 3});
    assert_true(has_collider_at(physics, 100, 10) && has_collider_at(physics, 10, 100));
    assert_false(has_collider_at(physics, 50, 50));
    physics_destroy(physics);

    physics = physics_with_shape(
        (struct tilemap_object){.shape = TILEMAP_CAPSULE, .centre = {100, 50}, .size = {200, 100}});
    assert_true(has_collider_at(physics, 45, 4) && has_collider_at(physics, 196, 50));
    assert_false(has_collider_at(physics, 10, 10));
    physics_destroy(physics);

    struct error error;
    vec2 crossed[] = {{0, 0}, {100, 100}, {100, 0}, {0, 200}};
    assert_null(with_shape(
        (struct tilemap_object){.shape = TILEMAP_POLYGON, .points = crossed, .point_count = 4},
        &error));
    assert_contains(error.message, "crosses or touches itself");
}

static bool add_area(void *sum, struct polygon piece)
{
    assert_true(polygon_is_convex(piece));
    assert_in_range(piece.count, 3, 6);
    *(float *)sum += polygon_area(piece);
    return true;
}

// Corners on a coarse grid are often in line with one another, which is the hard case.
TEST(any_simple_polygon_splits_into_convex_pieces_of_the_same_area)
{
    struct rng rng = rng_seeded(1, 0);
    int simple = 0;
    for (int round = 0; round < 4000; round++) {
        vec2 corners[60];
        struct polygon polygon = {corners, round % 2 ? rng_int(&rng, 3, 60) : rng_int(&rng, 4, 8)};
        for (int i = 0; i < polygon.count; i++) {
            const vec2 star =
                vec_polar((round % 4 - 2) * i * TAU / polygon.count, rng_int(&rng, 1, 2) * 12);
            corners[i] = round % 2 ? vec(roundf(star.x), roundf(star.y))
                                   : vec(rng_int(&rng, 0, 4), rng_int(&rng, 0, 4));
        }
        polygon_simplify(&polygon);
        if (polygon.count < 3 || !polygon_is_simple(polygon))
            continue;
        simple++;
        float sum = 0;
        assert_true(polygon_split(polygon, 6, add_area, &sum));
        assert_float_equal(sum, polygon_area(polygon), 0.01);
    }
    assert_true(simple > 2000);
}

TEST(a_tile_fills_its_cell_or_is_offset_as_its_tileset_says)
{
    struct tilemap map = meadow();
    map.tiles[ARROW].fills_cell = map.tiles[ARROW].keeps_shape = true;
    map.tiles[ARROW].offset = vec(17, 0);
    map.layers[1].cells[0] = (struct tilemap_cell){ARROW + 1, 0};
    struct track *track = track_create(&map, test_race_theme(), &(struct error){0});
    const struct prop *prop = track->props.items;
    while (prop->layer != PROP_PAINT)
        prop++;
    assert_true(vec_distance(prop->centre, vec(192 + 38.4f, 192)) < 0.01f);
    assert_true(vec_distance(prop->size, vec(384, 130 * 384 / 170.0f)) < 0.01f);
    track_destroy(track);
    tilemap_finish(&map);
}

TEST(ground_in_a_higher_layer_covers_other_ground_below_it)
{
    struct tilemap map = meadow();
    const struct tilemap_cell grass = map.layers[0].cells[0];
    struct tilemap_tile *mud = &map.tiles[ARROW];
    *mud = *tilemap_cell_tile(&map, grass);
    mud->image = "dunes-ground.png";
    map.layers[0].cells[1] = (struct tilemap_cell){ARROW + 1, 0};
    map.layers[1].cells[1] = grass;
    struct track *track = track_create(&map, test_race_theme(), &(struct error){0});
    assert_string_equal(props_under(&track->props, vec(500, 100))->sprite, "race/meadow-ground");
    track_destroy(track);
    tilemap_finish(&map);
}

// This is why a level set builds ours only once.
TEST(our_tracks_are_the_same_however_they_are_read)
{
    const struct theme_files maps = theme_files(test_race_theme(), THEME_MAP);
    for (int level = 0; level < TRACK_COUNT; level++) {
        struct tilemap map;
        struct error error;
        assert_true(tilemap_init(&map, TILEMAP_AS_IN_0_1, TRIG_PORTABLE, maps.items[level].path,
                                 NULL, &error));
        track_note(&map, test_race_theme());
        assert_int_equal(map.notes.count, 0);
        struct track *old = track_create(&map, test_race_theme(), &error);
        const struct track *now = test_track(level);
        assert_int_equal(old->collider_count, now->collider_count);
        assert_memory_equal(old->colliders, now->colliders,
                            now->collider_count * sizeof *now->colliders);
        assert_int_equal(old->props.count, now->props.count);
        for (int i = 0; i < now->props.count; i++)
            assert_int_equal(old->props.items[i].road.count, now->props.items[i].road.count);
        track_destroy(old);
        tilemap_finish(&map);
    }
}

RUN_TESTS(cmocka_unit_test(a_collision_shape_is_solid_just_where_it_is_drawn),
          cmocka_unit_test(any_simple_polygon_splits_into_convex_pieces_of_the_same_area),
          cmocka_unit_test(a_tile_fills_its_cell_or_is_offset_as_its_tileset_says),
          cmocka_unit_test(ground_in_a_higher_layer_covers_other_ground_below_it),
          cmocka_unit_test(our_tracks_are_the_same_however_they_are_read))
