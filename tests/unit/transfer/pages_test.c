// The USB stick's pages, worked by touch and by stick on the real app and its threads.
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "app/doctor/doctor.h"
#include "app/transfer/import.h"
#include "base/tree.h"
#include "cabinet/service/page.h"
#include "cabinet/stick.h"
#include "cabinet/wall_clock.h"
#include "store/model/tickets.h"
#include "tests/unit/support/menu_driver.h"
#include "tests/unit/support/test.h"
#include "tests/unit/transfer/sticks.h"

enum { PATIENCE_MS = 60000 };

// It would look at the devices of the machine that runs the tests.
bool doctor_report(FILE *out, const struct options *options)
{
    return fprintf(out, "the report on %s\n", options->state) > 0;
}

static void open_stick_page(struct test_cabinet *cab)
{
    cab->status.under_unit = true;
    cab->input.door_switch = true;
    test_cabinet_service(cab);
    test_cabinet_run(cab, WIPE_TICKS);
    driver_choose(cab, BY_TOUCH, "USB stick");
}

static struct test_cabinet *new_cabinet(const char *state)
{
    struct test_cabinet *cab = test_cabinet_create("flap", "", state);
    open_stick_page(cab);
    return cab;
}

static void tick_slowly(struct test_cabinet *cab, int *ms)
{
    assert_true((*ms += 20) < PATIENCE_MS);
    usleep(20000);
    test_cabinet_run(cab, 1);
}

// Returns what the page says once the job is done.
static const char *await_job(struct test_cabinet *cab)
{
    for (int ms = 0; stick_is_busy(cab->cabinet->parts.stick);)
        tick_slowly(cab, &ms);
    test_cabinet_run(cab, 2);
    test_cabinet_draw(cab);
    return service_menu(cab->cabinet)->message.chars;
}

static const char *run_job(struct test_cabinet *cab, enum hand hand, const char *path)
{
    driver_choose(cab, hand, path);
    return await_job(cab);
}

static const char *title_word(const struct test_cabinet *cab)
{
    return scene_word(cab->cabinet, "flap/title");
}

TEST(an_import_is_shown_first_then_used_at_once_and_can_be_undone)
{
    for (enum hand hand = BY_TOUCH; hand <= BY_STICK; hand++) {
        sticks_new();
        sticks_picture("logo.png", 1);
        sticks_file("winter/words.ini", "flap/title = SNOW\n");
        sticks_file("flapcade.conf", "game.lives = 7\naudio.volme = 5\n");
        struct test_cabinet *cab = new_cabinet(text_format("import-%d", hand).chars);
        assert_int_equal(sticks_mounts, 0);
        assert_false(driver_has(cab, "Undo"));

        assert_contains(run_job(cab, hand, "Import"), "are left out");
        assert_true(driver_has(cab, "flapcade.conf:2: there is no setting"));
        assert_string_equal(driver_value(cab, "Lives"), "3\t7");
        assert_int_equal(cab->app->settings->game.lives, 3);

        assert_contains(run_job(cab, hand, "Make these changes/[confirm]"), "is in use");
        assert_int_equal(sticks_mounts, 1);
        assert_int_equal(cab->app->settings->game.lives, 7);
        assert_string_equal(title_word(cab), "SNOW");
        assert_true(driver_has(cab, "Choose colours"));
        assert_true(test_cabinet_logged(cab, "stick job=apply result=done"));

        run_job(cab, hand, "OK/Undo");
        assert_contains(run_job(cab, hand, "Make these changes/[confirm]"), "is undone");
        assert_int_equal(cab->app->settings->game.lives, 3);
        assert_string_not_equal(title_word(cab), "SNOW");
        test_cabinet_destroy(cab);
    }
}

TEST(a_later_choice_in_the_menu_outlasts_an_import)
{
    sticks_new();
    sticks_file("flapcade.conf", "game.lives = 7");
    struct test_cabinet *cab = new_cabinet("later");
    run_job(cab, BY_TOUCH, "Import");
    run_job(cab, BY_TOUCH, "Make these changes/[confirm]");
    live_settings_set(cab->cabinet, SETTING(game.lives), "2");
    test_cabinet_restart(cab, false);
    assert_int_equal(cab->app->settings->game.lives, 2);
    test_cabinet_destroy(cab);
}

