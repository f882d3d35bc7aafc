#include "store/ledger/ledger.h"

#include <stdlib.h>
#include <string.h>

#include "store/ledger/history_cache.h"
#include "store/ledger/outbox.h"

#define SLOW_AFTER SECOND // of waiting for a write
#define LATE_AFTER (5 * SECOND)
#define OVERDUE_AFTER (20 * SECOND)

// A longer gap between ticks is the frame thread's doing, and is not held against the disk.
#define LONGEST_TICK (100 * MILLISECOND)

// A clock that was out by less than this had the right day for nearly all that was played.
enum { CLOCK_JUMP_SECONDS = 3 * 3600 };

static const char stall_message[] = "The disk took over a second to answer";

struct ledger {
    struct books *books;
    struct leaderboards *leaderboards;
    struct history_cache history;
    struct play_codes codes;
    struct outbox outbox;
    enum store_state state;
    struct disk disk;
    bool stall_booked;        // once a run, since booking it is one more slow write
    unsigned troubles_booked; // bits numbered by condition, since the disk was last well
    char pin[PIN_SIZE];

    bool started;
    nanos now, time_ticking;
    int64_t calendar, day;
    int day_starts;
    struct calendar_moment moment;

    int64_t replay_hash; // of the replay last asked for
    uint8_t *replay;
    size_t replay_size;
};

struct ledger *ledger_create(void)
{
    struct ledger *ledger = allocate(1, sizeof *ledger);
    ledger->books = books_create();
    books_forget_pulse_times(ledger->books);
    ledger->leaderboards = leaderboards_create();
    ledger->moment = calendar_moment(0);
    ledger->day_starts = DAY_STARTS_DEFAULT;
    return ledger;
}

void ledger_destroy(struct ledger *ledger)
{
    if (!ledger)
        return;
    outbox_finish(&ledger->outbox);
    history_cache_finish(&ledger->history);
    leaderboards_destroy(ledger->leaderboards);
    free(ledger->books);
    free(ledger->replay);
    free(ledger);
}

// Dates an entry, applies it to the books, and queues it for the store.
static void post(struct ledger *ledger, struct ledger_entry entry)
{
    entry.when = ledger->moment;
    outbox_post(&ledger->outbox, &entry, ledger->time_ticking, ledger->books, ledger->leaderboards);
    if (!entry_is_request(&entry))
        history_cache_invalidate(&ledger->history);
}

static void follow_day(struct ledger *ledger, bool jumped)
{
    const int64_t day = calendar_day(ledger->calendar, ledger->day_starts);
    if (day != ledger->day)
        post(ledger,
             (struct ledger_entry){.kind = ENTRY_DAY,
                                   .day = {day, ledger->started && (jumped || !ledger->day)}});
    ledger->day = day;
}

// `answer` is what the store last said of itself, or STORE_LOADING if it has said nothing new.
static enum store_state next_state(const struct ledger *ledger, enum store_state answer)
{
    const nanos waited = outbox_wait(&ledger->outbox, ledger->time_ticking);
    const enum store_state by_time = waited >= OVERDUE_AFTER ? STORE_OVERDUE
                                     : waited > LATE_AFTER   ? STORE_LATE
                                                             : STORE_LOADING;
    return MAX(ledger->state, MAX(answer, by_time));
}

void ledger_set_clock(struct ledger *ledger, nanos now, int64_t calendar)
{
    const int64_t drift = calendar - ledger->calendar - (now - ledger->now) / SECOND;
    const bool new_second = calendar != ledger->calendar;
    if (new_second)
        ledger->moment = calendar_moment(calendar);
    ledger->time_ticking += MIN(now - ledger->now, LONGEST_TICK);
    ledger->now = now;
    ledger->calendar = calendar;

    if (!ledger->started)
        post(ledger, (struct ledger_entry){.kind = ENTRY_OPEN});
    if (new_second)
        follow_day(ledger, llabs(drift) > CLOCK_JUMP_SECONDS);
    ledger->started = true;
    ledger->state = next_state(ledger, STORE_LOADING);
}

