#include <errno.h>
#include <glob.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "cabinet/overlay.h"
#include "games/list.h"
#include "gfx/bitmap.h"
#include "tests/unit/support/booth.h"
#include "tests/unit/support/test.h"

enum { SECONDS = TICKS_PER_SECOND };

// The first gap of Flap is always passed by tapping in this rhythm.
static void score_and_die(struct booth *booth)
{
    for (int taps = 0; taps < 6; taps++) {
        booth_press(booth, 0, BUTTON_A);
        booth_run(booth, 46);
    }
    booth_run_to(booth, "result", 40);
}

static struct table flap_table(const struct booth *booth)
{
    const struct table_key key = table_key_of("flap", "normal,lives=3");
    return ledger_table(booth->ledger, &key, SPAN_ALL_TIME);
}

static struct booth *booth_at_initials(const char *settings)
{
    struct booth *booth = booth_create("flap", settings, NULL);
    booth_press(booth, 0, BUTTON_START);
    score_and_die(booth);
    assert_string_equal(flap_table(booth).rows[0].name, "---");
    booth_run_to(booth, "initials", 5);
    booth_run(booth, SECONDS);
    booth_draw(booth);
    return booth;
}

static void touch_key(struct booth *booth, int key)
{
    const int row = key / 7, column = key % 7;
    booth_touch(booth, 400 + (column - 3) * 61, 197 + row * 56);
}

TEST(attract_shows_every_game_and_books_nothing)
{
    struct booth *booth = booth_create(NULL, "", NULL);
    booth_run(booth, games_count() * 27 * SECONDS);
    for (int i = 0; i < games_count(); i++)
        assert_true(booth_logged(booth, text_format("demo game=%s", games_at(i)->name).chars));
    assert_null(strstr(booth->log, "start "));
    assert_null(strstr(booth->log, "over "));
    assert_int_equal(booth_counter(booth, "plays"), 0);
    booth_destroy(booth);
}

TEST(attract_sound_is_always_sometimes_or_off)
{
    static const struct {
        const char *setting;
        const char *loops;
    } cases[] = {{"always", "yyyy"}, {"sometimes", "ynyn"}, {"off", "nnnn"}};
    for (int i = 0; i < COUNT_OF(cases); i++) {
        struct booth *booth = booth_create(
            "flap", text_format("attract.sound=%s attract.sound_every=2", cases[i].setting).chars,
            NULL);
        for (const char *loop = cases[i].loops; *loop; loop++) {
            booth_run(booth, 13 * SECONDS);
            assert_int_equal(booth->requests->cues.music != NULL, *loop == 'y');
            booth_run(booth, 13 * SECONDS);
        }
        booth_destroy(booth);
    }
}

TEST(a_tap_shorter_than_a_tick_starts_a_play)
{
    struct booth *booth = booth_create("flap", "", NULL);
    pad_set(&booth->panel.pads[0], BUTTON_B, true);
    pad_set(&booth->panel.pads[0], BUTTON_B, false);
    booth_run(booth, 1);
    assert_true(booth_shows(booth, "play"));
    booth_run_to(booth, "result", 40);
    assert_true(booth_logged(booth, "start game=flap players=1"));
    booth_run_to(booth, "attract", 60);
    booth_destroy(booth);
}

TEST(others_join_by_button_or_touch_until_the_first_flap)
{
    struct booth *booth = booth_create("flap", "", NULL);
    booth_press(booth, 0, BUTTON_START);
    booth_press(booth, 2, BUTTON_START);
    booth_touch(booth, 440, 446);
    booth_touch(booth, 440, 370);
    booth_draw(booth);
    booth_press(booth, 0, BUTTON_A);
    booth_press(booth, 3, BUTTON_START);
    assert_true(booth_logged(booth, "start game=flap players=3"));
    assert_int_equal(cabinet_play(booth->cabinet)->setup.players, 3);
    assert_int_equal(cabinet_play(booth->cabinet)->setup.styles[1], STYLE_TOUCH);
    booth_destroy(booth);
}

TEST(on_a_narrow_screen_the_seats_keep_off_the_buttons_of_race)
{
    struct booth *booth = booth_create("race", "", NULL);
    booth->status.width = 480;
    booth->status.height = 853;
    booth_touch(booth, 240, 400);
    booth_run_to(booth, "play", 10);
    booth_touch(booth, 262, 689);
    booth_touch(booth, 262, 613);
    assert_int_equal(cabinet_play(booth->cabinet)->setup.players, 2);

    booth_restart(booth, false);
    booth_touch(booth, 240, 400);
    booth_run_to(booth, "play", 10);
    booth_touch(booth, 170, 805); // the lower edge of "right"
    assert_true(booth_logged(booth, "start game=race players=1"));
    booth_destroy(booth);
}

