#include <ftw.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

#include "app/store_thread.h"
#include "store/disk/pin.h"
#include "store/report.h"
#include "tests/unit/store/fixture.h"

enum { SERVICE_USER = 4321 };

struct printed {
    char chars[4096];
};

static struct printed print(bool (*what)(FILE *, const struct report *, struct error *),
                            const struct report *report)
{
    struct printed printed = {""};
    FILE *out = fmemopen(printed.chars, sizeof printed.chars, "w");
    assert_true(what(out, report, &(struct error){0}));
    fclose(out);
    return printed;
}

static struct printed print_audit(const struct store_fixture *fixture, bool csv)
{
    struct printed printed = {""};
    struct books *books = report_read(fixture->folder.chars, &(struct error){0});
    assert_non_null(books);
    FILE *out = fmemopen(printed.chars, sizeof printed.chars, "w");
    report_audit(out, books, csv);
    fclose(out);
    free(books);
    return printed;
}

TEST(names_stay_text_in_a_spreadsheet)
{
    struct store_fixture fixture = fixture_open();
    const char *const names[] = {"ABC", "---", "=A1",  "-A",  "+1",
                                 "@X",  "007", "A,\"", " =1", "ÅSA"};
    for (int i = 0; i < COUNT_OF(names); i++) {
        fixture_play(&fixture, 20 - i);
        ledger_name_score(fixture.ledger, 0, names[i]);
    }
    fixture_sync(&fixture);
    const struct report report = {fixture.folder.chars, "=cab", .day = ALL_TIME, .csv = true};
    const char *const printed[] = {"ABC", "---",  "'=A1",       "'-A",  "'+1",
                                   "'@X", "'007", "\"A,\"\"\"", "' =1", "ÅSA"};
    for (int i = 0; i < COUNT_OF(names); i++) {
        const struct text row = text_format(",%s,%d,", printed[i], 20 - i);
        assert_contains(print(report_scores, &report).chars, row.chars);
        assert_contains(print(report_plays, &report).chars, row.chars);
    }
    assert_contains(print(report_plays, &report).chars, "\n'=cab,");
    fixture_stop(&fixture);
}

TEST(tables_name_their_level_and_rules)
{
    struct store_fixture fixture = fixture_open();
    const struct table_key keys[] = {{"race", "easy", "1-meadow", 5},
                                     {"race", "easy", "1-meadow", 6},
                                     {"race", "easy", "2-may", 5},
                                     {"race", "easy", "=1+1", 5}};
    for (int i = 0; i < COUNT_OF(keys); i++)
        ledger_end_play(fixture.ledger, &(struct play_result){keys[i], 1, .points = {80 + i}});
    fixture_wait(&fixture, DAY);
    fixture_play(&fixture, 3);
    struct report report = {fixture.folder.chars, .day = ALL_TIME, .csv = true};
    assert_string_equal(print(report_scores, &report).chars,
                        "game,rank,name,score,date,level,rules\n"
                        "flap,1,---,3,2027-01-16 12:00,,\"normal,lives=3\"\n"
                        "race,1,---,80,2027-01-15 12:00,1-meadow,easy\n"
                        "race,1,---,81,2027-01-15 12:00,1-meadow,\"easy,revision=2\"\n"
                        "race,1,---,82,2027-01-15 12:00,'2-may,easy\n"
                        "race,1,---,83,2027-01-15 12:00,'=1+1,easy\n");
    report.csv = false;
    assert_contains(print(report_scores, &report).chars, fixture_path(&fixture, "replays/").chars);
    report.game = "flap";
    report.day = calendar_parse_day("2027-01-15");
    assert_string_equal(print(report_scores, &report).chars, "No scores on 2027-01-15.\n");
    assert_true(calendar_parse_day("2028-02-29") && !calendar_parse_day("2027-02-29") &&
                !calendar_parse_day("2027-01-15x"));
    fixture_stop(&fixture);
}

TEST(plays_and_collections_have_their_columns)
{
    struct store_fixture fixture = fixture_open();
    ledger_configure(fixture.ledger, "bar-left", DAY_STARTS_DEFAULT);
    fixture_coins(&fixture, 3);
    assert_true(ledger_start_play(fixture.ledger, "flap", 2, true));
    ledger_end_play(fixture.ledger, &(struct play_result){flap_key, 2, {7, 0}, .ticks = 755});
    ledger_name_score(fixture.ledger, 0, "ANNABELLE");
    fixture_wait(&fixture, HOUR);
    ledger_collect(fixture.ledger);
    fixture_sync(&fixture);
    const struct report report = {fixture.folder.chars, "bar-left", .csv = true};
    char *plays = allocate_text(
        "cabinet,date,game,level,rules,player,name,score,seconds,credits,tickets,code\n"
        "bar-left,2027-01-15 12:00,flap,,\"normal,lives=3\",1,ANNABELLE,7,13,1,0,%s\n"
        "bar-left,2027-01-15 12:00,flap,,\"normal,lives=3\",2,---,0,13,1,0,%s\n",
        ledger_claim_code(fixture.ledger, 0), ledger_claim_code(fixture.ledger, 1));
    assert_string_equal(print(report_plays, &report).chars, plays);
    assert_contains(print(report_collections, &report).chars,
                    "cabinet,number,from,to,counter,value\nbar-left,1,2027-01-15 12:00,2027-01-15 "
                    "13:00,coins,3\n");
    assert_contains(print(report_collections, &report).chars, ",plays_flap,2\n");
    free(plays);
    fixture_stop(&fixture);
}

