// What the cabinet enters in the books and reads from them.
#include <string.h>

#include "store/ledger_state.h"

void ledger_coin(struct ledger *ledger, const struct prices *prices, int chute, int pulses,
                 int64_t stamp)
{
    if (pulses > 0)
        ledger_post(ledger,
                    (struct entry){.kind = ENTRY_COINS, .coins = {*prices, chute, pulses, stamp}});
}

void ledger_unbound_pulses(struct ledger *ledger, int pulses)
{
    ledger_post(ledger, (struct entry){.kind = ENTRY_UNBOUND_PULSES, .coins = {.pulses = pulses}});
}

void ledger_reprice(struct ledger *ledger, const struct prices *prices)
{
    ledger_post(ledger, (struct entry){.kind = ENTRY_COINS, .coins = {*prices, .pulses = 0}});
}

void ledger_lapse_bonus(struct ledger *ledger)
{
    ledger_post(ledger, (struct entry){.kind = ENTRY_BONUS_LAPSE});
}

void ledger_service_credit(struct ledger *ledger, const struct prices *prices)
{
    ledger_post(ledger, (struct entry){.kind = ENTRY_SERVICE_CREDIT, .coins = {*prices}});
}

bool ledger_start_play(struct ledger *ledger, const char *game, int players, bool paid)
{
    assert(players >= 1 && players <= MAX_PLAYERS);
    if (paid && ledger->books->money.credits < players)
        return false;
    struct entry entry = {.kind = ENTRY_START, .start = {.players = players, .paid = paid}};
    TEXT_COPY(entry.start.game, game);
    ledger_post(ledger, entry);
    return true;
}

void ledger_end_play(struct ledger *ledger, const struct play_result *result)
{
    struct entry entry = {
        .kind = ENTRY_END,
        .end = {result->key, result->players, .ticks = result->ticks, .records = result->records},
    };
    memcpy(entry.end.points, result->points, sizeof result->points);
    if (result->replay.size > 0 && result->replay.size <= REPLAY_BYTES_MAX) {
        entry.end.replay = result->replay;
        entry.end.replay_hash = entry_hash_replay(result->replay);
    }
    ledger_post(ledger, entry);
}

void ledger_abandon_play(struct ledger *ledger)
{
    ledger_post(ledger, (struct entry){.kind = ENTRY_ABANDON});
}

struct table ledger_table(const struct ledger *ledger, const struct table_key *key, enum span span)
{
    const struct books *books = ledger->books;
    return scores_table(&books->scores, key, span == SPAN_TODAY ? books->today : ALL_TIME);
}

static int place(const struct ledger *ledger, const struct table_key *key, enum span span,
                 int player)
{
    const struct table table = ledger_table(ledger, key, span);
    for (int i = 0; i < table.count; i++)
        if (table.rows[i].play == ledger->books->last_play && table.rows[i].player == player)
            return i + 1;
    return 0;
}

struct rank ledger_rank(const struct ledger *ledger, const struct table_key *key, int player)
{
    return (struct rank){place(ledger, key, SPAN_ALL_TIME, player),
                         place(ledger, key, SPAN_TODAY, player)};
}

void ledger_name_score(struct ledger *ledger, int player, const char *name)
{
    struct entry entry = {.kind = ENTRY_NAME, .score = {.player = player}};
    TEXT_COPY(entry.score.name, name);
    ledger_post(ledger, entry);
}

struct records ledger_records(const struct ledger *ledger)
{
    return (struct records){ledger->books->records, ledger->books->record_count};
}

void ledger_delete_score(struct ledger *ledger, const struct score *score)
{
    ledger_post(ledger, (struct entry){.kind = ENTRY_DELETE, .score = *score});
}

void ledger_reset(struct ledger *ledger, enum reset what)
{
    ledger_post(ledger, (struct entry){.kind = ENTRY_RESET, .reset = what});
}

void ledger_collect(struct ledger *ledger)
{
    ledger_post(ledger, (struct entry){.kind = ENTRY_COLLECT});
}

void ledger_fault(struct ledger *ledger, const char *kind, const char *message)
{
    ledger_post(ledger, (struct entry){.kind = ENTRY_FAULT, .words = {kind, message}});
}

bool ledger_keep(struct ledger *ledger, const char *key, const char *text)
{
    const char *old = ledger_kept(ledger, key);
    const bool same = old && text ? text_equal(old, text) : old == text;
    // Before the real books have come, nobody knows whether there is something to forget.
    if (same && (text || ledger->edition > 0))
        return true;
    if (text && (strlen(key) >= KEPT_KEY_SIZE || strlen(text) >= KEPT_TEXT_SIZE ||
                 (!old && ledger->books->kept_count == KEPT_MAX)))
        return false;
    ledger_post(ledger, (struct entry){.kind = ENTRY_KEEP, .words = {key, text}});
    return true;
}

const char *ledger_kept(const struct ledger *ledger, const char *key)
{
    return books_kept(ledger->books, key);
}

const char *ledger_pin(const struct ledger *ledger)
{
    return ledger->pin;
}

void ledger_set_pin(struct ledger *ledger, const char *pin)
{
    ledger_post(ledger, (struct entry){.kind = ENTRY_PIN, .words = {.text = pin}});
}

const struct books *ledger_books(const struct ledger *ledger)
{
    return ledger->books;
}