TEST(the_music_goes_on_behind_the_result)
{
    struct booth *booth = booth_create("race", "", NULL);
    booth_press(booth, 0, BUTTON_START);
    booth_run_to(booth, "result", 40);
    booth_run(booth, 1);
    assert_string_equal(booth->requests->cues.music, "race/theme");
    booth_destroy(booth);
}

TEST(select_works_by_stick_by_touch_and_by_one_button)
{
    for (enum control_style style = 0; style < STYLE_COUNT; style++) {
        struct booth *booth = booth_create(NULL, "game.enabled=flap,hop", NULL);
        booth->status.styles = 1u << style;
        booth->status.pads = style != STYLE_TOUCH;
        if (style == STYLE_TOUCH)
            booth_touch(booth, 400, 240);
        else
            booth_press(booth, 0, BUTTON_A);
        assert_true(booth_shows(booth, "select"));
        booth_draw(booth);
        if (style == STYLE_TOUCH) {
            booth_touch(booth, 300, 240);
            assert_true(booth_shows(booth, "select"));
            booth_run(booth, SECONDS);
            booth_touch(booth, 500, 240);
        } else {
            booth_press(booth, 0, style == STYLE_STICK ? BUTTON_RIGHT : BUTTON_A);
            booth_hold(booth, 0, BUTTON_A, 40);
        }
        booth_run(booth, 3 * SECONDS);
        assert_true(booth_logged(booth, "start game=hop players=1"));
        assert_int_equal(cabinet_play(booth->cabinet)->setup.styles[0], style);
        booth_destroy(booth);
    }
}

TEST(an_idle_screen_warns_and_then_returns_to_attract)
{
    struct booth *booth = booth_create(NULL, "", NULL);
    booth_press(booth, 0, BUTTON_START);
    int warnings = 0;
    for (int i = 0; i < 21 * SECONDS; i++) {
        booth_run(booth, 1);
        warnings += booth_shows(booth, "select") && booth->requests->cues.shot_count &&
                    text_equal(booth->requests->cues.shots[0].name, "cabinet/warning");
    }
    assert_int_equal(warnings, 5);
    assert_true(booth_shows(booth, "attract"));
    booth_destroy(booth);
}

TEST(the_result_is_deaf_for_a_second_and_then_one_tap_flies_again)
{
    struct booth *booth = booth_create("flap", "scores.names=off", NULL);
    booth_press(booth, 0, BUTTON_START);
    score_and_die(booth);
    booth_run(booth, SECONDS - 2);
    booth_press(booth, 0, BUTTON_A);
    assert_true(booth_shows(booth, "result"));
    booth_press(booth, 0, BUTTON_A);
    assert_true(booth_shows(booth, "play"));
    booth_destroy(booth);
}

TEST(initials_work_by_stick)
{
    struct booth *booth = booth_at_initials("");
    static const enum button keys[] = {BUTTON_A, BUTTON_B,     BUTTON_RIGHT, BUTTON_A, BUTTON_DOWN,
                                       BUTTON_A, BUTTON_RIGHT, BUTTON_A,     BUTTON_A};
    for (int i = 0; i < COUNT_OF(keys); i++)
        booth_press(booth, 0, keys[i]);
    assert_true(booth_shows(booth, "result"));
    assert_string_equal(flap_table(booth).rows[0].name, "BIJ");
    booth_destroy(booth);
}

TEST(initials_work_by_one_button)
{
    struct booth *booth = booth_at_initials("controls.style=button");
    for (int letter = 0; letter < 3; letter++) {
        booth_press(booth, 0, BUTTON_A);
        booth_hold(booth, 0, BUTTON_A, 40);
    }
    booth_hold(booth, 0, BUTTON_A, 40);
    assert_string_equal(flap_table(booth).rows[0].name, "BCD");
    booth_destroy(booth);
}

TEST(a_blocked_name_is_never_stored)
{
    struct booth *booth = booth_at_initials("");
    for (const char *key = "ASS\\ASS"; *key; key++)
        touch_key(booth, *key - 'A');
    assert_true(booth_shows(booth, "initials"));
    booth_run_to(booth, "attract", 21);
    assert_string_equal(flap_table(booth).rows[0].name, "---");
    booth_destroy(booth);
}

