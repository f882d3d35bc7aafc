// The way from attract mode into a play, and what stands in it.
#include <errno.h>
#include <glob.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "cabinet/ui/overlay.h"
#include "games/list.h"
#include "gfx/raster/bitmap.h"
#include "tests/unit/support/test.h"
#include "tests/unit/support/test_cabinet.h"

enum { SECONDS = TICKS_PER_SECOND };

TEST(attract_shows_every_game_and_books_nothing)
{
    struct test_cabinet *cab = test_cabinet_create(NULL, "", NULL);
    test_cabinet_run(cab, games_count() * 27 * SECONDS);
    for (int i = 0; i < games_count(); i++)
        assert_true(test_cabinet_logged(cab, text_format("demo game=%s", games_at(i)->name).chars));
    assert_null(strstr(cab->log, "start "));
    assert_null(strstr(cab->log, "over "));
    assert_int_equal(test_cabinet_counter(cab, "plays"), 0);
    test_cabinet_destroy(cab);
}

TEST(attract_sound_is_always_sometimes_or_off)
{
    static const struct {
        const char *setting;
        const char *loops;
    } cases[] = {{"always", "yyyy"}, {"sometimes", "ynyn"}, {"off", "nnnn"}};
    for (int i = 0; i < COUNT_OF(cases); i++) {
        struct test_cabinet *cab = test_cabinet_create(
            "flap", text_format("attract.sound=%s attract.sound_every=2", cases[i].setting).chars,
            NULL);
        for (const char *loop = cases[i].loops; *loop; loop++) {
            test_cabinet_run(cab, 13 * SECONDS);
            assert_int_equal(cab->requests->cues.music != NULL, *loop == 'y');
            test_cabinet_run(cab, 13 * SECONDS);
        }
        test_cabinet_destroy(cab);
    }
}

TEST(a_tap_shorter_than_a_tick_starts_a_play)
{
    struct test_cabinet *cab = test_cabinet_create("flap", "", NULL);
    pad_set(&cab->input.pads[0], BUTTON_B, true);
    pad_set(&cab->input.pads[0], BUTTON_B, false);
    test_cabinet_run(cab, 1);
    assert_true(test_cabinet_shows(cab, "play"));
    test_cabinet_run_to(cab, "result", 40);
    assert_true(test_cabinet_logged(cab, "start game=flap players=1"));
    test_cabinet_run_to(cab, "attract", 60);
    test_cabinet_destroy(cab);
}

TEST(others_join_by_button_or_touch_until_the_first_flap)
{
    struct test_cabinet *cab = test_cabinet_create("flap", "", NULL);
    test_cabinet_press(cab, 0, BUTTON_START);
    test_cabinet_press(cab, 2, BUTTON_START);
    test_cabinet_touch(cab, 440, 446);
    test_cabinet_touch(cab, 440, 370);
    test_cabinet_draw(cab);
    test_cabinet_press(cab, 0, BUTTON_A);
    test_cabinet_press(cab, 3, BUTTON_START);
    assert_true(test_cabinet_logged(cab, "start game=flap players=3"));
    assert_int_equal(cabinet_session(cab->cabinet)->setup.players, 3);
    assert_int_equal(cabinet_session(cab->cabinet)->setup.styles[1], STYLE_TOUCH);
    test_cabinet_destroy(cab);
}

TEST(on_a_narrow_screen_the_seats_keep_off_the_buttons_of_race)
{
    struct test_cabinet *cab = test_cabinet_create("race", "", NULL);
    cab->status.width = 480;
    cab->status.height = 853;
    test_cabinet_touch(cab, 240, 400);
    test_cabinet_run_to(cab, "play", 10);
    test_cabinet_touch(cab, 262, 689);
    test_cabinet_touch(cab, 262, 613);
    assert_int_equal(cabinet_session(cab->cabinet)->setup.players, 2);

    test_cabinet_restart(cab, false);
    test_cabinet_touch(cab, 240, 400);
    test_cabinet_run_to(cab, "play", 10);
    test_cabinet_touch(cab, 170, 805); // the lower edge of "right"
    assert_true(test_cabinet_logged(cab, "start game=race players=1"));
    test_cabinet_destroy(cab);
}

TEST(the_music_goes_on_behind_the_result)
{
    struct test_cabinet *cab = test_cabinet_create("race", "", NULL);
    test_cabinet_press(cab, 0, BUTTON_START);
    test_cabinet_run_to(cab, "result", 40);
    test_cabinet_run(cab, 1);
    assert_string_equal(cab->requests->cues.music, "race/theme");
    test_cabinet_destroy(cab);
}

