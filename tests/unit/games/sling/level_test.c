#include <stdlib.h>

#include "tests/unit/games/sling/fixture.h"

#define SLING "{'id':1,'class':'sling','x':100,'y':900,'point':true},"
#define ROBOT "{'id':2,'class':'robot','x':900,'y':820,'width':80,'height':80,'ellipse':true}"
#define WITH(object) SLING ROBOT ",{'id':3," object "}"
#define PROPERTY(name, value) "{'name':'" name "','type':'string','value':'" value "'}"

static struct sling_rules rules;

TEST(every_level_stands_still_for_ten_seconds)
{
    assert_int_equal(level_set_count(our_levels()), LEVEL_COUNT);
    for (int level = 0; level < LEVEL_COUNT; level++) {
        const struct game_setup setup = one_player(level, STYLE_TOUCH);
        sling_rules_init(&rules, &setup, our_levels());
        wait_ticks(&rules, 10 * TICKS_PER_SECOND);
        assert_true(sling_sim_is_asleep(&rules.sim));
        for (int i = 0; i < rules.level->placement_count; i++) {
            const struct sling_entity *entity = &rules.sim.entities[i];
            assert_true(entity->body && entity->damage == 0);
            assert_true(vec_distance(entity->motion.at, rules.level->placements[i].at) < 2);
        }
        sling_rules_finish(&rules);
    }
}

static void expect_three_stars(int level, enum control_style style, int solution)
{
    struct game_setup setup = one_player(level, style);
    setup.difficulty = (level + style) % DIFFICULTY_COUNT;
    setup.seed = (uint64_t)solution << level;
    sling_rules_init(&rules, &setup, our_levels());
    let_expert_play(&rules, style);
    const struct sling_solution *meant = &rules.level->solutions[solution];
    const bool as_stored = rules.birds_used == meant->count &&
                           rules.last_aim.angle == meant->shots[meant->count - 1].aim.angle;
    if (rules.stars != 3 || !as_stored)
        fail_msg("level %d in style %d: run `make sling-solutions`", level + 1, style);
    sling_rules_finish(&rules);
}

TEST(every_stored_solution_wins_three_stars_in_every_style_and_difficulty)
{
    for (int level = 0; level < LEVEL_COUNT; level++)
        for (int style = 0; style < STYLE_COUNT; style++)
            for (int solution = 0; solution < SLING_SOLUTIONS; solution++)
                expect_three_stars(level, style, solution);
}

// The sanitizer reports any leak as the program ends.
TEST(loading_all_levels_100_times_leaks_nothing)
{
    for (int i = 0; i < 100 * LEVEL_COUNT; i++) {
        const struct game_setup setup = one_player(i % LEVEL_COUNT, STYLE_STICK);
        struct sling_state *sling = sling_game.create(&setup, our_levels());
        assert_true(sling->rules.sim.robots > 0);
        wait_ticks(&sling->rules, i < LEVEL_COUNT ? TICKS_PER_SECOND : 1);
        sling_game.destroy(sling);
    }
}

// Builds a level from JSON written with single quotes.
static struct sling_level *build(const char *objects, const char *properties, struct error *error)
{
    char *json = allocate_text("{'type':'map','orientation':'orthogonal','width':120,'height':66,"
                               "'tilewidth':16,'tileheight':16,'tilesets':[],'properties':[%s],"
                               "'layers':[{'type':'objectgroup','name':'a','objects':[%s]}]}",
                               properties, objects);
    for (char *c = json; *c; c++)
        *c = *c == '\'' ? '"' : *c;
    struct tilemap map;
    assert_true(tilemap_init(&map, TILEMAP_AS_IN_TILED, TRIG_PORTABLE,
                             test_file("level.tmj", json).chars, NULL, error));
    struct sling_level *level = sling_level_builder.build(&map, NULL, error);
    tilemap_finish(&map);
    free(json);
    return level;
}

