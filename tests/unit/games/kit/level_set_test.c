#include "games/kit/level_set.h"

#include <stdlib.h>

#include "tests/unit/support/test.h"

// A level here is just its map's title.
static void *build(const struct tilemap *map, const struct theme *theme, struct error *error)
{
    (void)theme;
    const char *title = tilemap_text_property(map->properties, "title", "");
    error_set(error, "it is wrong");
    return text_equal(title, "wrong") ? NULL : allocate_text("%s", title);
}

static void write_map(const char *name, const char *title)
{
    test_file(name, text_format("{\"orientation\":\"orthogonal\",\"tilewidth\":1,\"tileheight\":1,"
                                "\"layers\":[],\"tilesets\":[{\"source\":\"set.tsj\"}],"
                                "\"properties\":[{\"name\":\"title\",\"value\":\"%s\"}]}",
                                title)
                        .chars);
}

TEST(an_owners_maps_replace_and_join_ours_unless_they_are_wrong)
{
    test_file("ours/kit/colours.ini", "ink = #000000\n");
    test_file("ours/kit/words.ini", "best = BEST\n");
    test_file("ours/kit/art/dot.png", "");
    test_file("ours/game/words.ini", "level-a = Translated\nlevel-b = Translated\n");
    test_file("ours/game/maps/set.tsj", "{}");
    write_map("ours/game/maps/a.tmj", "our a");
    write_map("ours/game/maps/b.tmj", "our b");
    write_map("ours/gamer/maps/a.tmj", "another game's");
    write_map("theirs/game/maps/a.tmj", "wrong");
    write_map("theirs/game/maps/B.tmj", "their b");
    write_map("theirs/game/maps/c.tmj", "");
    test_file("theirs/game/maps/d.tmj", "{");
    test_file("theirs/game/maps/e.tmx",
              "<map orientation='orthogonal' tilewidth='1' tileheight='1'/>");

    static const struct level_builder BUILDER = {"game", build, free, NULL};
    struct problems problems = {0};
    struct theme *theme =
        theme_create(test_path("ours").chars, test_path("theirs").chars, &problems);
    void *set = level_set_load(&BUILDER, theme, &problems);
    assert_int_equal(problems.count, 2);
    assert_contains(problems.first[0].message, "theirs/game/maps/a.tmj: it is wrong");
    assert_contains(problems.first[1].message, "d.tmj: line 1: not JSON");

    assert_int_equal(level_set_count(set), 4);
    assert_int_equal(level_set_next(set, 2, &(struct game_setup){0}), 3);
    const struct game_setup old = {.tilemap_mode = TILEMAP_AS_IN_0_1, .trig = TRIG_LIBM};
    assert_int_equal(level_set_next(set, 2, &old), 0);
    assert_string_equal(level_set_level(set, 0), "our a");
    assert_string_equal(level_set_info(set, 0).title, "Translated");
    assert_string_equal(level_set_info(set, 1).title, "their b");
    assert_string_equal(level_set_info(set, 2).title, "c");
    assert_true(level_set_info(set, 0).hash != level_set_info(set, 1).hash);
    level_set_unload(set);
    theme_destroy(theme);
}

RUN_TESTS(cmocka_unit_test(an_owners_maps_replace_and_join_ours_unless_they_are_wrong))
