#include "link/shared_tables.h"

#include <stdlib.h>
#include <string.h>

#define COMPARE(a, b) (((a) > (b)) - ((a) < (b)))

bool shared_score_same(const struct shared_score *a, const struct shared_score *b)
{
    return a->play == b->play && a->player == b->player && a->points == b->points &&
           a->date == b->date && text_equal(a->cabinet_id, b->cabinet_id);
}

static bool beats(const struct shared_score *a, const struct shared_score *b)
{
    if (a->continued != b->continued)
        return b->continued;
    if (a->points != b->points)
        return a->points > b->points;
    if (a->date != b->date)
        return a->date < b->date;
    if (!text_equal(a->cabinet_id, b->cabinet_id))
        return strcmp(a->cabinet_id, b->cabinet_id) < 0;
    return a->play != b->play ? a->play < b->play : a->player < b->player;
}

void shared_table_insert(struct shared_table *table, const struct shared_score *score)
{
    int place = table->count;
    while (place > 0 && beats(score, &table->rows[place - 1]))
        place--;
    if (place == TABLE_ROWS || (place > 0 && shared_score_same(score, &table->rows[place - 1])))
        return;
    table->count = MIN(table->count + 1, TABLE_ROWS);
    memmove(&table->rows[place + 1], &table->rows[place],
            (table->count - 1 - place) * sizeof *table->rows);
    table->rows[place] = *score;
}

struct shared_table shared_table_from(const struct table *table, const char *cabinet,
                                      const char *cabinet_id)
{
    struct shared_table shared = {.count = table->count};
    for (int i = 0; i < table->count; i++) {
        const struct score *score = &table->rows[i];
        struct shared_score *row = &shared.rows[i];
        *row = (struct shared_score){.continued = score->continued,
                                     .own = true,
                                     .points = score->points,
                                     .play = score->play,
                                     .player = score->player,
                                     .date = score->date};
        TEXT_COPY(row->name, score->name);
        TEXT_COPY(row->cabinet, cabinet);
        TEXT_COPY(row->cabinet_id, cabinet_id);
        // A clock that was set back must not put a tie ahead of the play before it.
        if (i > 0 && beats(row, &row[-1]))
            row->date = row[-1].date;
    }
    return shared;
}

static int compare_keys(const struct table_key *a, const struct table_key *b)
{
    int order = strcmp(a->game, b->game);
    order = order ? order : strcmp(a->rules, b->rules);
    order = order ? order : strcmp(a->level, b->level);
    return order ? order : COMPARE(a->fingerprint, b->fingerprint);
}

// Returns the index of the first board whose key is not before this one.
static int index_for(const struct shared_boards *boards, const struct table_key *key)
{
    int low = 0, high = boards->count;
    while (low < high) {
        const int middle = (low + high) / 2;
        if (compare_keys(&boards->items[middle].key, key) < 0)
            low = middle + 1;
        else
            high = middle;
    }
    return low;
}

struct shared_board *shared_boards_find(const struct shared_boards *boards,
                                        const struct table_key *key)
{
    const int at = index_for(boards, key);
    const bool found = at < boards->count && table_key_equal(&boards->items[at].key, key);
    return found ? &boards->items[at] : NULL;
}

struct shared_board *shared_boards_find_or_add(struct shared_boards *boards,
                                               const struct table_key *key)
{
    struct shared_board *board = shared_boards_find(boards, key);
    if (board || boards->count == SHARED_BOARDS_MAX)
        return board;
    const int at = index_for(boards, key);
    boards->items = reallocate(boards->items, boards->count + 1, sizeof *board);
    board = &boards->items[at];
    memmove(board + 1, board, (boards->count++ - at) * sizeof *board);
    *board = (struct shared_board){.key = *key};
    return board;
}

static bool tables_equal(const struct shared_table *a, const struct shared_table *b)
{
    bool equal = a->count == b->count;
    for (int i = 0; equal && i < a->count; i++)
        equal = shared_score_same(&a->rows[i], &b->rows[i]) &&
                text_equal(a->rows[i].name, b->rows[i].name) &&
                text_equal(a->rows[i].cabinet, b->rows[i].cabinet);
    return equal;
}

bool shared_boards_hold(const struct shared_boards *boards, const struct shared_board *board)
{
    const struct shared_board *held = shared_boards_find(boards, &board->key);
    return held && tables_equal(&held->tables[SPAN_ALL_TIME], &board->tables[SPAN_ALL_TIME]) &&
           tables_equal(&held->tables[SPAN_TODAY], &board->tables[SPAN_TODAY]);
}

void shared_boards_merge(struct shared_boards *boards, const struct shared_boards *more,
                         enum table_span span)
{
    for (int i = 0; i < more->count; i++) {
        const struct shared_table *table = &more->items[i].tables[span];
        struct shared_board *board =
            table->count ? shared_boards_find_or_add(boards, &more->items[i].key) : NULL;
        for (int row = 0; board && row < table->count; row++)
            shared_table_insert(&board->tables[span], &table->rows[row]);
    }
}

struct shared_boards shared_boards_copy(const struct shared_boards *boards)
{
    if (!boards->count)
        return (struct shared_boards){0};
    const struct shared_boards copy = {boards->count, allocate(boards->count, sizeof *copy.items)};
    memcpy(copy.items, boards->items, copy.count * sizeof *copy.items);
    return copy;
}

void shared_boards_finish(struct shared_boards *boards)
{
    free(boards->items);
    *boards = (struct shared_boards){0};
}
