#include "store/ledger.h"

#include <stdlib.h>
#include <string.h>

#include "store/outbox.h"

#define PATIENCE SECOND // with a write, before the disk is called slow
#define OPENING_PATIENCE (5 * SECOND)

// A longer gap between ticks is the frame thread's doing, and is not held against the disk.
#define LONGEST_TICK (100 * MILLISECOND)

enum { CLOCK_JUMP_SECONDS = 120 };

static const char stall_message[] = "The disk took over a second to answer";

struct ledger {
    struct books *books;
    struct outbox outbox;
    int edition;
    bool blank;
    struct disk disk;
    bool stall_booked; // once a run, since booking it is one more slow write
    char pin[PIN_SIZE];

    bool started;
    nanos now, time_ticking;
    int64_t calendar;
    struct moment moment;

    int64_t replay_hash; // of the replay last asked for
    uint8_t *replay;
    size_t replay_size;
};

struct ledger *ledger_create(void)
{
    struct ledger *ledger = allocate(1, sizeof *ledger);
    ledger->books = books_create();
    books_forget_coin_stamps(ledger->books);
    ledger->blank = true;
    ledger->moment = calendar_moment(0);
    return ledger;
}

void ledger_destroy(struct ledger *ledger)
{
    if (!ledger)
        return;
    outbox_finish(&ledger->outbox);
    free(ledger->books);
    free(ledger->replay);
    free(ledger);
}

static void post(struct ledger *ledger, struct entry entry)
{
    entry.when = ledger->moment;
    outbox_post(&ledger->outbox, &entry, ledger->time_ticking, ledger->books);
}

void ledger_set_clock(struct ledger *ledger, nanos now, int64_t calendar)
{
    const int64_t drift = calendar - ledger->calendar - (now - ledger->now) / SECOND;
    const int64_t day_before = ledger->moment.day;
    if (calendar != ledger->calendar)
        ledger->moment = calendar_moment(calendar);
    ledger->time_ticking += MIN(now - ledger->now, LONGEST_TICK);
    ledger->now = now;
    ledger->calendar = calendar;

    if (!ledger->started)
        post(ledger, (struct entry){.kind = ENTRY_OPEN});
    if (ledger->moment.day != day_before)
        post(ledger, (struct entry){
                         .kind = ENTRY_DAY,
                         .jumped = day_before == 0 || llabs(drift) > CLOCK_JUMP_SECONDS,
                     });
    ledger->started = true;
}

void ledger_coin(struct ledger *ledger, const struct prices *prices, int chute, int pulses,
                 int64_t stamp)
{
    if (pulses > 0)
        post(ledger, (struct entry){.kind = ENTRY_COINS, .coins = {*prices, chute, pulses, stamp}});
}

void ledger_service_credit(struct ledger *ledger, const struct prices *prices)
{
    post(ledger, (struct entry){.kind = ENTRY_SERVICE_CREDIT, .coins = {*prices}});
}

static enum disk_condition condition(const struct ledger *ledger)
{
    const enum disk_condition reported = ledger->disk.condition;
    const nanos patience = reported == DISK_OPENING ? OPENING_PATIENCE : PATIENCE;
    if (!disk_in_trouble(reported) && outbox_wait(&ledger->outbox, ledger->time_ticking) > patience)
        return DISK_SLOW;
    return reported;
}

struct credits ledger_credits(const struct ledger *ledger)
{
    const struct money *money = &ledger->books->money;
    const int count = (int)money->credits, part = (int)money->part;
    if (condition(ledger) == DISK_IN_RAM)
        return (struct credits){count, count, part, .part_unsaved = part > 0};
    return outbox_credits(&ledger->outbox, money, disk_in_trouble(condition(ledger)));
}

bool ledger_next_coin(struct ledger *ledger, struct coin_news *news)
{
    return outbox_next_coin(&ledger->outbox, news);
}

bool ledger_start_play(struct ledger *ledger, const char *game, int players, bool paid)
{
    assert(players >= 1 && players <= MAX_PLAYERS);
    if (paid && ledger->books->money.credits < players)
        return false;
    struct entry entry = {.kind = ENTRY_START, .start = {.players = players, .paid = paid}};
    TEXT_COPY(entry.start.game, game);
    post(ledger, entry);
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
    post(ledger, entry);
}