void ledger_configure(struct ledger *ledger, const char *name, int day_starts)
{
    struct ledger_entry entry = {.kind = ENTRY_CONFIGURE, .configure.day_starts = day_starts};
    TEXT_COPY(entry.configure.name, name);
    const struct books *books = ledger->books;
    if (!text_equal(books->name, entry.configure.name) || books->day_starts != day_starts)
        post(ledger, entry);
    ledger->day_starts = day_starts;
    follow_day(ledger, false);
}

static enum disk_condition condition(const struct ledger *ledger)
{
    const enum disk_condition reported = ledger->disk.condition;
    const nanos limit = reported == DISK_OPENING ? LATE_AFTER : SLOW_AFTER;
    if (!disk_in_trouble(reported) && outbox_wait(&ledger->outbox, ledger->time_ticking) > limit)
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

bool ledger_next_coin(struct ledger *ledger, struct saved_coin *coin)
{
    return outbox_next_coin(&ledger->outbox, coin);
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
        post(ledger, (struct ledger_entry){.kind = ENTRY_FETCH, .score = *score});
    }
    return (struct blob){ledger->replay, ledger->replay_size};
}

struct disk ledger_disk(const struct ledger *ledger)
{
    if (condition(ledger) == DISK_SLOW)
        return (struct disk){DISK_SLOW, text_format("%s", stall_message)};
    return ledger->disk;
}

enum store_state ledger_state(const struct ledger *ledger)
{
    return ledger->state;
}

bool ledger_is_settled(const struct ledger *ledger)
{
    return ledger->outbox.saved == ledger->outbox.posted || disk_in_trouble(condition(ledger));
}

bool ledger_has_saved(const struct ledger *ledger, int64_t entry)
{
    return ledger->outbox.saved >= entry;
}

int64_t ledger_saved(const struct ledger *ledger)
{
    return ledger->outbox.saved;
}

bool ledger_can_save(const struct ledger *ledger)
{
    return condition(ledger) == DISK_WELL;
}

void ledger_coin(struct ledger *ledger, const struct prices *prices, int chute, int pulses,
                 int64_t pulse_time)
{
    if (pulses > 0)
        post(ledger, (struct ledger_entry){.kind = ENTRY_COINS,
                                           .coins = {*prices, chute, pulses, pulse_time}});
}

void ledger_unbound_pulses(struct ledger *ledger, int pulses)
{
    post(ledger, (struct ledger_entry){.kind = ENTRY_UNBOUND_PULSES, .coins = {.pulses = pulses}});
}

void ledger_reprice(struct ledger *ledger, const struct prices *prices)
{
    post(ledger, (struct ledger_entry){.kind = ENTRY_COINS, .coins = {*prices, .pulses = 0}});
}

void ledger_lapse_bonus(struct ledger *ledger)
{
    post(ledger, (struct ledger_entry){.kind = ENTRY_BONUS_LAPSE});
}

void ledger_service_credit(struct ledger *ledger, const struct prices *prices)
{
    post(ledger, (struct ledger_entry){.kind = ENTRY_SERVICE_CREDIT, .coins = {*prices}});
}

bool ledger_start_play(struct ledger *ledger, const char *game, int players, int price)
{
    assert(players >= 1 && players <= MAX_PLAYERS);
    if (ledger->books->money.credits < (int64_t)players * price)
        return false;
    struct ledger_entry entry = {.kind = ENTRY_START,
                                 .start = {.players = players, .price = price}};
    TEXT_COPY(entry.start.game, game);
    post(ledger, entry);
    return true;
}

bool ledger_continue_play(struct ledger *ledger, int players)
{
    if (ledger->books->money.credits < players)
        return false;
    post(ledger, (struct ledger_entry){.kind = ENTRY_CONTINUE, .players_continuing = players});
    return true;
}