TEST(a_wrong_level_is_named_with_its_object_and_cause)
{
    static const struct {
        const char *objects, *properties, *message;
    } CASES[] = {
        {ROBOT, "", "no object has the class \"sling\""},
        {WITH("'class':'sling'"), "", "object 3 (sling): a level has only one sling"},
        {SLING "{'id':2,'class':'fuel','x':900,'y':836,'width':64,'height':64}", "", "no robot"},
        {WITH("'class':'iron-plank'"), "", "object 3 (iron-plank): its class must be a piece"},
        {WITH("'class':'fuel','width':70,'height':64"), "",
         "70 by 64 pixels, but must be 64 by 64"},
        {WITH("'class':'fuel','x':200,'y':836,'width':64,'height':64"), "", "right of the sling"},
        {WITH("'class':'fuel','x':600,'y':860,'width':64,'height':64"), "", "in the ground"},
        {WITH("'class':'ledge','x':600,'y':0,'width':64,'height':64"), "", "above the ground"},
        {WITH("'class':'ledge','x':600,'y':500,'width':64,'height':8"), "", "at least 32 pixels"},
        {WITH("'class':'ledge','width':64,'height':64,'rotation':5"), "", "cannot be rotated"},
        {WITH("'class':'fuel','x':860,'y':836,'width':64,'height':64"), "",
         "object 3 (fuel): it overlaps object 2 by 24 pixels"},
        {WITH("'class':'fuel','x':600,'y':700,'width':64,'height':64"), "",
         "object 3 (fuel): it falls"},
        {WITH("'class':'fuel','x':1000,'y':200,'width':64,'height':64"), "",
         "object 3 (fuel): it falls"},
        {SLING ROBOT, PROPERTY("birds", "plain eagle"), "\"eagle\" is not plain, dasher or bomb"},
        {SLING ROBOT, PROPERTY("birds", "bomb bomb bomb bomb bomb bomb"), "more than 5"},
        {SLING ROBOT, PROPERTY("birds", " "), "there are none"},
        {SLING ROBOT, PROPERTY("par", "4"), "\"par\""},
        {SLING ROBOT, PROPERTY("par", "1.5"), "\"par\""},
        {SLING ROBOT, PROPERTY("sky", "green"), "\"green\" is not day, dusk or night"},
        {SLING ROBOT, PROPERTY("solution", "40 70, 40"), "\"40\" is not an angle"},
        {SLING ROBOT, PROPERTY("solution", "40 70 x"), "\"40 70 x\" is not an angle"},
        {SLING ROBOT, PROPERTY("solution", "1 20, 1 20, 1 20, 1 20"), "more shots than birds"},
    };
    for (int i = 0; i < COUNT_OF(CASES); i++) {
        struct error error = {""};
        assert_null(build(CASES[i].objects, CASES[i].properties, &error));
        assert_contains(error.message, CASES[i].message);
    }
}

TEST(a_level_past_the_limit_is_refused)
{
    char *objects = allocate_text(SLING ROBOT);
    for (int i = 0; i < SLING_PIECES_MAX; i++) {
        char *more = allocate_text(
            "%s,{'id':%d,'class':'ledge','x':500,'y':500,'width':32,'height':32}", objects, i + 3);
        free(objects);
        objects = more;
    }
    struct error error;
    assert_null(build(objects, "", &error));
    assert_contains(error.message, "object 82 (ledge): a level holds at most 80 pieces");
    free(objects);
}

TEST(a_level_is_read_as_people_draw_and_type_it)
{
    struct error error;
    struct sling_level *level =
        build(WITH("'type':'Wood-Plank ','x':601.5,'y':770,'width':32,'height':128"),
              PROPERTY("Birds", " Bomb, dasher;PLAIN ") "," PROPERTY("sky", " Dusk") "," PROPERTY(
                  "solution", "40  70 ,\\n35 60 20, "),
              &error);
    assert_non_null(level);
    assert_float_equal(level->placements[1].angle, TAU / 4, 0.001f);
    assert_int_equal(level->bird_count, 3);
    assert_int_equal(level->birds[1], BIRD_DASHER);
    assert_int_equal(level->sky, SKY_DUSK);
    assert_int_equal(level->solutions[0].count, 2);
    assert_int_equal(level->solutions[0].shots[1].dash_tick, 20);
    free(level);
}

TEST(a_robot_may_sit_exactly_on_a_joint)
{
    struct error error;
    struct sling_level *level =
        build(SLING "{'id':2,'class':'wood-girder','x':600,'y':868,'width':256,'height':32},"
                    "{'id':3,'class':'wood-girder','x':856,'y':868,'width':256,'height':32},"
                    "{'id':4,'class':'boss','x':792,'y':740,'width':128,'height':128}",
              "", &error);
    assert_non_null(level);
    free(level);
}

RUN_TESTS(cmocka_unit_test(every_level_stands_still_for_ten_seconds),
          cmocka_unit_test(every_stored_solution_wins_three_stars_in_every_style_and_difficulty),
          cmocka_unit_test(loading_all_levels_100_times_leaks_nothing),
          cmocka_unit_test(a_wrong_level_is_named_with_its_object_and_cause),
          cmocka_unit_test(a_level_past_the_limit_is_refused),
          cmocka_unit_test(a_level_is_read_as_people_draw_and_type_it),
          cmocka_unit_test(a_robot_may_sit_exactly_on_a_joint))
