#include "store/model/scores.h"

#include "base/text.h"

bool table_key_equal(const struct table_key *a, const struct table_key *b)
{
    return a->fingerprint == b->fingerprint && text_equal(a->game, b->game) &&
           text_equal(a->rules, b->rules) && text_equal(a->level, b->level);
}

bool score_beats(const struct score *a, const struct score *b)
{
    if (a->continued != b->continued)
        return b->continued;
    if (a->points != b->points)
        return a->points > b->points;
    return a->play != b->play ? a->play < b->play : a->player < b->player;
}

void table_insert(struct table *table, const struct score *score)
{
    int place = table->count;
    for (; place > 0 && score_beats(score, &table->rows[place - 1]); place--)
        if (place < TABLE_ROWS)
            table->rows[place] = table->rows[place - 1];
    if (place < TABLE_ROWS)
        table->rows[place] = *score;
    table->count = MIN(table->count + 1, TABLE_ROWS);
}

int table_place(const struct table *table, int64_t play, int64_t player)
{
    for (int i = 0; i < table->count; i++)
        if (table->rows[i].play == play && table->rows[i].player == player)
            return i + 1;
    return 0;
}