TEST(select_works_by_stick_by_touch_and_by_one_button)
{
    for (enum control_style style = 0; style < STYLE_COUNT; style++) {
        struct test_cabinet *cab = test_cabinet_create(NULL, "game.enabled=flap,hop", NULL);
        cab->status.styles = 1u << style;
        cab->status.pads = style != STYLE_TOUCH;
        if (style == STYLE_TOUCH)
            test_cabinet_touch(cab, 400, 240);
        else
            test_cabinet_press(cab, 0, BUTTON_A);
        assert_true(test_cabinet_shows(cab, "select"));
        test_cabinet_draw(cab);
        if (style == STYLE_TOUCH) {
            test_cabinet_touch(cab, 300, 240);
            assert_true(test_cabinet_shows(cab, "select"));
            test_cabinet_run(cab, SECONDS);
            test_cabinet_touch(cab, 500, 240);
        } else {
            test_cabinet_press(cab, 0, style == STYLE_STICK ? BUTTON_RIGHT : BUTTON_A);
            test_cabinet_hold(cab, 0, BUTTON_A, 40);
        }
        test_cabinet_run(cab, 3 * SECONDS);
        assert_true(test_cabinet_logged(cab, "start game=hop players=1"));
        assert_int_equal(cabinet_session(cab->cabinet)->setup.styles[0], style);
        test_cabinet_destroy(cab);
    }
}

TEST(an_idle_screen_warns_and_then_returns_to_attract)
{
    struct test_cabinet *cab = test_cabinet_create(NULL, "", NULL);
    test_cabinet_press(cab, 0, BUTTON_START);
    int warnings = 0;
    for (int i = 0; i < 21 * SECONDS; i++) {
        test_cabinet_run(cab, 1);
        warnings += test_cabinet_shows(cab, "select") && cab->requests->cues.shot_count &&
                    text_equal(cab->requests->cues.shots[0].name, "cabinet/warning");
    }
    assert_int_equal(warnings, 5);
    assert_true(test_cabinet_shows(cab, "attract"));
    test_cabinet_destroy(cab);
}

TEST(one_button_reaches_the_other_games_and_the_way_back)
{
    struct test_cabinet *cab = test_cabinet_create(
        NULL, "controls.style=button game.enabled=flap,hop scores.names=off", NULL);
    test_cabinet_press(cab, 0, BUTTON_A);
    test_cabinet_hold(cab, 0, BUTTON_A, 40);
    test_cabinet_run_to(cab, "result", 60);
    test_cabinet_run(cab, 2 * SECONDS);
    test_cabinet_hold(cab, 0, BUTTON_A, 40);
    assert_true(test_cabinet_shows(cab, "select"));
    test_cabinet_press(cab, 0, BUTTON_A);
    test_cabinet_press(cab, 0, BUTTON_A);
    test_cabinet_hold(cab, 0, BUTTON_A, 40);
    assert_true(test_cabinet_shows(cab, "attract"));
    test_cabinet_destroy(cab);
}

TEST(with_one_game_chosen_start_alone_leads_into_it)
{
    for (int i = 0; i < games_count(); i++) {
        struct test_cabinet *cab = test_cabinet_create(games_at(i)->name, "", NULL);
        test_cabinet_press(cab, 0, BUTTON_START);
        test_cabinet_run_to(cab, "play", 7);
        assert_false(test_cabinet_logged(cab, "screen name=select"));
        test_cabinet_destroy(cab);
    }
}

TEST(a_play_waits_for_the_picture_while_coins_still_count)
{
    struct test_cabinet *cab = test_cabinet_create("flap", "", NULL);
    test_cabinet_press(cab, 0, BUTTON_START);
    test_cabinet_press(cab, 0, BUTTON_A);
    const int ticks = cabinet_session(cab->cabinet)->ticks;
    cab->status.has_picture = false;
    test_cabinet_coin(cab);
    test_cabinet_run(cab, 60 * SECONDS);
    cab->status.has_picture = true;
    test_cabinet_run(cab, 2 * SECONDS);
    assert_int_equal(cabinet_session(cab->cabinet)->ticks, ticks);
    assert_true(test_cabinet_logged(cab, "coin credits=1"));
    test_cabinet_run(cab, 2 * SECONDS);
    assert_true(cabinet_session(cab->cabinet)->ticks > ticks);
    test_cabinet_destroy(cab);
}

TEST(sleep_hours_darken_the_screen_until_it_is_touched)
{
    struct test_cabinet *cab = test_cabinet_create(
        "flap", "event.sleep_hours=11:00-12:03 event.quiet_hours=12:02-1", NULL);
    assert_non_null(cab->requests->cues.music);
    test_cabinet_run(cab, 61 * SECONDS);
    assert_true(cab->requests->screen_off);
    test_cabinet_touch(cab, 400, 240);
    assert_false(cab->requests->screen_off);
    assert_true(test_cabinet_shows(cab, "attract"));
    test_cabinet_run(cab, 65 * SECONDS);
    assert_true(cab->requests->screen_off);
    test_cabinet_run(cab, 60 * SECONDS);
    assert_false(cab->requests->screen_off);

    test_cabinet_touch(cab, 400, 240);
    assert_true(test_cabinet_shows(cab, "play"));
    assert_null(cab->requests->cues.music);
    test_cabinet_destroy(cab);
}

