// What a released version stored must open whole in this one.
#include <ftw.h>
#include <linux/input.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "base/file.h"
#include "cabinet/enabled_games.h"
#include "cabinet/score_key.h"
#include "controls/controls.h"
#include "games/list.h"
#include "tests/unit/support/test.h"
#include "tests/unit/support/test_cabinet.h"

#define RELEASE "tests/unit/release/0.1.0"

// Sling and Race use the C library's trigonometry, which differs elsewhere.
#if defined(__x86_64__) && __GLIBC_MINOR__ == 36
static const bool SAME_MATHS = true;
#else
static const bool SAME_MATHS = false;
#endif

static const struct {
    const char *game, *level;
    int rank;
    const char *name;
    int points;
} SCORES[] = {
    {"flap", NULL, 1, "---", 68},      {"flap", NULL, 2, "ABI", 3},
    {"flap", NULL, 3, "---", 2},       {"hop", NULL, 1, "---", 1442},
    {"race", "0-own", 1, "---", 4665}, {"race", "1-meadow", 1, "---", 4623},
    {"sling", NULL, 1, "---", 83570},
};

static int copy_entry(const char *path, const struct stat *status, int kind, struct FTW *walk)
{
    (void)status, (void)walk;
    struct error error;
    const struct text to = test_path(path + sizeof RELEASE);
    if (kind == FTW_D)
        return !file_make_folders(to.chars, &error);
    size_t size;
    char *bytes = file_read(path, 1 << 20, &size, &error);
    FILE *file = fopen(to.chars, "w");
    assert_int_equal(fwrite(bytes, 1, size, file), size);
    free(bytes);
    return fclose(file);
}

static int remove_entry(const char *path, const struct stat *status, int kind, struct FTW *walk)
{
    (void)status, (void)kind, (void)walk;
    return remove(path);
}

static struct test_cabinet *open_release(bool lose_database)
{
    nftw(test_path("state").chars, remove_entry, 4, FTW_DEPTH);
    assert_int_equal(nftw(RELEASE "/state", copy_entry, 4, 0), 0);
    if (lose_database)
        assert_int_equal(unlink(test_path("state/flapcade.db").chars), 0);
    return test_cabinet_create(NULL, "theme.dir=" RELEASE "/theme", "state");
}

static struct score score_at(const struct test_cabinet *cab, int index)
{
    // It must be in the table that a play would now go into.
    const struct game *game = games_find(SCORES[index].game);
    struct game_setup setup = enabled_games_setup(cab->cabinet, game, 0);
    struct table_key key = score_key_for(cab->cabinet, game, &setup);
    while (SCORES[index].level && !text_equal(key.level, SCORES[index].level)) {
        setup.level++;
        key = score_key_for(cab->cabinet, game, &setup);
    }
    const struct table table = ledger_table(cab->ledger, &key, SPAN_ALL_TIME);
    assert_true(table.count >= SCORES[index].rank);
    return table.rows[SCORES[index].rank - 1];
}

static void expect_scores_and_settings(const struct test_cabinet *cab)
{
    for (int i = 0; i < COUNT_OF(SCORES); i++) {
        const struct score score = score_at(cab, i);
        assert_string_equal(score.name, SCORES[i].name);
        assert_int_equal(score.points, SCORES[i].points);
    }
    const struct settings *settings = cabinet_settings(cab->cabinet);
    assert_int_equal(settings->coins.mode, COINS_PAID);
    assert_int_equal(settings->coins.per_credit, 2);
    assert_int_equal(settings->coins.chute2_value, 4);
    assert_int_equal(settings->audio.volume, 55);
    assert_int_equal(settings->display.rotation, ROTATION_90);
    assert_string_equal(settings->event.quiet_hours.chars, "22:00-08:00");
    assert_string_equal(ledger_pin(cab->ledger), "407125");
}

TEST(its_books_open_whole_and_stay_whole)
{
    static const struct {
        const char *name;
        int lifetime, period;
    } counters[] = {{"coins", 8, 2},          {"coins_chute1", 7, 1}, {"coins_chute2", 1, 1},
                    {"value", 11, 5},         {"value_spent", 10, 4}, {"credits_bought", 5, 2},
                    {"credits_played", 2, 0}, {"plays", 7, 0},        {"plays_free", 5, 0},
                    {"plays_flap", 3, 0},     {"plays_hop", 1, 0},    {"plays_race", 2, 0},
                    {"plays_sling", 1, 0},    {"collections", 1, 0},  {"faults_sound", 1, 1},
                    {"faults_database", 0, 0}};
    struct test_cabinet *cab = open_release(false);
    for (int start = 0; start < 2; start++) {
        const struct books *books = ledger_books(cab->ledger);
        expect_scores_and_settings(cab);
        for (int i = 0; i < COUNT_OF(counters); i++) {
            const struct amount amount = money_counter(&books->money, counters[i].name);
            assert_int_equal(amount.lifetime, counters[i].lifetime);
            assert_int_equal(amount.period, counters[i].period);
        }
        assert_int_equal(ledger_credits(cab->ledger).count, 3);
        assert_int_equal(ledger_credits(cab->ledger).part, 1);
        assert_true(money_balances(&books->money));
        assert_true(books->record_count > 0);
        assert_string_equal(books->faults[0].message.chars, "No sound card");
        test_cabinet_restart(cab, false);
    }
    test_cabinet_destroy(cab);
}

