// Merging, and the messages that carry the tables.
#include <stdlib.h>
#include <string.h>

#include "base/rng.h"
#include "link/messages.h"
#include "tests/unit/support/test.h"

enum { CABINETS = 5, PLAYS = 30 };

static const struct table_key FLAP = {"flap", "normal", "", -2};

// Few scores and dates, so that there are many ties, and a clock that jumps about.
static struct scores_snapshot random_cabinet(struct rng *rng, int number)
{
    struct scores_snapshot snapshot = {.last_play = PLAYS};
    TEXT_COPY(snapshot.id, text_format("c%d", number).chars);
    TEXT_COPY(snapshot.name, text_format("Bär %d", number).chars);
    struct table table = {0};
    for (int play = rng_int(rng, 1, PLAYS); play <= PLAYS; play++)
        table_insert(&table, &(struct score){.name = "ABC",
                                             .points = rng_int(rng, 1, 6),
                                             .continued = rng_chance(rng, 0.3f),
                                             .play = play,
                                             .date = rng_int(rng, 0, 4)});
    shared_boards_find_or_add(&snapshot.boards, &FLAP)->tables[SPAN_ALL_TIME] =
        shared_table_from(&table, snapshot.name, snapshot.id);
    return snapshot;
}

static int worth(const struct shared_score *score)
{
    return (int)score->points + (score->continued ? 0 : 100);
}

// Each cabinet's rows are the top of its own table, in its own order, and none is left out that is
// worth more than the last.
static void check_merge(const struct shared_table *merged, const struct scores_snapshot *cabinets)
{
    int found = 0;
    for (int i = 0; i < CABINETS; i++) {
        const struct shared_table *own = &cabinets[i].boards.items[0].tables[SPAN_ALL_TIME];
        int taken = 0;
        for (int row = 0; row < merged->count; row++)
            if (text_equal(merged->rows[row].cabinet_id, cabinets[i].id))
                assert_true(shared_score_same(&merged->rows[row], &own->rows[taken++]));
        assert_true(taken == own->count ||
                    (merged->count == TABLE_ROWS &&
                     worth(&own->rows[taken]) <= worth(&merged->rows[TABLE_ROWS - 1])));
        found += taken;
    }
    assert_int_equal(found, merged->count);
    for (int row = 1; row < merged->count; row++)
        assert_true(worth(&merged->rows[row]) <= worth(&merged->rows[row - 1]));
}

TEST(a_merge_is_the_same_in_any_order_and_however_often_a_snapshot_comes)
{
    for (int seed = 0; seed < 200; seed++) {
        struct rng rng = rng_seeded(seed, 0);
        struct scores_snapshot cabinets[CABINETS];
        struct shared_boards once = {0}, often = {0};
        for (int i = 0; i < CABINETS; i++) {
            cabinets[i] = random_cabinet(&rng, i);
            shared_boards_merge(&once, &cabinets[i].boards, SPAN_ALL_TIME);
        }
        for (int i = 2 * CABINETS; i-- > 0;) {
            json_t *message =
                message_of_scores(&cabinets[i < CABINETS ? i : rng_int(&rng, 0, CABINETS - 1)]);
            struct scores_snapshot read;
            assert_true(message_read_scores(&read, message));
            shared_boards_merge(&often, &read.boards, SPAN_ALL_TIME);
            shared_boards_finish(&read.boards);
            json_decref(message);
        }
        check_merge(&once.items[0].tables[SPAN_ALL_TIME], cabinets);
        assert_true(shared_boards_hold(&often, &once.items[0]));
        for (int i = 0; i < CABINETS; i++)
            shared_boards_finish(&cabinets[i].boards);
        shared_boards_finish(&once);
        shared_boards_finish(&often);
    }
}

static void read_as_everything(const json_t *message, int *accepted)
{
    struct scores_snapshot snapshot;
    struct cabinet_status status;
    struct link_event event;
    struct shared_boards boards = {0};
    *accepted += message_read_scores(&snapshot, message) + message_read_status(&status, message) +
                 message_read_event(&event, message) + message_read_board(&boards, message);
    shared_boards_merge(&boards, &snapshot.boards, SPAN_ALL_TIME);
    // What has been read can always be sent on.
    for (int i = 0; i < boards.count; i++) {
        json_t *again = message_of_board(&boards.items[i]);
        struct shared_boards read = {0};
        assert_true(message_read_board(&read, again));
        assert_true(shared_boards_hold(&read, &boards.items[i]));
        shared_boards_finish(&read);
        json_decref(again);
    }
    shared_boards_finish(&snapshot.boards);
    shared_boards_finish(&boards);
}

TEST(a_damaged_message_is_refused_or_read_as_a_valid_one)
{
    struct rng rng = rng_seeded(21, 0);
    struct scores_snapshot snapshot = random_cabinet(&rng, 1);
    json_t *whole[] = {
        message_of_scores(&snapshot), message_of_board(&snapshot.boards.items[0]),
        message_of_status(&(struct cabinet_status){.currency = "EUR", .fault_count = 9}),
        message_of_event(&(struct link_event){"ab", 7, 2, {"BUM", "X"}})};
    static const char symbols[] = "-09e.\"\\[]{},:tz";
    int accepted = 0;
    for (int i = 0; i < 4000; i++) {
        char *text = json_dumps(whole[i % COUNT_OF(whole)], JSON_COMPACT);
        text[rng_int(&rng, 0, (int)strlen(text) - 1)] =
            symbols[rng_int(&rng, 0, sizeof symbols - 2)];
        json_t *message = json_loads(text, 0, NULL);
        read_as_everything(message, &accepted);
        json_decref(message);
        free(text);
    }
    assert_in_range(accepted, 100, 2000);
    for (int i = 0; i < COUNT_OF(whole); i++)
        json_decref(whole[i]);
    shared_boards_finish(&snapshot.boards);
}

TEST(text_is_cut_between_letters_and_holds_no_control)
{
    json_t *message = json_pack("{ss}", "text",
                                "a\x1b[2J\n\xc2\x9b"
                                "éé");
    char text[11];
    assert_true(MESSAGE_READ_TEXT(text, message, "text"));
    assert_string_equal(text, "a [2J  é");
    json_decref(message);
    message = message_text("caf\xe9");
    assert_string_equal(json_string_value(message), "caf ");
    json_decref(message);
}

TEST(a_name_is_hidden_however_it_is_spaced_or_cased)
{
    struct link_event event = {0};
    assert_true(link_event_hide(&event, "bum"));
    assert_true(link_event_hides(&event, "B U M "));
    assert_false(link_event_hides(&event, "BUMP"));
    assert_false(link_event_hides(&event, "BU"));
    for (int i = 1; i < HIDDEN_NAMES_MAX; i++)
        assert_true(link_event_hide(&event, text_format("N%d", i).chars));
    assert_false(link_event_hide(&event, "MORE"));
    link_event_unhide(&event, "BUM");
    assert_false(link_event_hides(&event, "bum"));
    assert_true(link_event_hides(&event, "N99"));
}

RUN_TESTS(cmocka_unit_test(a_merge_is_the_same_in_any_order_and_however_often_a_snapshot_comes),
          cmocka_unit_test(a_damaged_message_is_refused_or_read_as_a_valid_one),
          cmocka_unit_test(text_is_cut_between_letters_and_holds_no_control),
          cmocka_unit_test(a_name_is_hidden_however_it_is_spaced_or_cased))
