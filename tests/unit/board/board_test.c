#include <string.h>

#include "base/rng.h"
#include "cabinet/enabled_games.h"
#include "cabinet/score_key.h"
#include "cabinet/score_news.h"
#include "link/featured.h"
#include "tests/unit/support/menu_driver.h"
#include "tests/unit/support/test.h"

static struct shared_score score_of(const char *name, int points)
{
    struct shared_score score = {.cabinet_id = "other", .points = points, .play = points};
    TEXT_COPY(score.name, name);
    return score;
}

static struct shared_board *add(struct shared_boards *boards, struct table_key key,
                                const char *name, int points)
{
    struct shared_board *board = shared_boards_find_or_add(boards, &key);
    const struct shared_score score = score_of(name, points);
    for (enum table_span span = 0; span < SPANS; span++)
        shared_table_insert(&board->tables[span], &score);
    return board;
}

static struct table_key key_in(const struct test_cabinet *cab, const char *name)
{
    const struct game *game = games_find(name);
    const struct game_setup setup = enabled_games_setup(cab->cabinet, game, 0);
    return score_key_for(cab->cabinet, game, &setup);
}

static struct shared_boards *link_up(struct test_cabinet *cab)
{
    cab->cabinet->link.has_tables = true;
    cab->cabinet->link.state = LINK_UP;
    return &cab->cabinet->link.boards;
}

static void run_seconds(struct test_cabinet *cab, int seconds)
{
    for (int i = 0; i < 2 * seconds; i++) {
        test_cabinet_run(cab, TICKS_PER_SECOND / 2);
        test_cabinet_draw(cab);
    }
}

static const char *game_shown(const struct test_cabinet *cab)
{
    return cab->cabinet->scene->game->name;
}

static void play_hop(struct test_cabinet *cab)
{
    test_cabinet_press(cab, 0, BUTTON_START);
    test_cabinet_run_to(cab, "play", 5);
    test_cabinet_run(cab, TICKS_PER_SECOND);
    test_cabinet_press(cab, 0, BUTTON_A);
    test_cabinet_run_to(cab, "result", 60);
}

TEST(the_menu_makes_a_board_of_local_scores_and_a_cabinet_again)
{
    struct test_cabinet *cab = test_cabinet_create(NULL, "game.lives=1 scores.names=off", "alone");
    live_settings_set(cab->cabinet, SETTING(game.enabled), "hop");
    play_hop(cab);
    live_settings_set(cab->cabinet, SETTING(game.enabled), "all");
    test_cabinet_service(cab);
    driver_choose(cab, BY_TOUCH, "Settings/This cabinet");
    driver_step(cab, BY_TOUCH, "This machine shows", 1);
    test_cabinet_run(cab, 2);
    test_cabinet_restart(cab, false);
    run_seconds(cab, 1);
    assert_true(test_cabinet_shows(cab, "board"));
    assert_string_equal(game_shown(cab), "hop");

    test_cabinet_press(cab, 0, BUTTON_START);
    test_cabinet_touch(cab, 400, 240);
    run_seconds(cab, 20);
    assert_true(test_cabinet_shows(cab, "board"));
    assert_false(cab->requests->lamps.accept_coins);
    assert_null(strstr(cab->log, "record game="));

    test_cabinet_service(cab);
    driver_choose(cab, BY_STICK, "Settings/This cabinet");
    driver_step(cab, BY_STICK, "This machine shows", -1);
    test_cabinet_run_to(cab, "attract", 200);
    test_cabinet_destroy(cab);
}

TEST(a_board_shows_each_table_and_celebrates_only_new_records)
{
    struct test_cabinet *cab = test_cabinet_create(NULL, "cabinet.shows=board", NULL);
    run_seconds(cab, 5);
    struct shared_boards *boards = link_up(cab);
    add(boards, key_in(cab, "flap"), "ANN", 40);
    add(boards, key_in(cab, "race"), "BOB", 9000);
    add(boards, (struct table_key){.game = "pinball"}, "CAT", 5);
    run_seconds(cab, 5);
    assert_string_equal(game_shown(cab), "flap");
    run_seconds(cab, 9);
    assert_string_equal(game_shown(cab), "race");

    add(boards, key_in(cab, "flap"), "DAN", 12);
    run_seconds(cab, 1);
    assert_string_equal(game_shown(cab), "flap");
    assert_null(strstr(cab->log, "record game="));

    add(boards, key_in(cab, "race"), "EVE", 9500);
    test_cabinet_run(cab, TICKS_FROM_MS(120));
    assert_true(test_cabinet_logged(cab, "record game=race score=9500"));
    assert_string_equal(game_shown(cab), "race");
    run_seconds(cab, 1);

    // A new event empties the tables, even under a celebration.
    shared_boards_finish(boards);
    run_seconds(cab, 12);
    assert_true(test_cabinet_shows(cab, "board"));
    test_cabinet_destroy(cab);
}

TEST(the_result_gives_the_place_among_all_cabinets_before_the_hub_has_it)
{
    for (int rivals = 0; rivals <= TABLE_ROWS; rivals += TABLE_ROWS / 2) {
        struct test_cabinet *cab = test_cabinet_create("hop", "game.lives=1", NULL);
        struct shared_boards *boards = link_up(cab);
        add(boards, key_in(cab, "hop"), "LOW", 1);
        for (int i = 0; i < rivals; i++)
            add(boards, key_in(cab, "hop"), "TOP", 1000 + i);
        play_hop(cab);
        const struct outcome *outcome = &cab->cabinet->handover.outcome;
        const int place = rivals < TABLE_ROWS ? rivals + 1 : 0;
        assert_int_equal(outcome->players[0].rank.all_time, place);
        assert_int_equal(outcome->players[0].rank.today, place);
        assert_int_equal(outcome->players[0].wants_name, place > 0);
        assert_int_equal(outcome->best_before, rivals ? 999 + rivals : 1);
        test_cabinet_destroy(cab);
    }
}