static bool makes_a_table(const struct ledger *ledger, const struct play_result *result)
{
    const struct leaderboard *board = leaderboards_find(ledger->leaderboards, &result->key);
    for (int player = 0; player < result->players; player++) {
        const struct score score = {.points = result->points[player],
                                    .continued = result->continues[player] > 0,
                                    .play = ledger->books->last_play + 1};
        for (int span = 0; span < SPANS && score.points > 0; span++)
            if (!board || board->tables[span].count < TABLE_ROWS ||
                score_beats(&score, &board->tables[span].rows[TABLE_ROWS - 1]))
                return true;
    }
    return false;
}

void ledger_end_play(struct ledger *ledger, const struct play_result *result)
{
    struct ledger_entry entry = {
        .kind = ENTRY_END,
        .end = {result->key, result->players, .ticks = result->ticks, .records = result->records,
                .pays_tickets = result->pays_tickets},
    };
    memcpy(entry.end.points, result->points, sizeof result->points);
    memcpy(entry.end.tickets, result->tickets, sizeof result->tickets);
    memcpy(entry.end.continues, result->continues, sizeof result->continues);
    if (result->replay.size > 0 && result->replay.size <= REPLAY_BYTES_MAX &&
        makes_a_table(ledger, result)) {
        entry.end.replay = result->replay;
        entry.end.replay_hash = entry_hash_replay(result->replay);
    }
    post(ledger, entry);
}

void ledger_abandon_play(struct ledger *ledger)
{
    post(ledger, (struct ledger_entry){.kind = ENTRY_ABANDON});
}

int64_t ledger_dispense(struct ledger *ledger, struct dispensed tickets, int64_t notch_time)
{
    post(ledger, (struct ledger_entry){.kind = ENTRY_DISPENSE, .dispense = {tickets, notch_time}});
    return ledger->outbox.posted;
}

void ledger_void_tickets(struct ledger *ledger)
{
    post(ledger, (struct ledger_entry){.kind = ENTRY_VOID_TICKETS});
}

struct table ledger_table(const struct ledger *ledger, const struct table_key *key,
                          enum table_span span)
{
    const struct leaderboard *board = leaderboards_find(ledger->leaderboards, key);
    return board ? board->tables[span] : (struct table){0};
}

const struct leaderboards *ledger_leaderboards(const struct ledger *ledger)
{
    return ledger->leaderboards;
}

static int place(const struct ledger *ledger, const struct table_key *key, enum table_span span,
                 int player)
{
    const struct table table = ledger_table(ledger, key, span);
    return table_place(&table, ledger->books->last_play, player);
}

struct rank ledger_rank(const struct ledger *ledger, const struct table_key *key, int player)
{
    return (struct rank){place(ledger, key, SPAN_ALL_TIME, player),
                         place(ledger, key, SPAN_TODAY, player)};
}

void ledger_name_score(struct ledger *ledger, int player, const char *name)
{
    struct ledger_entry entry = {.kind = ENTRY_NAME, .score = {.player = player}};
    TEXT_COPY(entry.score.name, name);
    post(ledger, entry);
}

const char *ledger_claim_code(const struct ledger *ledger, int player)
{
    return ledger->codes.play == ledger->books->last_play ? ledger->codes.codes[player] : "";
}

struct records ledger_records(const struct ledger *ledger)
{
    return (struct records){ledger->books->records, ledger->books->record_count};
}

void ledger_rekey(struct ledger *ledger, const struct table_key *from, const struct table_key *to)
{
    if (!table_key_equal(from, to))
        post(ledger, (struct ledger_entry){.kind = ENTRY_REKEY, .rekey = {*from, *to}});
}

const struct history_page *ledger_history(struct ledger *ledger, const struct history_query *query)
{
    bool ask;
    const struct history_page *page = history_cache_get(&ledger->history, query, &ask);
    if (ask)
        post(ledger, (struct ledger_entry){.kind = ENTRY_QUERY, .query = *query});
    return page;
}

void ledger_hide_score(struct ledger *ledger, const struct score *score)
{
    post(ledger, (struct ledger_entry){.kind = ENTRY_HIDE, .score = *score});
}

void ledger_unhide_score(struct ledger *ledger, const struct score *score)
{
    post(ledger, (struct ledger_entry){.kind = ENTRY_UNHIDE, .score = *score});
}