static int scores_on_own_map(struct test_cabinet *cab, const char *name)
{
    const struct game *race = games_find("race");
    struct game_setup setup = enabled_games_setup(cab->cabinet, race, 0);
    const struct table_key key = score_key_for(cab->cabinet, race, &setup);
    assert_string_equal(key.level, name);
    return ledger_table(cab->ledger, &key, SPAN_ALL_TIME).count;
}

TEST(its_scores_leave_the_table_when_their_map_changes_and_return_with_it)
{
    char *map = file_read(RELEASE "/theme/race/maps/0-own.tmj", SIZE_MAX, NULL, &(struct error){0});
    char *changed = allocate_text("%s\n", map);
    struct test_cabinet *cab = open_release(false);
    cab->overrides = text_format("theme.dir=%s", test_path("theme").chars);
    for (int same = 0; same < 2; same++) {
        test_file("theme/race/maps/0-own.tmj", same ? map : changed);
        test_cabinet_restart(cab, false);
        assert_int_equal(scores_on_own_map(cab, "0-own"), same);
    }
    test_cabinet_destroy(cab);
    free(changed);
    free(map);
}

TEST(a_level_whose_name_it_cut_short_keeps_its_scores)
{
    const struct text name = text_format("0-%053dä%040d", 7, 7);
    char *map = file_read(RELEASE "/theme/race/maps/0-own.tmj", SIZE_MAX, NULL, &(struct error){0});
    test_file(text_format("long/race/maps/%s.tmj", name.chars).chars, map);
    struct test_cabinet *cab = test_cabinet_create(
        NULL, text_format("theme.dir=%s", test_path("long").chars).chars, "cut");
    struct play_result old = {{"race", "normal", "", 0}, 1, .points = {5}};
    memcpy(old.key.level, name.chars, RULES_SIZE - sizeof "normal,");
    ledger_end_play(cab->ledger, &old);
    test_cabinet_restart(cab, false);
    assert_int_equal(scores_on_own_map(cab, name.chars), 1);
    test_cabinet_destroy(cab);
    free(map);
}

TEST(its_backups_restore)
{
    struct test_cabinet *cab = open_release(true);
    assert_int_equal(ledger_books(cab->ledger)->restored, RESTORED_FROM_BACKUP);
    expect_scores_and_settings(cab);
    test_cabinet_destroy(cab);
}

TEST(its_replays_play_to_their_scores)
{
    struct test_cabinet *cab = open_release(false);
    for (int i = 0; i < COUNT_OF(SCORES); i++) {
        const struct score score = score_at(cab, i);
        ledger_replay(cab->ledger, &score);
        test_cabinet_run(cab, 1);
        const struct blob replay = ledger_replay(cab->ledger, &score);
        struct error error;
        struct session *session =
            session_create_replay(cab->app->assets.level_cache, replay.bytes, replay.size, &error);
        assert_non_null(session);
        if (SAME_MATHS || !session->game->levels) {
            while (!session_is_done(session))
                session_tick(session, NULL, &(struct cues){0});
            assert_true(session->status.over && !session->desynced);
            assert_int_equal(session->status.scores[score.player], score.points);
        }
        session_destroy(session);
    }
    test_cabinet_destroy(cab);
}

static struct input_frame press(struct controls *controls, int key, nanos time)
{
    for (int down = 1; down >= 0; down--)
        controls_event(controls,
                       &(struct device_event){EVENT_KEY, 1, time + !down * 50 * MILLISECOND,
                                              .code = key, .value = down});
    return controls_tick(controls, time + SECOND);
}

TEST(its_bindings_and_calibration_hold)
{
    struct device_info board = {"DragonRise Inc.   Generic   USB  Joystick  ",
                                .port = "usb-0000:00:14.0-2/input0", BUS_USB, 0x79, 6};
    memset(board.keys + BTN_TRIGGER, true, BTN_BASE6 - BTN_TRIGGER + 1);
    board.axes[ABS_X] = board.axes[ABS_Y] = (struct axis_info){0, 255, 127};
    const struct device_info screen = {"Touch panel", .vendor = 0xeef, 1, .touch = true};
    struct test_cabinet *cab = open_release(false);
    struct controls *controls = cab->controls;
    controls_event(controls, &(struct device_event){EVENT_ADDED, 1, SECOND, .info = &board});
    controls_event(controls, &(struct device_event){EVENT_ADDED, 2, SECOND, .info = &screen});

    assert_int_equal(press(controls, BTN_TOP, 10 * SECOND).pads[0].pressed, BUTTON_A);
    assert_int_equal(press(controls, BTN_BASE5, 20 * SECOND).coin_pulses[0], 1);
    assert_true(press(controls, BTN_BASE6, 30 * SECOND).door_switch);
    controls_event(controls, &(struct device_event){EVENT_TOUCH, 2, 40 * SECOND, .value = 1,
                                                    .at = {0.2f, 0.3f}});
    assert_true(vec_distance(controls_tick(controls, 41 * SECOND).fingers[0].at, vec(0.8f, 0.3f)) <
                0.001f);
    test_cabinet_destroy(cab);
}

RUN_TESTS(cmocka_unit_test(its_books_open_whole_and_stay_whole),
          cmocka_unit_test(its_replays_play_to_their_scores),
          cmocka_unit_test(its_bindings_and_calibration_hold),
          cmocka_unit_test(its_scores_leave_the_table_when_their_map_changes_and_return_with_it),
          cmocka_unit_test(a_level_whose_name_it_cut_short_keeps_its_scores),
          cmocka_unit_test(its_backups_restore))