TEST(a_shared_table_can_withhold_the_record_bonus_but_never_pay_it)
{
    static const struct {
        int own, shared;
        bool paid;
    } cases[] = {{1, 1, true}, {1, 0, true}, {1, 9000, false}, {9000, 1, false}, {0, 1, false}};
    for (int i = 0; i < COUNT_OF(cases); i++) {
        struct test_cabinet *cab = test_cabinet_create(
            "hop", "game.lives=1 tickets.enabled=on tickets.free_play=on", NULL);
        const struct table_key key = key_in(cab, "hop");
        ledger_start_play(cab->ledger, "hop", 1, 0);
        ledger_end_play(cab->ledger, &(struct play_result){key, 1, .points = {cases[i].own}});
        struct shared_boards *boards = link_up(cab);
        if (cases[i].shared)
            add(boards, key, "FAR", cases[i].shared);
        play_hop(cab);
        assert_int_equal(cab->cabinet->handover.outcome.players[0].payout.bonus > 0, cases[i].paid);
        test_cabinet_destroy(cab);
    }
}

static enum headline_kind news_of(struct score_news *news, const struct shared_boards *boards)
{
    news->headline.kind = HEADLINE_NONE;
    score_news_update(news, shared_boards_copy(boards), 0, false);
    return news->headline.kind;
}

TEST(a_record_is_news_again_with_its_name_but_a_removal_is_none)
{
    const struct table_key key = {.game = "flap"};
    struct shared_boards boards = {0};
    struct score_news news = {0};
    for (int i = 0; i < TABLE_ROWS; i++)
        add(&boards, key, "OLD", 10 + i);
    score_news_update(&news, shared_boards_copy(&boards), 0, true);
    struct shared_table *tables = add(&boards, key, UNNAMED, 99)->tables;
    assert_int_equal(news_of(&news, &boards), HEADLINE_RECORD);
    assert_int_equal(news_of(&news, &boards), HEADLINE_NONE);
    TEXT_COPY(tables[SPAN_ALL_TIME].rows[0].name, "ZOE");
    assert_int_equal(news_of(&news, &boards), HEADLINE_RECORD);
    TEXT_COPY(tables[SPAN_ALL_TIME].rows[0].name, UNNAMED);
    assert_int_equal(news_of(&news, &boards), HEADLINE_NONE);
    assert_int_equal(score_news_fresh_rows(&news, &tables[SPAN_ALL_TIME], 1), 1);
    assert_int_equal(score_news_fresh_rows(&news, &tables[SPAN_ALL_TIME], 100000), 0);

    shared_boards_finish(&boards);
    for (int i = 0; i < TABLE_ROWS; i++)
        add(&boards, key, "OLD", 10 + i);
    assert_int_equal(news_of(&news, &boards), HEADLINE_NONE);
    shared_boards_finish(&boards);
    score_news_finish(&news);
}

TEST(every_level_with_scores_is_featured_and_so_is_every_score_of_today)
{
    struct rng rng = rng_seeded(3, 1);
    for (int round = 0; round < 200; round++) {
        struct shared_boards boards = {0};
        for (int i = rng_int(&rng, 1, 40); i > 0; i--) {
            const struct table_key key = {.game = "race",
                                          .level = {(char)rng_int(&rng, 'a', 'c')},
                                          .fingerprint = rng_int(&rng, 1, 3)};
            struct shared_board *board = shared_boards_find_or_add(&boards, &key);
            struct shared_score score = score_of("ANY", rng_int(&rng, 1, 999));
            score.date = rng_int(&rng, 1, 1000);
            for (int span = 0; span < (score.date > 900 ? SPANS : 1); span++)
                shared_table_insert(&board->tables[span], &score);
        }
        struct featured_tables featured;
        featured_tables_choose(&boards, &featured);
        for (struct shared_board *board = boards.items; board < boards.items + boards.count;
             board++) {
            const struct shared_table *today = &board->tables[SPAN_TODAY];
            bool level_shown = false, today_shown = today->count == 0;
            for (int i = 0; i < featured.count; i++) {
                const struct featured_table *item = &featured.items[i];
                const struct shared_table *shown = &item->board->tables[item->span];
                level_shown |= text_equal(item->board->key.level, board->key.level);
                today_shown |= item->board == board && today->count &&
                               shared_score_same(&shown->rows[today->count - 1],
                                                 &today->rows[today->count - 1]);
            }
            assert_true(level_shown && today_shown);
        }
        shared_boards_finish(&boards);
    }
}

RUN_TESTS(cmocka_unit_test(the_menu_makes_a_board_of_local_scores_and_a_cabinet_again),
          cmocka_unit_test(a_board_shows_each_table_and_celebrates_only_new_records),
          cmocka_unit_test(the_result_gives_the_place_among_all_cabinets_before_the_hub_has_it),
          cmocka_unit_test(a_shared_table_can_withhold_the_record_bonus_but_never_pay_it),
          cmocka_unit_test(a_record_is_news_again_with_its_name_but_a_removal_is_none),
          cmocka_unit_test(every_level_with_scores_is_featured_and_so_is_every_score_of_today))