TEST(a_running_cabinet_takes_up_an_import_that_a_command_made)
{
    sticks_new();
    sticks_file("flapcade.conf", "game.lives = 7");
    struct test_cabinet *cab = new_cabinet("command");
    // A preview that the operator has left must not keep others out.
    run_job(cab, BY_TOUCH, "Import");
    driver_choose(cab, BY_TOUCH, "[back]");
    struct transfer_error error;
    struct import *import;
    int ms = 0;
    while (!(import =
                 import_prepare(&cab->app->options, IMPORT_FOLDER, sticks_path("").chars, &error)))
        tick_slowly(cab, &ms);
    assert_int_equal(cab->app->settings->game.lives, 3);
    assert_true(import_commit(import, &error));
    import_destroy(import);
    while (cab->app->settings->game.lives != 7)
        tick_slowly(cab, &ms);
    test_cabinet_destroy(cab);
}

TEST(each_trouble_with_a_stick_has_its_own_message)
{
    static const struct {
        const char *row;
        enum transfer_result mount, unmount;
        const char *message;
    } CASES[] = {
        {"Export", TRANSFER_NO_STICK, TRANSFER_DONE, "No USB stick"},
        {"Export", TRANSFER_READ_ONLY, TRANSFER_DONE, "The stick cannot be written"},
        {"Export", TRANSFER_DONE, TRANSFER_PULLED, "before the export was done"},
        {"Import", TRANSFER_OTHER_FORMAT, TRANSFER_DONE, "FAT or exFAT"},
        {"Import", TRANSFER_DONE, TRANSFER_DONE, "nothing to import"},
        {"Import", TRANSFER_DONE, TRANSFER_PULLED, "Nothing on the cabinet has changed"},
        {"Restore", TRANSFER_DONE, TRANSFER_DONE, "no backup"},
        {"Restore", TRANSFER_FAILED, TRANSFER_DONE, "nothing was lost"},
    };
    struct test_cabinet *cab = new_cabinet("trouble");
    for (int i = 0; i < COUNT_OF(CASES); i++) {
        sticks_new();
        sticks_mount_answer = CASES[i].mount;
        sticks_unmount_answer = CASES[i].unmount;
        assert_contains(run_job(cab, BY_TOUCH, CASES[i].row), CASES[i].message);
        assert_contains(run_job(cab, BY_TOUCH, "Try again"), CASES[i].message);
        driver_choose(cab, BY_TOUCH, "[back]");
    }
    for (enum transfer_result result = TRANSFER_DONE + 1; result < TRANSFER_RESULTS; result++)
        assert_non_null(
            theme_find_word(cab->cabinet->parts.theme,
                            text_format("service/stick-%s", transfer_result_name(result)).chars));
    test_cabinet_destroy(cab);
}

TEST(frames_go_on_while_a_stick_hangs_and_its_page_cannot_be_left)
{
    sticks_new();
    struct test_cabinet *cab = new_cabinet("hang");
    sticks_hang = true;
    driver_choose(cab, BY_TOUCH, "Export/[back]");
    test_cabinet_run(cab, 130 * TICKS_PER_SECOND);
    assert_contains(service_menu(cab->cabinet)->message.chars, "Leave the stick in");
    sticks_hang = false;
    assert_contains(await_job(cab), "You can pull the stick out now");
    test_cabinet_destroy(cab);
}

