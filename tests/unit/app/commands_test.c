#include "app/cli/commands.h"

#include <glob.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "app/store_thread.h"
#include "base/file.h"
#include "base/hash.h"
#include "tests/unit/support/test.h"

// Runs a command line in which each @ stands for the scratch folder.
static int flapcade(const char *line)
{
    struct text words = text_format("flapcade %s", line);
    char *argv[32] = {0};
    int argc = 0;
    char *rest = words.chars;
    for (const char *word; (word = strtok_r(rest, " ", &rest));)
        argv[argc++] = allocate_text("%s", *word == '@' ? test_path(word + 1).chars : word);
    char *owned[COUNT_OF(argv)];
    memcpy(owned, argv, sizeof owned);
    const int status = commands_main(argc, argv, command_check);
    for (int i = 0; i < argc; i++)
        free(owned[i]);
    return status;
}

static uint64_t hash_file(const char *name)
{
    struct error error;
    size_t size;
    char *bytes = file_read(test_path(name).chars, 1 << 24, &size, &error);
    assert_non_null(bytes);
    const uint64_t hash = hash_bytes(0, bytes, size);
    free(bytes);
    return hash;
}

static struct text line_with(const char *name, const char *part)
{
    struct error error;
    char *text = file_read_text(test_path(name).chars, 1 << 20, &error);
    assert_contains(text, part);
    char *rest = strstr(text, part);
    const struct text line = text_format("%s", file_take_line(&rest));
    free(text);
    return line;
}

TEST(wrong_usage_is_status_2_and_a_failure_is_1)
{
    static const char *const misuses[] = {
        "dance",          "--loud",           "render --size 0x0",    "render --seconds -1",
        "render --bot",   "check --frames x", "render --game tennis", "--set audio.volume=101",
        "--set nonsense", "replay",           "render --every 0",     "render --seed",
    };
    for (int i = 0; i < COUNT_OF(misuses); i++)
        assert_int_equal(flapcade(misuses[i]), STATUS_USAGE);
    assert_int_equal(flapcade("render --script @absent"), STATUS_FAILURE);
    assert_int_equal(flapcade("render --config @absent"), STATUS_FAILURE);
    assert_int_equal(flapcade("--version"), STATUS_OK);
}

TEST(check_passes_what_we_ship_and_fails_a_wrong_file)
{
    test_file("wrong.conf", "[game]\nenabled = flap, tennis\n");
    assert_int_equal(flapcade("check --config config/flapcade.conf"), STATUS_OK);
    assert_int_equal(flapcade("check --config @wrong.conf"), STATUS_FAILURE);
}

TEST(the_same_seed_and_script_give_the_same_frames_and_sound)
{
    test_file("taps", "10 p1.start down\n12 p1.start up\n20 p1.a down\n22 p1.a up\n"
                      "70 p1.a down\n72 p1.a up\n120 p1.a down\n122 p1.a up\n");
    for (int run = 0; run < 3; run++)
        assert_int_equal(flapcade(text_format("render --game flap --script @taps --size 320x180 "
                                              "--seconds 3 --every 90 --seed %d --frames @run%d "
                                              "--wav @run%d.wav --events @log",
                                              run / 2, run, run)
                                      .chars),
                         STATUS_OK);
    assert_int_equal(hash_file("run0/000090.png"), hash_file("run1/000090.png"));
    assert_int_equal(hash_file("run0/000180.png"), hash_file("run1/000180.png"));
    assert_int_equal(hash_file("run0.wav"), hash_file("run1.wav"));
    assert_int_not_equal(hash_file("run0/000180.png"), hash_file("run2/000180.png"));
    assert_string_equal(line_with("log", "tick=10 ").chars, "tick=10 event=screen name=play");
}

TEST(a_stored_play_replays_to_the_same_score)
{
    assert_int_equal(flapcade("render --game flap --bot --state @state --events @played"),
                     STATUS_OK);
    glob_t found;
    assert_int_equal(glob(test_path("state/replays/*").chars, 0, NULL, &found), 0);
    const struct text replay = text_format("replay %s --events @replayed", found.gl_pathv[0]);
    assert_int_equal(flapcade(replay.chars), STATUS_OK);
    assert_string_equal(line_with("played", "event=over").chars,
                        line_with("replayed", "event=over").chars);

    assert_int_equal(truncate(found.gl_pathv[0], 200), 0);
    assert_int_equal(flapcade(replay.chars), STATUS_FAILURE);
    globfree(&found);
}

static void choose_in_menu(const char *state, const char *key, const char *value)
{
    struct ledger *ledger = ledger_create();
    struct store_thread *store = store_thread_create(test_path(state).chars, ledger);
    ledger_kv_set(ledger, key, value);
    store_thread_destroy(store);
    ledger_destroy(ledger);
}

TEST(check_looks_at_the_theme_that_was_chosen_in_the_menu)
{
    test_file("broken/flap/art/tower.png", "no picture");
    choose_in_menu("checked", "menu:theme.dir", test_path("broken").chars);
    assert_int_equal(flapcade("check --game flap --state @checked"), STATUS_FAILURE);
    assert_int_equal(flapcade("check --game flap --state @checked --set theme.dir="), STATUS_OK);
}

TEST(a_replay_is_shown_in_the_theme_that_was_chosen_in_the_menu)
{
    assert_int_equal(flapcade("render --game flap --bot --state @themed"), STATUS_OK);
    glob_t found;
    assert_int_equal(glob(test_path("themed/replays/*").chars, 0, NULL, &found), 0);
    const struct text replay = text_format(
        "replay %s --state @themed --size 320x180 --seconds 0.5 --every 30", found.gl_pathv[0]);
    globfree(&found);
    test_file("red/flap/colours.ini", "dawn-zenith = #ff0000\nnoon-zenith = #ff0000\ndusk-zenith = "
                                      "#ff0000\nnight-zenith = #ff0000");
    const struct text theme = test_path("red");
    assert_int_equal(flapcade(text_format("%s --frames @plain", replay.chars).chars), STATUS_OK);
    assert_int_equal(
        flapcade(
            text_format("%s --frames @set --set theme.dir=%s", replay.chars, theme.chars).chars),
        STATUS_OK);
    choose_in_menu("themed", "menu:theme.dir", theme.chars);
    assert_int_equal(flapcade(text_format("%s --frames @menu", replay.chars).chars), STATUS_OK);
    assert_int_not_equal(hash_file("menu/000030.png"), hash_file("plain/000030.png"));
    assert_int_equal(hash_file("menu/000030.png"), hash_file("set/000030.png"));
}

TEST(a_game_in_any_letter_case_is_the_one_that_the_books_name)
{
    char words[][16] = {"flapcade", "scores", "--game=FLAP"};
    char *argv[] = {words[0], words[1], words[2], NULL};
    struct options options;
    assert_true(options_parse(&options, COUNT_OF(words), argv, &(struct error){0}));
    assert_string_equal(options.game, "flap");
    options_finish(&options);
}

RUN_TESTS(cmocka_unit_test(wrong_usage_is_status_2_and_a_failure_is_1),
          cmocka_unit_test(check_passes_what_we_ship_and_fails_a_wrong_file),
          cmocka_unit_test(the_same_seed_and_script_give_the_same_frames_and_sound),
          cmocka_unit_test(a_stored_play_replays_to_the_same_score),
          cmocka_unit_test(check_looks_at_the_theme_that_was_chosen_in_the_menu),
          cmocka_unit_test(a_replay_is_shown_in_the_theme_that_was_chosen_in_the_menu),
          cmocka_unit_test(a_game_in_any_letter_case_is_the_one_that_the_books_name))
