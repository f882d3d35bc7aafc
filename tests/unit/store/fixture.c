#include "tests/unit/store/fixture.h"

#include <glob.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>

#include "store/report.h"

const struct prices one_for_one = {.per_credit = 1, .chute_value = {1, 1}, .max_credits = 99};
const struct table_key flap_key = {"flap", "normal,lives=3", "", 1};

struct store_fixture fixture_prepare(void)
{
    static int folders;
    setenv("TZ", "UTC0", true);
    tzset();
    fake_disk = (struct fake_disk){0};
    // The name has all that means something in the URI by which SQLite opens it.
    return (struct store_fixture){test_path(text_format("a b?#%%41/%d", ++folders).chars),
                                  .calendar = NOON};
}

struct store_fixture fixture_open(void)
{
    struct store_fixture fixture = fixture_prepare();
    fixture_restart(&fixture);
    return fixture;
}

void fixture_start(struct store_fixture *fixture)
{
    fixture->ledger = ledger_create();
    fixture->store = store_create(fixture->folder.chars[0] ? fixture->folder.chars : NULL);
    fixture_wait(fixture, 0);
}

void fixture_stop(struct store_fixture *fixture)
{
    store_destroy(fixture->store);
    ledger_destroy(fixture->ledger);
    fixture->store = NULL;
    fixture->ledger = NULL;
}

void fixture_restart(struct store_fixture *fixture)
{
    fixture_stop(fixture);
    fixture_start(fixture);
    fixture_sync(fixture);
}

void fixture_sync(struct store_fixture *fixture)
{
    const struct ledger_entry *entry = ledger_next_entry(fixture->ledger);
    do {
        for (; entry; entry = ledger_next_entry(fixture->ledger))
            store_take(fixture->store, entry);
        const struct receipt receipt = store_save(fixture->store, fixture->calendar);
        ledger_receive(fixture->ledger, &receipt);
        while (store_maintain(fixture->store, fixture->now)) {
        }
    } while ((entry = ledger_next_entry(fixture->ledger)));
}

void fixture_wait(struct store_fixture *fixture, int64_t seconds)
{
    fixture->now += seconds * SECOND;
    fixture->calendar += seconds;
    ledger_set_clock(fixture->ledger, fixture->now, fixture->calendar);
}

void fixture_coins(struct store_fixture *fixture, int count)
{
    while (count--)
        ledger_coin(fixture->ledger, &one_for_one, 0, 1, 0);
}

void fixture_end(struct store_fixture *fixture, int points)
{
    const struct text replay = text_format("replay %d", points);
    const struct play_result result = {
        .key = flap_key,
        .players = 1,
        .points = {points},
        .ticks = 30 * TICKS_PER_SECOND,
        .replay = {(const uint8_t *)replay.chars, strlen(replay.chars) + 1},
    };
    ledger_end_play(fixture->ledger, &result);
}

void fixture_play(struct store_fixture *fixture, int points)
{
    assert_true(ledger_start_play(fixture->ledger, "flap", 1, false));
    fixture_end(fixture, points);
    fixture_sync(fixture);
}

int fixture_credits(const struct store_fixture *fixture)
{
    return ledger_credits(fixture->ledger).count;
}

int fixture_announced(struct store_fixture *fixture)
{
    int pulses = 0;
    for (struct saved_coin news; ledger_next_coin(fixture->ledger, &news);)
        pulses += news.pulses;
    return pulses;
}

int64_t fixture_counter(const struct store_fixture *fixture, const char *name)
{
    return money_counter(&ledger_books(fixture->ledger)->money, name).lifetime;
}

enum disk_condition fixture_condition(const struct store_fixture *fixture)
{
    return ledger_disk(fixture->ledger).condition;
}

struct text fixture_table(const struct store_fixture *fixture, enum table_span span)
{
    const struct table table = ledger_table(fixture->ledger, &flap_key, span);
    struct text text = {""};
    for (int i = 0; i < table.count; i++)
        text = text_format("%s%s%s %d", text.chars, i ? ", " : "", table.rows[i].name,
                           (int)table.rows[i].points);
    return text;
}

struct path fixture_path(const struct store_fixture *fixture, const char *name)
{
    return path_format("%s/%s", fixture->folder.chars, name);
}

int fixture_count_files(const struct store_fixture *fixture, const char *pattern)
{
    glob_t found = {0};
    glob(fixture_path(fixture, pattern).chars, 0, NULL, &found);
    const int count = (int)found.gl_pathc;
    globfree(&found);
    return count;
}

char *fixture_everything(const struct store_fixture *fixture)
{
    char *text;
    size_t size;
    struct error error;
    FILE *out = open_memstream(&text, &size);
    struct books *books = report_read(fixture->folder.chars, &error);
    if (!books) {
        fail_msg("%s", error.message);
        abort();
    }
    struct report report = {fixture->folder.chars, "test", .day = ALL_TIME, .csv = true};
    assert_true(report_scores(out, &report, &error) && report_plays(out, &report, &error) &&
                report_collections(out, &report, &error));
    struct audit *audit = allocate(1, sizeof *audit);
    audit_list(&books->money, audit);
    for (const struct counter *row = audit->rows; row < audit->rows + audit->count; row++)
        if (!strstr(row->name, "faults"))
            fprintf(out, "%s,%d,%d\n", row->name, (int)row->amount.lifetime,
                    (int)row->amount.period);
    for (int i = 0; i < books->kv_count; i++)
        fprintf(out, "%s=%s\n", books->kv[i].key, books->kv[i].text);
    for (int i = 0; i < books->record_count; i++)
        fprintf(out, "%s=%d\n", books->records[i].name, books->records[i].value);
    fclose(out);
    free(audit);
    free(books);
    return text;
}