void ledger_abandon_play(struct ledger *ledger)
{
    post(ledger, (struct entry){.kind = ENTRY_ABANDON});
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
    post(ledger, entry);
}

struct records ledger_records(const struct ledger *ledger)
{
    return (struct records){ledger->books->records, ledger->books->record_count};
}

static void hold_replay(struct ledger *ledger, uint8_t *bytes, size_t size)
{
    free(ledger->replay);
    ledger->replay = bytes;
    ledger->replay_size = size;
}

struct blob ledger_replay(struct ledger *ledger, const struct score *score)
{
    if (score->replay_size == 0)
        return (struct blob){0};
    if (score->replay != ledger->replay_hash) {
        ledger->replay_hash = score->replay;
        hold_replay(ledger, NULL, 0);
        post(ledger, (struct entry){.kind = ENTRY_FETCH, .score = *score});
    }
    return (struct blob){ledger->replay, ledger->replay_size};
}

void ledger_delete_score(struct ledger *ledger, const struct score *score)
{
    post(ledger, (struct entry){.kind = ENTRY_DELETE, .score = *score});
}

void ledger_reset(struct ledger *ledger, enum reset what)
{
    post(ledger, (struct entry){.kind = ENTRY_RESET, .reset = what});
}

void ledger_collect(struct ledger *ledger)
{
    post(ledger, (struct entry){.kind = ENTRY_COLLECT});
}

void ledger_fault(struct ledger *ledger, const char *kind, const char *message)
{
    post(ledger, (struct entry){.kind = ENTRY_FAULT, .words = {kind, message}});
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
    post(ledger, (struct entry){.kind = ENTRY_KEEP, .words = {key, text}});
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
    post(ledger, (struct entry){.kind = ENTRY_PIN, .words = {.text = pin}});
}

const struct books *ledger_books(const struct ledger *ledger)
{
    return ledger->books;
}

struct disk ledger_disk(const struct ledger *ledger)
{
    if (condition(ledger) == DISK_SLOW)
        return (struct disk){DISK_SLOW, text_format("%s", stall_message)};
    return ledger->disk;
}

bool ledger_is_open(const struct ledger *ledger)
{
    return condition(ledger) != DISK_OPENING;
}

bool ledger_is_blank(const struct ledger *ledger)
{
    return ledger->blank;
}

int ledger_edition(const struct ledger *ledger)
{
    return ledger->edition;
}

bool ledger_is_settled(const struct ledger *ledger)
{
    return ledger->outbox.saved == ledger->outbox.posted || disk_in_trouble(condition(ledger));
}

bool ledger_can_save(const struct ledger *ledger)
{
    return condition(ledger) == DISK_WELL;
}

const struct entry *ledger_next_entry(struct ledger *ledger)
{
    return outbox_next_entry(&ledger->outbox);
}

void ledger_receive(struct ledger *ledger, const struct receipt *receipt)
{
    const bool stalled = condition(ledger) == DISK_SLOW;
    if (receipt->books) {
        free(ledger->books);
        ledger->books = receipt->books;
        ledger->edition++;
        ledger->blank = receipt->blank;
        outbox_reapply(&ledger->outbox, ledger->books);
    }
    outbox_acknowledge(&ledger->outbox, receipt->applied, receipt->saved);
    TEXT_COPY(ledger->pin, receipt->pin);

    if (receipt->replay && receipt->replay_hash == ledger->replay_hash && !ledger->replay)
        hold_replay(ledger, receipt->replay, receipt->replay_size);
    else
        free(receipt->replay);

    const enum disk_condition before = ledger->disk.condition;
    ledger->disk = receipt->disk;
    if (disk_in_trouble(ledger->disk.condition) && ledger->disk.condition != before)
        ledger_fault(ledger, "disk", ledger->disk.detail.chars);
    if (stalled && !ledger->stall_booked)
        ledger_fault(ledger, "disk", stall_message);
    ledger->stall_booked |= stalled;
    if (receipt->mended.chars[0])
        ledger_fault(ledger, "database", receipt->mended.chars);
}
