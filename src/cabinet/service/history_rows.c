#include "cabinet/service/history_rows.h"

#include "store/model/calendar.h"

const char *history_rows_why_empty(const struct history_page *page)
{
    return !page ? "service/reading" : page->failed ? "service/unreadable" : "service/nothing";
}

const struct history_page *history_rows_ask(const struct cabinet *cabinet, struct menu *menu,
                                            const struct history_query *query)
{
    const struct history_page *page = ledger_history(cabinet->parts.ledger, query);
    if (page && page->count)
        return page;
    menu_note(menu, scene_word(cabinet, history_rows_why_empty(page)), "");
    return NULL;
}

// Going on from the last page leads to the first, since one button cannot go back.
static void turn(struct pager *pager, const struct history_page *page, int step)
{
    const int64_t from = step > 0 ? page->older : page->newer;
    pager->index = from ? MAX(0, pager->index + step) : 0;
    pager->from = pager->index ? from : 0;
}

const struct history_page *history_rows_page(const struct cabinet *cabinet, struct menu *menu,
                                             struct pager *pager, struct history_query query)
{
    struct ledger *ledger = cabinet->parts.ledger;
    query.from = pager->from;
    const struct history_page *page = ledger_history(ledger, &query);
    if (page)
        pager->has_pages = page->older || pager->index;
    if (pager->has_pages) {
        const int step = menu_stepper(menu, scene_word(cabinet, "service/page"),
                                      text_format("%d", pager->index + 1).chars);
        menu_help(menu, scene_word(cabinet, "service/page-help"));
        if (step && page)
            turn(pager, page, step);
    }

    // The neighbours are fetched ahead, so that turning to one shows no wait.
    const int64_t neighbours[] = {page ? page->older : 0, page ? page->newer : 0};
    for (int i = 0; i < COUNT_OF(neighbours); i++) {
        query.from = neighbours[i];
        ledger_history(ledger, &query);
    }
    query.from = pager->from;
    return history_rows_ask(cabinet, menu, &query);
}

void history_rows_heads(const struct cabinet *cabinet, struct menu *menu, const char *first,
                        const char *second, const char *third)
{
    menu_heads(menu, scene_word(cabinet, first),
               text_format("%s%s%s", scene_word(cabinet, second), third ? "\t" : "",
                           third ? scene_word(cabinet, third) : "")
                   .chars);
}

const char *history_rows_game(const struct cabinet *cabinet, const char *game)
{
    const char *title = theme_find_word(cabinet->parts.theme, text_format("%s/title", game).chars);
    return title ? title : game;
}
