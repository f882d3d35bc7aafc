#include "store/model/leaderboards.h"

#include <stdlib.h>

struct leaderboards *leaderboards_create(void)
{
    return allocate(1, sizeof(struct leaderboards));
}

void leaderboards_destroy(struct leaderboards *boards)
{
    if (boards)
        free(boards->items);
    free(boards);
}

struct leaderboard *leaderboards_find(const struct leaderboards *boards,
                                      const struct table_key *key)
{
    for (int i = 0; i < boards->count; i++)
        if (table_key_equal(&boards->items[i].key, key))
            return &boards->items[i];
    return NULL;
}

struct leaderboard *leaderboards_find_or_add(struct leaderboards *boards,
                                             const struct table_key *key)
{
    struct leaderboard *board = leaderboards_find(boards, key);
    if (board)
        return board;
    boards->items = allocate_one_more(boards->items, boards->count, sizeof *boards->items);
    boards->items[boards->count] = (struct leaderboard){.key = *key};
    return &boards->items[boards->count++];
}

static void add_play(struct leaderboards *boards, const struct ledger_entry *entry,
                     const struct entry_context *context)
{
    for (int player = 0; player < entry->end.players; player++) {
        const struct score score = {
            .key = entry->end.key,
            .name = UNNAMED,
            .points = entry->end.points[player],
            .continued = entry->end.continues[player] > 0,
            .play = context->play,
            .player = player,
            .date = entry->when.date,
            .day = context->day,
            .replay = entry->end.replay_hash,
            .replay_size = (int64_t)entry->end.replay.size,
        };
        for (int span = 0; span < SPANS && score.points > 0; span++)
            table_insert(&leaderboards_find_or_add(boards, &score.key)->tables[span], &score);
    }
}

static void rekey(struct leaderboards *boards, const struct table_key *from,
                  const struct table_key *to)
{
    struct leaderboard *found = leaderboards_find(boards, from);
    if (!found)
        return;
    struct leaderboard old = *found;
    *found = boards->items[--boards->count];
    struct leaderboard *board = leaderboards_find_or_add(boards, to);
    for (int span = 0; span < SPANS; span++) {
        for (int i = 0; i < old.tables[span].count; i++) {
            old.tables[span].rows[i].key = *to;
            table_insert(&board->tables[span], &old.tables[span].rows[i]);
        }
    }
}

// Applies an entry to one row, and returns whether the row stays in its table.
static bool apply_to_row(struct score *row, enum table_span span, const struct ledger_entry *entry,
                         const struct entry_context *context)
{
    switch (entry->kind) {
    case ENTRY_NAME:
        if (row->play == context->play && row->player == entry->score.player)
            TEXT_COPY(row->name, entry->score.name);
        return true;
    case ENTRY_HIDE:
        return row->play != entry->score.play || row->player != entry->score.player ||
               row->points != entry->score.points || row->date != entry->score.date;
    case ENTRY_DAY:
        // When the clock is put right, what was played today since the start is still today's.
        if (entry->day.jumped && row->play >= context->first_play_run &&
            row->day == context->day_before)
            row->day = context->day;
        return span == SPAN_ALL_TIME || row->day == context->day;
    case ENTRY_RESET:
        return entry->reset != RESET_TODAY || span == SPAN_ALL_TIME;
    default:
        return true;
    }
}

void leaderboards_apply(struct leaderboards *boards, const struct ledger_entry *entry,
                        const struct entry_context *context)
{
    if (entry->kind == ENTRY_END)
        add_play(boards, entry, context);
    else if (entry->kind == ENTRY_REKEY)
        rekey(boards, &entry->rekey.from, &entry->rekey.to);
    else if (entry->kind == ENTRY_RESET && entry->reset == RESET_SCORES)
        boards->count = 0;

    for (int i = 0; i < boards->count * SPANS; i++) {
        struct table *table = &boards->items[i / SPANS].tables[i % SPANS];
        int kept = 0;
        for (int row = 0; row < table->count; row++)
            if (apply_to_row(&table->rows[row], i % SPANS, entry, context) && kept++ != row)
                table->rows[kept - 1] = table->rows[row];
        table->count = kept;
    }
}

bool leaderboards_need_history(const struct ledger_entry *entry)
{
    return entry->kind == ENTRY_HIDE || entry->kind == ENTRY_UNHIDE || entry->kind == ENTRY_DAY;
}