TEST(someone_who_walks_away_keeps_what_they_typed)
{
    struct booth *booth = booth_at_initials("");
    touch_key(booth, 'J' - 'A');
    touch_key(booth, 'O' - 'A');
    booth_run_to(booth, "attract", 21);
    assert_string_equal(flap_table(booth).rows[0].name, "JO");

    booth_run(booth, 70 * SECONDS);
    assert_true(booth_logged(booth, "demo game=flap record=yes"));
    booth_destroy(booth);
}

TEST(the_last_name_is_offered_but_never_assumed)
{
    struct booth *booth = booth_at_initials("");
    for (const char *key = "JO\\"; *key; key++)
        touch_key(booth, *key - 'A');
    for (int play = 1; play <= 2; play++) {
        booth_run(booth, 2 * SECONDS);
        booth_press(booth, 0, BUTTON_A);
        score_and_die(booth);
        booth_run_to(booth, "initials", 5);
        booth_run(booth, SECONDS);
        for (const char *key = "ABI\\"; play == 1 && *key; key++)
            touch_key(booth, *key - 'A');
    }
    booth_run_to(booth, "attract", 21);
    struct text names = {0};
    for (int i = 0; i < 3; i++)
        names = text_format("%s %s", names.chars, flap_table(booth).rows[i].name);
    assert_contains(names.chars, " JO");
    assert_contains(names.chars, " ABI");
    assert_contains(names.chars, " ---");
    booth_destroy(booth);
}

TEST(an_absent_player_holds_up_neither_initials_nor_the_next_play)
{
    struct booth *booth = booth_create("hop", "", NULL);
    booth_press(booth, 0, BUTTON_START);
    booth_press(booth, 1, BUTTON_START);
    booth_press(booth, 0, BUTTON_A);
    booth_press(booth, 1, BUTTON_A);
    booth_run_to(booth, "initials", 60);
    for (int presses = 0; presses < 30 && booth_shows(booth, "initials"); presses++) {
        booth_run(booth, SECONDS);
        booth_press(booth, 1, BUTTON_A);
    }
    assert_true(booth_logged(booth, "named player=2 name=AAA"));

    booth_run(booth, 2 * SECONDS);
    booth_press(booth, 1, BUTTON_START);
    booth_press(booth, 1, BUTTON_A);
    assert_true(booth_logged(booth, "start game=hop players=1"));
    booth_destroy(booth);
}

TEST(one_button_reaches_the_other_games_and_the_way_back)
{
    struct booth *booth =
        booth_create(NULL, "controls.style=button game.enabled=flap,hop scores.names=off", NULL);
    booth_press(booth, 0, BUTTON_A);
    booth_hold(booth, 0, BUTTON_A, 40);
    booth_run_to(booth, "result", 60);
    booth_run(booth, 2 * SECONDS);
    booth_hold(booth, 0, BUTTON_A, 40);
    assert_true(booth_shows(booth, "select"));
    booth_press(booth, 0, BUTTON_A);
    booth_press(booth, 0, BUTTON_A);
    booth_hold(booth, 0, BUTTON_A, 40);
    assert_true(booth_shows(booth, "attract"));
    booth_destroy(booth);
}

TEST(with_one_game_chosen_start_alone_leads_into_it)
{
    for (int i = 0; i < games_count(); i++) {
        struct booth *booth = booth_create(games_at(i)->name, "", NULL);
        booth_press(booth, 0, BUTTON_START);
        booth_run_to(booth, "play", 7);
        assert_false(booth_logged(booth, "screen name=select"));
        booth_destroy(booth);
    }
}

TEST(tables_are_kept_apart_by_the_rules)
{
    struct booth *booth = booth_create("flap", "game.lives=1 game.difficulty=easy", NULL);
    booth_press(booth, 0, BUTTON_START);
    score_and_die(booth);
    const struct table_key key = table_key_of("flap", "easy,lives=1");
    assert_int_equal(ledger_table(booth->ledger, &key, SPAN_TODAY).count, 1);
    assert_int_equal(flap_table(booth).count, 0);
    booth_destroy(booth);
}

TEST(a_play_waits_for_the_picture_while_coins_still_count)
{
    struct booth *booth = booth_create("flap", "", NULL);
    booth_press(booth, 0, BUTTON_START);
    booth_press(booth, 0, BUTTON_A);
    const int ticks = cabinet_play(booth->cabinet)->ticks;
    booth->status.has_picture = false;
    booth_coin(booth);
    booth_run(booth, 60 * SECONDS);
    booth->status.has_picture = true;
    booth_run(booth, 2 * SECONDS);
    assert_int_equal(cabinet_play(booth->cabinet)->ticks, ticks);
    assert_true(booth_logged(booth, "coin credits=1"));
    booth_run(booth, 2 * SECONDS);
    assert_true(cabinet_play(booth->cabinet)->ticks > ticks);
    booth_destroy(booth);
}

