#include "tests/unit/games/sling/fixture.h"

static struct rect seen_on(const struct sling_state *sling, int width, int height)
{
    const struct stage stage = {.view = view_of_screen(NULL, width, height), .blend = 1};
    float pan;
    return sling_camera_view(&sling->effects.camera, sling->rules.level, &stage, &pan).bounds;
}

static void run(struct sling_state *sling, int ticks)
{
    for (int i = 0; i < ticks; i++)
        sling_game.tick(sling, &(struct game_input){0}, &(struct cues){0});
}

static bool holds(struct rect seen, struct rect fort)
{
    return rect_contains(seen, rect_point(fort, 0, 0)) &&
           rect_contains(seen, rect_point(fort, 1, 1));
}

TEST(the_camera_opens_on_each_fort_and_then_goes_to_the_sling)
{
    for (int level = 0; level < LEVEL_COUNT; level++) {
        const struct game_setup setup = one_player(level, STYLE_TOUCH);
        struct sling_state *sling = sling_game.create(&setup, our_levels());
        const struct rect fort = sling->rules.level->fort;
        run(sling, TICKS_PER_SECOND);
        assert_true(holds(seen_on(sling, 720, 1280), fort));

        run(sling, 2 * TICKS_PER_SECOND);
        assert_true(
            rect_contains(seen_on(sling, 720, 1280), vec(sling_queue_x(&sling->rules, 0), 0)));
        assert_true(holds(seen_on(sling, 640, 480), fort));
        assert_true(holds(seen_on(sling, 1680, 720), fort));
        sling_game.destroy(sling);
    }
}

TEST(a_tall_screen_follows_the_bird_until_it_hits_or_is_past_the_fort)
{
    for (int level = 0; level < LEVEL_COUNT; level++) {
        const struct game_setup setup = one_player(level, STYLE_TOUCH);
        struct sling_state *sling = sling_game.create(&setup, our_levels());
        const struct sling_sim *sim = &sling->rules.sim;
        const vec2 *bird = &sim->entities[ENTITY_BIRD].motion.at;
        run(sling, 3 * TICKS_PER_SECOND);
        shoot(&sling->rules, sling->rules.level->solutions[0].shots[0].aim);
        assert_int_equal(sling->rules.phase, PHASE_FLIGHT);
        while (!sim->bird_has_hit && bird->x < rect_point(sling->rules.level->fort, 1, 0).x) {
            assert_true(rect_contains(seen_on(sling, 720, 1280), vec(bird->x, 0)));
            run(sling, 1);
        }
        sling_game.destroy(sling);
    }
}

RUN_TESTS(cmocka_unit_test(the_camera_opens_on_each_fort_and_then_goes_to_the_sling),
          cmocka_unit_test(a_tall_screen_follows_the_bird_until_it_hits_or_is_past_the_fort))
