#include "store/model/scores.h"

#include <stdlib.h>
#include <string.h>

#include "base/text.h"

// Besides the newest day's table, a few earlier ones are kept for a clock that jumps and returns.
enum { DAYS_KEPT = 3 };

struct table_key table_key_of(const char *game, const char *rules)
{
    struct table_key key = {0};
    TEXT_COPY(key.game, game);
    TEXT_COPY(key.rules, rules);
    return key;
}

static int compare_keys(const struct table_key *a, const struct table_key *b)
{
    const int games = strcmp(a->game, b->game);
    return games ? games : strcmp(a->rules, b->rules);
}

bool table_key_equal(const struct table_key *a, const struct table_key *b)
{
    return compare_keys(a, b) == 0;
}

static bool beats(const struct score *a, const struct score *b)
{
    if (a->points != b->points)
        return a->points > b->points;
    return a->play != b->play ? a->play < b->play : a->player < b->player;
}

static bool is_in(const struct score *score, const struct table_key *key, int64_t day)
{
    return (day == ALL_TIME || score->day == day) && table_key_equal(&score->key, key);
}

struct table scores_table(const struct scores *scores, const struct table_key *key, int64_t day)
{
    struct table table = {0};
    for (int i = 0; i < scores->count; i++) {
        const struct score *score = &scores->items[i];
        if (!is_in(score, key, day))
            continue;
        int place = table.count;
        for (; place > 0 && beats(score, &table.rows[place - 1]); place--)
            if (place < TABLE_ROWS)
                table.rows[place] = table.rows[place - 1];
        if (place < TABLE_ROWS)
            table.rows[place] = *score;
        table.count = MIN(table.count + 1, TABLE_ROWS);
    }
    return table;
}

bool scores_next_key(const struct scores *scores, struct table_key *key)
{
    const struct table_key *next = NULL;
    for (int i = 0; i < scores->count; i++) {
        const struct table_key *other = &scores->items[i].key;
        if (compare_keys(other, key) > 0 && (!next || compare_keys(other, next) < 0))
            next = other;
    }
    if (next)
        *key = *next;
    return next != NULL;
}

static int count_better(const struct scores *scores, const struct score *score, int64_t day)
{
    int better = 0;
    for (int i = 0; i < scores->count; i++)
        better += beats(&scores->items[i], score) && is_in(&scores->items[i], &score->key, day);
    return better;
}

static bool is_in_a_table(const struct scores *scores, const struct score *score)
{
    return count_better(scores, score, score->day) < TABLE_ROWS;
}

static void remove_at(struct scores *scores, int index)
{
    scores->items[index] = scores->items[--scores->count];
}

static bool is_among(const int64_t *days, int count, int64_t day)
{
    for (int i = 0; i < count; i++)
        if (days[i] == day)
            return true;
    return false;
}

// Days are recent by the order of their plays, since the calendar may have gone backwards.
static void close_old_days(struct scores *scores, const struct table_key *key)
{
    int64_t days[DAYS_KEPT + 1] = {ALL_TIME};
    int count = 1;
    while (count < COUNT_OF(days)) {
        const struct score *newest = NULL;
        for (const struct score *s = scores->items; s < scores->items + scores->count; s++)
            if ((!newest || s->play > newest->play) && !is_among(days, count, s->day) &&
                table_key_equal(&s->key, key))
                newest = s;
        if (!newest)
            return;
        days[count++] = newest->day;
    }
    for (struct score *s = scores->items; s < scores->items + scores->count; s++)
        if (!is_among(days, count, s->day) && table_key_equal(&s->key, key))
            s->day = ALL_TIME;
}

static int by_table_and_place(const void *a, const void *b)
{
    const struct score *first = *(const struct score *const *)a;
    const struct score *second = *(const struct score *const *)b;
    const int keys = compare_keys(&first->key, &second->key);
    return keys ? keys : beats(second, first) - beats(first, second);
}

// Returns the score that would be missed least: the one furthest down its all-time table.
static int least_missed(const struct scores *scores, bool with_replay)
{
    const struct score *sorted[SCORES_MAX];
    for (int i = 0; i < scores->count; i++)
        sorted[i] = &scores->items[i];
    qsort(sorted, scores->count, sizeof(struct score *), by_table_and_place);

    int found = -1;
    for (int i = 0, place = 0, lowest = -1; i < scores->count; i++) {
        place = i > 0 && table_key_equal(&sorted[i]->key, &sorted[i - 1]->key) ? place + 1 : 0;
        if (place > lowest && (!with_replay || sorted[i]->replay_size > 0)) {
            lowest = place;
            found = (int)(sorted[i] - scores->items);
        }
    }
    assert(found >= 0);
    return found;
}

static void make_room_for_replay(struct scores *scores, int64_t size)
{
    for (int i = 0; i < scores->count; i++)
        size += scores->items[i].replay_size;
    while (size > ALL_REPLAYS_BYTES_MAX) {
        struct score *score = &scores->items[least_missed(scores, true)];
        size -= score->replay_size;
        score->replay = score->replay_size = 0;
    }
}

bool scores_add(struct scores *scores, const struct score *score)
{
    if (!is_in_a_table(scores, score))
        return false;
    if (scores->count == SCORES_MAX)
        remove_at(scores, least_missed(scores, false));
    make_room_for_replay(scores, score->replay_size);
    scores->items[scores->count++] = *score;

    close_old_days(scores, &score->key);
    for (int i = scores->count - 1; i >= 0; i--)
        if (table_key_equal(&scores->items[i].key, &score->key) &&
            !is_in_a_table(scores, &scores->items[i]))
            remove_at(scores, i);
    return true;
}

void scores_rename(struct scores *scores, int64_t play, int player, const char *name)
{
    for (struct score *s = scores->items; s < scores->items + scores->count; s++)
        if (s->play == play && s->player == player)
            TEXT_COPY(s->name, name);
}

void scores_delete(struct scores *scores, const struct score *score)
{
    for (int i = scores->count - 1; i >= 0; i--) {
        const struct score *other = &scores->items[i];
        if (other->play == score->play && other->player == score->player &&
            other->points == score->points && other->date == score->date)
            remove_at(scores, i);
    }
}

void scores_move_day(struct scores *scores, int64_t first_play, int64_t from, int64_t to)
{
    for (struct score *s = scores->items; s < scores->items + scores->count; s++)
        if (s->play >= first_play && s->day == from)
            s->day = to;
}

bool scores_use_replay(const struct scores *scores, int64_t replay)
{
    for (int i = 0; i < scores->count; i++)
        if (scores->items[i].replay == replay)
            return true;
    return false;
}
