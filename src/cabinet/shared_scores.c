#include "cabinet/shared_scores.h"

bool shared_scores_are_linked(const struct cabinet *cabinet)
{
    return cabinet->link.has_tables;
}

struct shared_table shared_scores_table(const struct cabinet *cabinet, const struct table_key *key,
                                        enum table_span span)
{
    if (shared_scores_are_linked(cabinet)) {
        const struct shared_board *board = shared_boards_find(&cabinet->link.boards, key);
        return board ? board->tables[span] : (struct shared_table){0};
    }
    const struct books *books = ledger_books(cabinet->parts.ledger);
    const struct table own = ledger_table(cabinet->parts.ledger, key, span);
    struct shared_table table = shared_table_from(&own, books_cabinet_name(books).chars, books->id);
    link_event_mask_table(&cabinet->link.event, &table);
    return table;
}

int shared_scores_best(const struct cabinet *cabinet, const struct table_key *key,
                       enum table_span span)
{
    const struct shared_table table = shared_scores_table(cabinet, key, span);
    return table.count && !table.rows[0].continued ? (int)table.rows[0].points : 0;
}

struct shared_boards shared_scores_all(const struct cabinet *cabinet)
{
    if (shared_scores_are_linked(cabinet))
        return shared_boards_copy(&cabinet->link.boards);
    const struct leaderboards *own = ledger_leaderboards(cabinet->parts.ledger);
    struct shared_boards boards = {0};
    for (int i = own->count - 1; i >= 0; i--) {
        const struct leaderboard *item = &own->items[i];
        struct shared_board *board = item->tables[SPAN_ALL_TIME].count
                                         ? shared_boards_find_or_add(&boards, &item->key)
                                         : NULL;
        for (int span = 0; board && span < SPANS; span++)
            board->tables[span] = shared_scores_table(cabinet, &item->key, span);
    }
    return boards;
}

const char *shared_scores_name(const struct cabinet *cabinet, const char *name)
{
    return link_event_hides(&cabinet->link.event, name) ? UNNAMED : name;
}
