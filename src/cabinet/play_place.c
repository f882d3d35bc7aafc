#include "cabinet/play_place.h"

#include "cabinet/score_key.h"

unsigned play_place_rows(const struct cabinet *cabinet, const struct shared_table *table)
{
    const struct books *books = ledger_books(cabinet->parts.ledger);
    unsigned rows = 0;
    for (int i = 0; i < table->count; i++)
        if (table->rows[i].own && table->rows[i].play == books->last_play)
            rows |= 1u << i;
    return rows;
}

static int place_in(const struct cabinet *cabinet, const struct shared_table *table, int player)
{
    const unsigned rows = play_place_rows(cabinet, table);
    for (int i = 0; i < table->count; i++)
        if (rows >> i & 1 && table->rows[i].player == player)
            return i + 1;
    return 0;
}

struct shared_table play_place_table(const struct cabinet *cabinet, const struct session *session,
                                     enum table_span span)
{
    const struct books *books = ledger_books(cabinet->parts.ledger);
    const struct table_key key = score_key_for(cabinet, session->game, &session->setup);
    struct shared_table table = shared_scores_table(cabinet, &key, span);
    for (int player = 0; player < session->setup.players; player++) {
        // Only a score that was saved has a claim code, and only those are shared.
        if (!*ledger_claim_code(cabinet->parts.ledger, player) || place_in(cabinet, &table, player))
            continue;
        struct shared_score score = {.name = UNNAMED,
                                     .continued = session->continues[player] > 0,
                                     .own = true,
                                     .points = session->status.scores[player],
                                     .play = books->last_play,
                                     .player = player,
                                     .date = cabinet->status.calendar};
        TEXT_COPY(score.cabinet, books_cabinet_name(books).chars);
        TEXT_COPY(score.cabinet_id, books->id);
        if (score.points > 0)
            shared_table_insert(&table, &score);
    }
    return table;
}

struct rank play_place_rank(const struct cabinet *cabinet, const struct session *session,
                            int player)
{
    const struct shared_table ever = play_place_table(cabinet, session, SPAN_ALL_TIME);
    const struct shared_table today = play_place_table(cabinet, session, SPAN_TODAY);
    return (struct rank){place_in(cabinet, &ever, player), place_in(cabinet, &today, player)};
}