TEST(a_restore_asks_before_it_revives_credits_and_tickets)
{
    sticks_new();
    struct test_cabinet *old = test_cabinet_create("flap", "", "old");
    live_settings_set(old->cabinet, SETTING(cabinet.name), "old");
    ledger_service_credit(old->ledger, &(struct prices){.per_credit = 1, .max_credits = 9});
    ledger_start_play(old->ledger, "flap", 1, false);
    ledger_end_play(old->ledger,
                    &(struct play_result){test_table_key("flap", "normal"), .players = 1,
                                          .points = {9}, .tickets = {12}});
    open_stick_page(old);
    assert_contains(run_job(old, BY_STICK, "Export"), "\"old\"");
    test_cabinet_destroy(old);

    for (int revive = 0; revive < 2; revive++) {
        struct test_cabinet *cab = new_cabinet(text_format("new-%d", revive).chars);
        run_job(cab, BY_STICK, "Restore");
        run_job(cab, BY_STICK, "old");
        assert_string_equal(driver_value(cab, "Tickets owed"), "0\t12");
        assert_contains(run_job(cab, BY_STICK, "Restore this/[confirm]"), "may have used them");
        run_job(cab, BY_STICK, revive ? "Bring them back" : "Write them off");
        assert_false(cab->requests->lamps.accept_coins);
        test_cabinet_run(cab, 5 * TICKS_PER_SECOND);
        assert_int_equal(cab->requests->exit, EXIT_QUIT);

        test_cabinet_restart(cab, false);
        const struct money *money = &ledger_books(cab->ledger)->money;
        assert_string_equal(cab->app->settings->cabinet.name.chars, "old");
        assert_int_equal(money->credits, revive);
        assert_int_equal(tickets_owed(money), 12 * revive);
        assert_true(money_balances(money) && tickets_balance(money));

        open_stick_page(cab);
        sticks_mount_answer = TRANSFER_NO_STICK;
        run_job(cab, BY_STICK, "Restore");
        assert_contains(run_job(cab, BY_STICK, "cab-"), "would become the one in the backup");
        sticks_mount_answer = TRANSFER_DONE;
        test_cabinet_destroy(cab);
    }
}

// Exports a paid cabinet that has taken no coin yet, and whose clock was corrected by a day.
static void export_paid_cabinet(const char *state)
{
    sticks_new();
    struct test_cabinet *old = new_cabinet(state);
    live_settings_set(old->cabinet, SETTING(cabinet.name), "old");
    live_settings_set(old->cabinet, SETTING(coins.mode), "paid");
    wall_clock_set(old->cabinet, old->cabinet->status.calendar + 86400);
    run_job(old, BY_TOUCH, "Export");
    test_cabinet_destroy(old);
}

TEST(a_restore_neither_offers_the_set_up_again_nor_moves_the_clock)
{
    export_paid_cabinet("unused");
    struct test_cabinet *cab = new_cabinet("card");
    cab->status.on_image = true;
    set_up_offer_end(cab->cabinet);
    run_job(cab, BY_TOUCH, "Restore");
    run_job(cab, BY_TOUCH, "old");
    run_job(cab, BY_TOUCH, "Restore this/[confirm]");
    test_cabinet_restart(cab, false);
    test_cabinet_run(cab, 2);
    assert_int_equal(cab->app->settings->coins.mode, COINS_PAID);
    assert_false(set_up_offer_stands(cab->cabinet));
    assert_null(ledger_kv_get(cab->ledger, CLOCK_OFFSET_KEY));
    test_cabinet_destroy(cab);
}

TEST(a_restore_that_locks_an_open_menu_shows_the_pin_first)
{
    export_paid_cabinet("locked");
    for (int asks = 0; asks < 2; asks++) {
        struct test_cabinet *cab = test_cabinet_create("flap", "", asks ? "asks" : "open");
        live_settings_set(cab->cabinet, SETTING(cabinet.ask_for_pin), asks ? "on" : "off");
        cab->status.under_unit = true;
        test_cabinet_run(cab, 1);
        open_stick_page(cab);
        run_job(cab, BY_TOUCH, "Restore");
        run_job(cab, BY_TOUCH, "old");
        run_job(cab, BY_TOUCH, "Restore this");
        const char *warning = service_menu(cab->cabinet)->dialog.warning;
        assert_contains(warning, "restore them later.");
        assert_int_equal(strstr(warning, ledger_pin(cab->ledger)) != NULL, !asks);
        test_cabinet_destroy(cab);
    }
}

RUN_TESTS(cmocka_unit_test(a_restore_neither_offers_the_set_up_again_nor_moves_the_clock),
          cmocka_unit_test(a_restore_that_locks_an_open_menu_shows_the_pin_first),
          cmocka_unit_test(an_import_is_shown_first_then_used_at_once_and_can_be_undone),
          cmocka_unit_test(a_later_choice_in_the_menu_outlasts_an_import),
          cmocka_unit_test(a_running_cabinet_takes_up_an_import_that_a_command_made),
          cmocka_unit_test(each_trouble_with_a_stick_has_its_own_message),
          cmocka_unit_test(frames_go_on_while_a_stick_hangs_and_its_page_cannot_be_left),
          cmocka_unit_test(a_restore_asks_before_it_revives_credits_and_tickets))