TEST(an_audit_of_a_running_cabinet_refunds_nothing)
{
    struct store_fixture fixture = fixture_open();
    fixture_coins(&fixture, 2);
    fixture_play(&fixture, 1);
    ledger_collect(fixture.ledger);
    fixture_coins(&fixture, 1);
    assert_true(ledger_start_play(fixture.ledger, "flap", 1, true));
    fixture_sync(&fixture);
    const struct printed csv = print_audit(&fixture, true);
    assert_contains(csv.chars, "counter,lifetime,period\ncoins,3,1\n");
    assert_contains(csv.chars, "\ncredits_left,2,2\nplays,2,1\n");
    assert_contains(csv.chars, "\nmean_seconds_flap,30,0\nplays_flap,2,1\nhour_12,2,1\n");
    assert_contains(print_audit(&fixture, false).chars, "The books balance.");
    fixture_stop(&fixture);
}

TEST(an_audit_says_whether_the_tickets_balance_and_lists_no_payout_counter)
{
    struct books *books = books_create();
    tickets_count_plays(&books->money, 1);
    tickets_win(&books->money, 20);
    for (int lost = 0; lost < 2; lost++) {
        money_count(&books->money, "tickets_owed", -lost);
        char text[4096] = "";
        FILE *out = fmemopen(text, sizeof text, "w");
        report_audit(out, books, false);
        fclose(out);
        assert_contains(text, lost ? "The books DO NOT balance." : "The books balance.");
        assert_null(strstr(text, PAYOUT_COUNTERS));
    }
    free(books);
}

TEST(reports_are_whole_while_the_store_writes_and_nothing_is_mapped)
{
    struct store_fixture fixture = fixture_prepare();
    fixture.ledger = ledger_create();
    struct store_thread *thread = store_thread_create(fixture.folder.chars, fixture.ledger);
    store_thread_wait(thread);
    for (int coins = 0; coins < 300; coins++) {
        fixture_coins(&fixture, 1);
        store_thread_exchange(thread);
        struct error error;
        struct books *books = report_read(fixture.folder.chars, &error);
        assert_non_null(books);
        assert_in_range(money_counter(&books->money, "coins").lifetime, coins, coins + 1);
        free(books);
        store_thread_wait(thread);
    }
    assert_int_equal(fixture_count_files(&fixture, "*-shm"), 0);
    store_thread_destroy(thread);
    ledger_destroy(fixture.ledger);
}

TEST(the_pin_is_made_once_kept_private_and_followed)
{
    struct store_fixture fixture = fixture_open();
    char pin[PIN_SIZE] = "";
    struct disk disk;
    struct stat status;
    assert_true(pin_read_or_make(fixture.folder.chars, pin, &disk) && pin_is_valid(pin));
    fixture_restart(&fixture);
    assert_string_equal(ledger_pin(fixture.ledger), pin);
    assert_int_equal(stat(fixture_path(&fixture, "pin").chars, &status), 0);
    assert_int_equal(status.st_mode & 0777, 0600);

    assert_true(pin_write(fixture.folder.chars, "0042", &disk));
    fixture_sync(&fixture);
    assert_string_equal(ledger_pin(fixture.ledger), "0042");
    assert_true(folder_write(fixture_path(&fixture, "pin").chars, "\xef\xbb\xbf 7777\r\n", 10, 0600,
                             &disk));
    fixture_sync(&fixture);
    assert_string_equal(ledger_pin(fixture.ledger), "7777");
    ledger_set_pin(fixture.ledger, "12345678");
    fixture_sync(&fixture);
    fixture_restart(&fixture);
    assert_string_equal(ledger_pin(fixture.ledger), "12345678");
    assert_false(pin_is_valid("123") || pin_is_valid("123456789") || pin_is_valid("12a4"));
    fixture_stop(&fixture);
}

static int is_not_the_services(const char *path, const struct stat *status, int kind)
{
    (void)path, (void)kind;
    return status->st_uid != SERVICE_USER || status->st_gid != SERVICE_USER;
}

TEST(root_leaves_only_files_of_the_folders_owner)
{
    struct store_fixture fixture = fixture_prepare();
    struct disk disk;
    assert_true(folder_make(fixture.folder.chars, &disk));
    if (chown(fixture.folder.chars, SERVICE_USER, SERVICE_USER) != 0)
        skip(); // not root
    assert_int_equal(chmod(test_path("").chars, 0755), 0);
    fixture_restart(&fixture);
    fixture_play(&fixture, 1);
    fixture_stop(&fixture);
    assert_true(pin_write(fixture.folder.chars, "1234", &disk));
    assert_contains(print_audit(&fixture, true).chars, "\nplays,1,1\n");
    assert_int_equal(ftw(fixture.folder.chars, is_not_the_services, 4), 0);
}

RUN_TESTS(cmocka_unit_test(names_stay_text_in_a_spreadsheet),
          cmocka_unit_test(tables_name_their_level_and_rules),
          cmocka_unit_test(plays_and_collections_have_their_columns),
          cmocka_unit_test(an_audit_of_a_running_cabinet_refunds_nothing),
          cmocka_unit_test(an_audit_says_whether_the_tickets_balance_and_lists_no_payout_counter),
          cmocka_unit_test(reports_are_whole_while_the_store_writes_and_nothing_is_mapped),
          cmocka_unit_test(the_pin_is_made_once_kept_private_and_followed),
          cmocka_unit_test(root_leaves_only_files_of_the_folders_owner))
