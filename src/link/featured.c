#include "link/featured.h"

#include "base/text.h"

static bool are_twins(const struct shared_board *a, const struct shared_board *b)
{
    return a != b && text_equal(a->key.game, b->key.game) && text_equal(a->key.level, b->key.level);
}

static int64_t last_played(const struct shared_board *board)
{
    if (board->tables[SPAN_TODAY].count)
        return INT64_MAX;
    const struct shared_table *table = &board->tables[SPAN_ALL_TIME];
    int64_t last = INT64_MIN;
    for (int i = 0; i < table->count; i++)
        last = MAX(last, table->rows[i].date);
    return last;
}

static bool today_is_news(const struct shared_board *board)
{
    const struct shared_table *ever = &board->tables[SPAN_ALL_TIME];
    const struct shared_table *today = &board->tables[SPAN_TODAY];
    for (int i = 0; i < today->count; i++)
        if (i >= ever->count || !shared_score_same(&today->rows[i], &ever->rows[i]))
            return true;
    return false;
}

void featured_tables_choose(const struct shared_boards *boards, struct featured_tables *featured)
{
    featured->count = 0;
    for (int i = 0; i < boards->count; i++) {
        const struct shared_board *board = &boards->items[i];
        bool superseded = false, has_twin = false;
        for (int other = 0; other < boards->count; other++) {
            if (!are_twins(board, &boards->items[other]))
                continue;
            superseded |= last_played(&boards->items[other]) > last_played(board);
            has_twin |= last_played(&boards->items[other]) == last_played(board);
        }
        if (!superseded && board->tables[SPAN_ALL_TIME].count)
            featured->items[featured->count++] =
                (struct featured_table){board, SPAN_ALL_TIME, has_twin};
        if (!superseded && today_is_news(board))
            featured->items[featured->count++] =
                (struct featured_table){board, SPAN_TODAY, has_twin};
    }
}