void ledger_reset(struct ledger *ledger, enum reset what)
{
    post(ledger, (struct ledger_entry){.kind = ENTRY_RESET, .reset = what});
}

int64_t ledger_collect(struct ledger *ledger)
{
    post(ledger, (struct ledger_entry){.kind = ENTRY_COLLECT});
    return ledger->books->last_collection;
}

void ledger_fault(struct ledger *ledger, const char *kind, const char *message)
{
    post(ledger, (struct ledger_entry){.kind = ENTRY_FAULT, .words = {kind, message}});
}

bool ledger_kv_set(struct ledger *ledger, const char *key, const char *text)
{
    const char *old = ledger_kv_get(ledger, key);
    const bool same = old && text ? text_equal(old, text) : old == text;
    // Before the real books have come, nobody knows whether there is something to forget.
    if (same && (text || ledger->state >= STORE_EMPTY))
        return true;
    if (text && (strlen(key) >= KV_KEY_SIZE || strlen(text) >= KV_VALUE_SIZE ||
                 (!old && ledger->books->kv_count == KV_MAX))) {
        ledger_fault(ledger, "database", text_format("There is no room to save \"%s\"", key).chars);
        return false;
    }
    post(ledger, (struct ledger_entry){.kind = ENTRY_KV_SET, .words = {key, text}});
    return true;
}

const char *ledger_kv_get(const struct ledger *ledger, const char *key)
{
    return books_kv_get(ledger->books, key);
}

const char *ledger_pin(const struct ledger *ledger)
{
    return ledger->pin;
}

void ledger_set_pin(struct ledger *ledger, const char *pin)
{
    post(ledger, (struct ledger_entry){.kind = ENTRY_PIN, .words = {.text = pin}});
}

const struct books *ledger_books(const struct ledger *ledger)
{
    return ledger->books;
}

const struct ledger_entry *ledger_next_entry(struct ledger *ledger)
{
    return outbox_next_entry(&ledger->outbox);
}

void ledger_receive(struct ledger *ledger, const struct receipt *receipt)
{
    const bool stalled = condition(ledger) == DISK_SLOW;
    if (receipt->books) {
        free(ledger->books);
        ledger->books = receipt->books;
        outbox_reapply(&ledger->outbox, ledger->books);
    }
    if (receipt->leaderboards) {
        leaderboards_destroy(ledger->leaderboards);
        ledger->leaderboards = receipt->leaderboards;
        outbox_update_leaderboards(&ledger->outbox, ledger->leaderboards, receipt->leaderboards_at);
    }
    history_cache_put(&ledger->history, receipt->pages);
    // A page that was read while the disk was in trouble lacks what has been saved since.
    if (disk_in_trouble(ledger->disk.condition) &&
        receipt->disk.condition != ledger->disk.condition)
        history_cache_invalidate(&ledger->history);
    ledger->codes = receipt->codes;
    ledger->state = next_state(ledger, receipt->state);
    outbox_acknowledge(&ledger->outbox, receipt->applied, receipt->saved);
    TEXT_COPY(ledger->pin, receipt->pin);

    if (receipt->replay && receipt->replay_hash == ledger->replay_hash && !ledger->replay)
        hold_replay(ledger, receipt->replay, receipt->replay_size);
    else
        free(receipt->replay);

    // Booking a fault is a write, which can bring on another fault, so each is booked only once.
    ledger->disk = receipt->disk;
    const unsigned trouble =
        disk_in_trouble(ledger->disk.condition) ? 1u << ledger->disk.condition : 0;
    if (trouble & ~ledger->troubles_booked)
        ledger_fault(ledger, "disk", ledger->disk.detail.chars);
    ledger->troubles_booked = trouble ? ledger->troubles_booked | trouble : 0;
    if (stalled && !ledger->stall_booked)
        ledger_fault(ledger, "disk", stall_message);
    ledger->stall_booked |= stalled;
    if (receipt->fault.chars[0])
        ledger_fault(ledger, "database", receipt->fault.chars);
}
