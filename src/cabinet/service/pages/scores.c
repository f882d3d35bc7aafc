// The lists that lead to a score: the tables of each day and of all time, every play, and the
// scores that were deleted.
#include <inttypes.h>

#include "cabinet/dates.h"
#include "cabinet/service/history_rows.h"
#include "cabinet/service/pages/score.h"
#include "cabinet/service/word_rows.h"

struct score_list {
    struct history_query query;
    struct pager pager;
    struct text title;
};

static void open_list(struct service *service, const struct page *page, struct history_query query,
                      const char *title)
{
    *(struct score_list *)service_open(service, page) =
        (struct score_list){.query = query, .title = text_format("%s", title)};
}

static const struct history_page *begin_list(const struct cabinet *cabinet, struct score_list *list,
                                             struct menu *menu)
{
    menu->title = list->title.chars;
    return history_rows_page(cabinet, menu, &list->pager, list->query);
}

static void list_scores(struct service *service, void *state, struct menu *menu)
{
    struct score_list *list = state;
    const struct cabinet *cabinet = service_cabinet(service);
    const struct history_page *page = begin_list(cabinet, list, menu);
    const bool is_table = list->query.kind == HISTORY_TABLE;
    if (page)
        history_rows_heads(cabinet, menu, is_table ? "service/head-name" : "service/fact-date",
                           is_table ? "service/fact-date" : "service/head-name", "service/score");
    for (int i = 0; page && i < page->count; i++) {
        const struct score *score = &page->scores[i];
        const struct text date = dates_moment(cabinet->parts.theme, score->date);
        const char *game = history_rows_game(cabinet, score->key.game);
        const struct text label = is_table ? text_format("%d.  %s", i + 1, score->name)
                                           : text_format("%s   %s", date.chars, game);
        const struct text points = text_format("%" PRId64, score->points);
        const bool marked = score->hidden && list->query.kind == HISTORY_PLAYS;
        const struct text cells =
            text_format("%s\t%s", is_table ? date.chars : score->name,
                        marked ? scene_word(cabinet, "service/deleted") : points.chars);
        if (menu_link(menu, label.chars, cells.chars))
            score_page_open(service, score);
        menu_help(menu, text_format("%s  (%s)\n%s\n%s", game,
                                    score_page_rules(cabinet, score).chars, date.chars, score->code)
                            .chars);
    }
    if (page && page->dropped && !page->older)
        menu_note(menu, scene_word(cabinet, "service/dropped"),
                  text_format("%" PRId64, page->dropped).chars);
}

static const struct page score_list_page = {.state_size = sizeof(struct score_list),
                                            .list = list_scores};

static void list_tables(struct service *service, void *state, struct menu *menu)
{
    struct score_list *list = state;
    const struct cabinet *cabinet = service_cabinet(service);
    const struct history_page *page = begin_list(cabinet, list, menu);
    if (page)
        history_rows_heads(cabinet, menu, "service/game", "service/head-leader", "service/score");
    for (int i = 0; page && i < page->count; i++) {
        const struct score *leader = &page->scores[i];
        const char *game = history_rows_game(cabinet, leader->key.game);
        const struct text label =
            text_format("%s  (%s)", game, score_page_rules(cabinet, leader).chars);
        if (menu_link(menu, label.chars,
                      text_format("%s\t%" PRId64, leader->name, leader->points).chars))
            open_list(
                service, &score_list_page,
                (struct history_query){HISTORY_TABLE, .day = list->query.day, .key = leader->key},
                text_format("%s: %s", game, list->title.chars).chars);
        menu_help(menu, scene_word(cabinet, "service/table-help"));
    }
}

static const struct page tables_page = {.state_size = sizeof(struct score_list),
                                        .list = list_tables};

static void open_tables(struct service *service, int64_t day, const char *title)
{
    open_list(service, &tables_page, (struct history_query){HISTORY_TABLES, .day = day}, title);
}

static void list_days(struct service *service, void *state, struct menu *menu)
{
    const struct cabinet *cabinet = service_cabinet(service);
    const struct history_page *page =
        history_rows_page(cabinet, menu, state, (struct history_query){.kind = HISTORY_DAYS});
    if (page)
        history_rows_heads(cabinet, menu, "service/day", "service/count-plays", NULL);
    for (int i = 0; page && i < page->count; i++) {
        const struct history_bar *day = &page->bars[i];
        const struct text label = dates_day(cabinet->parts.theme, day->at);
        if (menu_link(menu, label.chars, text_format("%" PRId64, day->plays).chars))
            open_tables(service, day->at, label.chars);
        menu_help(menu, scene_word(cabinet, "service/days-help"));
    }
}

static const struct page days_page = {.title = "service/days",
                                      .icon = "service/calendar",
                                      .state_size = sizeof(struct pager),
                                      .list = list_days};

static void link_list(struct service *service, struct menu *menu, const char *word,
                      const char *icon, struct history_query query)
{
    const struct cabinet *cabinet = service_cabinet(service);
    if (word_row_link(cabinet, menu, word, "", icon))
        open_list(service, query.kind == HISTORY_TABLES ? &tables_page : &score_list_page, query,
                  scene_word(cabinet, word));
}

static void list_start(struct service *service, void *state, struct menu *menu)
{
    (void)state;
    const int64_t today = ledger_books(service_cabinet(service)->parts.ledger)->today;
    link_list(service, menu, "service/today", "service/star",
              (struct history_query){HISTORY_TABLES, .day = today});
    link_list(service, menu, "service/all-time", "service/scores",
              (struct history_query){HISTORY_TABLES, .day = ALL_TIME});
    service_link(service, menu, &days_page);
    service_link(service, menu, &claim_code_page);
    link_list(service, menu, "service/all-plays", "service/games",
              (struct history_query){.kind = HISTORY_PLAYS});
    link_list(service, menu, "service/deleted-scores", "service/reset",
              (struct history_query){.kind = HISTORY_HIDDEN});
}

const struct page scores_page = {
    .title = "service/scores", .icon = "service/scores", .list = list_start};