TEST(sleep_hours_darken_the_screen_until_it_is_touched)
{
    struct booth *booth =
        booth_create("flap", "event.sleep_hours=11:00-12:03 event.quiet_hours=12:02-1", NULL);
    assert_non_null(booth->requests->cues.music);
    booth_run(booth, 61 * SECONDS);
    assert_true(booth->requests->screen_off);
    booth_touch(booth, 400, 240);
    assert_false(booth->requests->screen_off);
    assert_true(booth_shows(booth, "attract"));
    booth_run(booth, 65 * SECONDS);
    assert_true(booth->requests->screen_off);
    booth_run(booth, 60 * SECONDS);
    assert_false(booth->requests->screen_off);

    booth_touch(booth, 400, 240);
    assert_true(booth_shows(booth, "play"));
    assert_null(booth->requests->cues.music);
    booth_destroy(booth);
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
        struct booth *booth =
            booth_create(NULL, alone ? "game.enabled=sling" : "game.enabled=sling,race", NULL);
        for (int seconds = 0; seconds < 70; seconds += 5) {
            booth_run(booth, 5 * SECONDS);
            booth_draw(booth);
        }
        assert_false(booth_logged(booth, "demo game=sling"));
        assert_string_equal(overlay_prompt(booth->cabinet),
                            alone ? "cabinet/out-of-order" : "cabinet/press-or-touch");
        booth_restart(booth, false);
        booth_press(booth, 0, BUTTON_START);
        assert_int_equal(booth_logged(booth, "levels game=race"), !alone);
        assert_int_equal(booth_shows(booth, "attract"), alone);
        booth_destroy(booth);
    }
    setenv("FLAPCADE_SHARE", share.chars, true);
}

static struct surface title_with_fault(enum machine_part part, const char *fault)
{
    struct booth *booth = booth_create("flap", "", NULL);
    TEXT_COPY(booth->status.faults[part].chars, fault);
    booth_run(booth, 1);
    const struct surface picture = booth_paint(booth);
    booth_destroy(booth);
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
    struct booth *booth = booth_create("flap", "", NULL);
    for (int under_unit = 1; under_unit >= 0; under_unit--) {
        booth->status.under_unit = under_unit;
        booth->panel.quit = true;
        booth_run(booth, 1);
        assert_int_equal(booth->requests->exit, under_unit ? EXIT_NONE : EXIT_QUIT);
    }
    booth_destroy(booth);
}

RUN_TESTS(cmocka_unit_test(attract_shows_every_game_and_books_nothing),
          cmocka_unit_test(attract_sound_is_always_sometimes_or_off),
          cmocka_unit_test(a_tap_shorter_than_a_tick_starts_a_play),
          cmocka_unit_test(others_join_by_button_or_touch_until_the_first_flap),
          cmocka_unit_test(on_a_narrow_screen_the_seats_keep_off_the_buttons_of_race),
          cmocka_unit_test(the_music_goes_on_behind_the_result),
          cmocka_unit_test(select_works_by_stick_by_touch_and_by_one_button),
          cmocka_unit_test(an_idle_screen_warns_and_then_returns_to_attract),
          cmocka_unit_test(the_result_is_deaf_for_a_second_and_then_one_tap_flies_again),
          cmocka_unit_test(initials_work_by_stick), cmocka_unit_test(initials_work_by_one_button),
          cmocka_unit_test(a_blocked_name_is_never_stored),
          cmocka_unit_test(someone_who_walks_away_keeps_what_they_typed),
          cmocka_unit_test(the_last_name_is_offered_but_never_assumed),
          cmocka_unit_test(an_absent_player_holds_up_neither_initials_nor_the_next_play),
          cmocka_unit_test(one_button_reaches_the_other_games_and_the_way_back),
          cmocka_unit_test(with_one_game_chosen_start_alone_leads_into_it),
          cmocka_unit_test(tables_are_kept_apart_by_the_rules),
          cmocka_unit_test(a_play_waits_for_the_picture_while_coins_still_count),
          cmocka_unit_test(sleep_hours_darken_the_screen_until_it_is_touched),
          cmocka_unit_test(a_game_with_no_good_level_is_left_out_and_the_others_go_on),
          cmocka_unit_test(the_public_sees_a_mark_and_never_the_fault_itself),
          cmocka_unit_test(esc_quits_only_outside_the_unit))
