#include "cabinet/score_news.h"

#include "base/text.h"
#include "base/time.h"

// Long enough for a player to enter a name, and then walk over to look.
enum { FRESH_TICKS = 90 * TICKS_PER_SECOND };

static bool is_fresh(const struct score_news *news, const struct shared_score *score, int64_t tick)
{
    for (int i = 0; i < FRESH_SCORES_MAX; i++)
        if (tick < news->fresh[i].until_tick && shared_score_same(&news->fresh[i].score, score))
            return true;
    return false;
}

unsigned score_news_fresh_rows(const struct score_news *news, const struct shared_table *table,
                               int64_t tick)
{
    unsigned rows = 0;
    for (int i = 0; i < table->count; i++)
        rows |= (unsigned)is_fresh(news, &table->rows[i], tick) << i;
    return rows;
}

// Returns a score's place, from 1, or zero.
static int place_in(const struct shared_table *table, const struct shared_score *score)
{
    for (int i = 0; i < table->count; i++)
        if (shared_score_same(&table->rows[i], score))
            return i + 1;
    return 0;
}

// A score that only moves up into a table, as when another is removed, would not have been in it.
static bool has_entered(const struct shared_table *before, const struct shared_score *score)
{
    if (place_in(before, score))
        return false;
    struct shared_table with = *before;
    shared_table_insert(&with, score);
    return place_in(&with, score) > 0;
}

static bool was_just_named(const struct shared_table *before, const struct shared_score *score)
{
    const int place = place_in(before, score);
    return place && !text_equal(score->name, UNNAMED) &&
           !text_equal(score->name, before->rows[place - 1].name);
}

static void compare(struct score_news *news, const struct shared_board *board, enum table_span span,
                    int64_t tick)
{
    static const struct shared_board none;
    const struct shared_board *old = shared_boards_find(&news->boards, &board->key);
    const struct shared_table *before = &(old ? old : &none)->tables[span];
    const struct shared_table *table = &board->tables[span];
    for (int i = 0; i < table->count; i++) {
        const struct shared_score *score = &table->rows[i];
        const bool fresh = is_fresh(news, score, tick);
        if (!has_entered(before, score) && !(fresh && was_just_named(before, score)))
            continue;
        if (!fresh) {
            news->fresh[news->next_fresh] = (struct fresh_score){*score, tick + FRESH_TICKS};
            news->next_fresh = (news->next_fresh + 1) % FRESH_SCORES_MAX;
        }
        const enum headline_kind kind = i > 0                   ? HEADLINE_ENTRY
                                        : span == SPAN_ALL_TIME ? HEADLINE_RECORD
                                                                : HEADLINE_BEST_TODAY;
        if (kind > news->headline.kind || kind == HEADLINE_RECORD)
            news->headline = (struct headline){kind, board->key, span, *score};
    }
}

void score_news_update(struct score_news *news, struct shared_boards boards, int64_t tick,
                       bool quietly)
{
    for (int i = 0; i < boards.count && !quietly; i++)
        for (enum table_span span = 0; span < SPANS; span++)
            compare(news, &boards.items[i], span, tick);
    shared_boards_finish(&news->boards);
    news->boards = boards;
}

void score_news_finish(struct score_news *news)
{
    shared_boards_finish(&news->boards);
}
