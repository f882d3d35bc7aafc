// What the menu's history pages share. The history is on the disk, so a page of it may take a tick
// or more to come.
#pragma once

#include "cabinet/service/page.h"

// A place in a long list. A zeroed one is at the first page.
struct pager {
    int64_t from;
    int index;
    bool has_pages; // more than one
};

// Names the word that explains a page with no rows. `page` is NULL if it has not come.
const char *history_rows_why_empty(const struct history_page *page);

// Returns the answer to a query. Until there is one with something in it, this adds a row that says
// why, and returns NULL.
const struct history_page *history_rows_ask(const struct cabinet *cabinet, struct menu *menu,
                                            const struct history_query *query);

// The same for a list, above which it adds a row for turning its pages.
const struct history_page *history_rows_page(const struct cabinet *cabinet, struct menu *menu,
                                             struct pager *pager, struct history_query query);

// Heads a table of two or three columns with those words. `third` may be NULL.
void history_rows_heads(const struct cabinet *cabinet, struct menu *menu, const char *first,
                        const char *second, const char *third);

// Takes the name of a game, which may be one that is no longer here.
const char *history_rows_game(const struct cabinet *cabinet, const char *game);