static void link_all(const char *from, const char *to)
{
    glob_t found;
    assert_int_equal(glob(text_format("%s/*", from).chars, 0, NULL, &found), 0);
    for (size_t i = 0; i < found.gl_pathc; i++) {
        char *target = realpath(found.gl_pathv[i], NULL);
        const struct text link = test_path(text_format("%s/%s", to, basename(target)).chars);
        assert_true(symlink(target, link.chars) == 0 || errno == EEXIST);
        free(target);
    }
    globfree(&found);
}

// Returns a copy of our files in which the one tileset of Sling's levels is damaged.
static struct text damaged_share(void)
{
    test_file("share/sling/maps/pieces.tsj", "{");
    link_all(text_format("%s/sling/maps", test_share()).chars, "share/sling/maps");
    link_all(text_format("%s/sling", test_share()).chars, "share/sling");
    link_all(test_share(), "share");
    return test_path("share");
}

TEST(a_game_with_no_good_level_is_left_out_and_the_others_go_on)
{
    const struct text share = text_format("%s", test_share());
    setenv("FLAPCADE_SHARE", damaged_share().chars, true);
    for (int alone = 0; alone <= 1; alone++) {
        struct test_cabinet *cab = test_cabinet_create(
            NULL, alone ? "game.enabled=sling" : "game.enabled=sling,race", NULL);
        for (int seconds = 0; seconds < 70; seconds += 5) {
            test_cabinet_run(cab, 5 * SECONDS);
            test_cabinet_draw(cab);
        }
        assert_false(test_cabinet_logged(cab, "demo game=sling"));
        assert_string_equal(overlay_prompt(cab->cabinet),
                            alone ? "cabinet/out-of-order" : "cabinet/press-or-touch");
        test_cabinet_restart(cab, false);
        test_cabinet_press(cab, 0, BUTTON_START);
        assert_int_equal(test_cabinet_logged(cab, "levels game=race"), !alone);
        assert_int_equal(test_cabinet_shows(cab, "attract"), alone);
        test_cabinet_destroy(cab);
    }
    setenv("FLAPCADE_SHARE", share.chars, true);
}

static struct surface title_with_fault(enum machine_part part, const char *fault)
{
    struct test_cabinet *cab = test_cabinet_create("flap", "", NULL);
    TEXT_COPY(cab->status.faults[part].chars, fault);
    test_cabinet_run(cab, 1);
    const struct surface picture = test_cabinet_paint(cab);
    test_cabinet_destroy(cab);
    return picture;
}

TEST(the_public_sees_a_mark_and_never_the_fault_itself)
{
    struct surface titles[] = {title_with_fault(PART_SOUND, ""),
                               title_with_fault(PART_SOUND, "No sound card"),
                               title_with_fault(PART_LAMPS, "/sys/class/leds/start1 is missing")};
    const size_t size = (size_t)titles[0].pitch * titles[0].height;
    assert_memory_not_equal(titles[0].pixels, titles[1].pixels, size);
    assert_memory_equal(titles[1].pixels, titles[2].pixels, size);
    for (int i = 0; i < COUNT_OF(titles); i++)
        bitmap_destroy(&titles[i]);
}

TEST(esc_quits_only_outside_the_unit)
{
    struct test_cabinet *cab = test_cabinet_create("flap", "", NULL);
    for (int under_unit = 1; under_unit >= 0; under_unit--) {
        cab->status.under_unit = under_unit;
        cab->input.quit = true;
        test_cabinet_run(cab, 1);
        assert_int_equal(cab->requests->exit, under_unit ? EXIT_NONE : EXIT_QUIT);
    }
    test_cabinet_destroy(cab);
}

RUN_TESTS(cmocka_unit_test(attract_shows_every_game_and_books_nothing),
          cmocka_unit_test(attract_sound_is_always_sometimes_or_off),
          cmocka_unit_test(a_tap_shorter_than_a_tick_starts_a_play),
          cmocka_unit_test(others_join_by_button_or_touch_until_the_first_flap),
          cmocka_unit_test(on_a_narrow_screen_the_seats_keep_off_the_buttons_of_race),
          cmocka_unit_test(the_music_goes_on_behind_the_result),
          cmocka_unit_test(select_works_by_stick_by_touch_and_by_one_button),
          cmocka_unit_test(an_idle_screen_warns_and_then_returns_to_attract),
          cmocka_unit_test(one_button_reaches_the_other_games_and_the_way_back),
          cmocka_unit_test(with_one_game_chosen_start_alone_leads_into_it),
          cmocka_unit_test(a_play_waits_for_the_picture_while_coins_still_count),
          cmocka_unit_test(sleep_hours_darken_the_screen_until_it_is_touched),
          cmocka_unit_test(a_game_with_no_good_level_is_left_out_and_the_others_go_on),
          cmocka_unit_test(the_public_sees_a_mark_and_never_the_fault_itself),
          cmocka_unit_test(esc_quits_only_outside_the_unit))
