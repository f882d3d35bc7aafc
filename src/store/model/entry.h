// What passes between the ledger and the store. An entry is one numbered change to the books, such
// as a coin or a finished play. A receipt is the answer: how many entries are safe on the disk.
#pragma once

#include "store/disk/pin.h"
#include "store/model/books.h"
#include "store/model/calendar.h"
#include "store/model/disk_status.h"
#include "store/model/history.h"
#include "store/model/tickets.h"
#include "types/store_state.h"

enum entry_kind {
    ENTRY_OPEN,    // the program has started
    ENTRY_RESTORE, // these books replace damaged ones
    ENTRY_DAY,
    ENTRY_CONFIGURE,
    ENTRY_COINS,
    ENTRY_UNBOUND_PULSES,
    ENTRY_BONUS_LAPSE,
    ENTRY_SERVICE_CREDIT,
    ENTRY_START,
    ENTRY_CONTINUE,
    ENTRY_END,
    ENTRY_ABANDON,
    ENTRY_DISPENSE,
    ENTRY_VOID_TICKETS,
    ENTRY_NAME,
    ENTRY_HIDE,
    ENTRY_UNHIDE,
    ENTRY_REKEY,
    ENTRY_RESET,
    ENTRY_COLLECT,
    ENTRY_FAULT,
    ENTRY_KV_SET,
    // The rest are requests to the store, and change neither the books nor the history.
    ENTRY_PIN,
    ENTRY_FETCH, // a replay
    ENTRY_QUERY,
};

struct blob {
    const uint8_t *bytes;
    size_t size;
};

// An entry never changes once it is queued, and lives until a receipt says that it was applied.
struct ledger_entry {
    int64_t number;
    enum entry_kind kind;
    struct calendar_moment when;
    union {
        enum restored restored;
        struct {
            int64_t day;
            bool jumped; // it changed because the clock was set
        } day;
        struct {
            char name[CABINET_NAME_SIZE];
            int day_starts;
        } configure;
        struct {
            struct prices prices;
            int chute, pulses;
            int64_t pulse_time;
        } coins;
        struct {
            char game[GAME_NAME_SIZE];
            int players, price;
        } start;
        int players_continuing;
        struct {
            struct table_key key;
            int players;
            int64_t points[MAX_PLAYERS], ticks;
            struct records records;
            struct blob replay;
            int64_t replay_hash;
            bool pays_tickets;
            int tickets[MAX_PLAYERS];
            int continues[MAX_PLAYERS];
        } end;
        struct {
            struct dispensed tickets;
            int64_t notch_time;
        } dispense;
        struct score score; // to name, hide or unhide, or whose replay to fetch
        struct {
            struct table_key from, to;
        } rekey;
        struct history_query query;
        enum reset reset;
        struct {
            const char *key, *text;
        } words;
    };
};

struct leaderboards;

struct play_codes {
    int64_t play;
    char codes[MAX_PLAYERS][CLAIM_CODE_SIZE];
};

// The receiver frees all that it points to.
struct receipt {
    int64_t applied, saved; // entries up to these numbers are in memory, and on the disk
    struct disk disk;
    struct text fault; // to book, such as damage that was repaired
    char pin[PIN_SIZE];
    struct books *books;               // to replace the ledger's, or NULL
    struct leaderboards *leaderboards; // likewise
    int64_t leaderboards_at;           // they hold the entries up to this number
    struct play_codes codes;           // of the last play that was saved
    struct history_page *pages;        // a list of answers to queries
    enum store_state state;
    int64_t replay_hash; // of a replay that was asked for, or zero
    uint8_t *replay;     // NULL if it is gone
    size_t replay_size;
};

static inline bool entry_is_request(const struct ledger_entry *entry)
{
    return entry->kind >= ENTRY_PIN;
}

static inline int64_t entry_coin_value(const struct ledger_entry *entry)
{
    return (int64_t)entry->coins.pulses * entry->coins.prices.chute_value[entry->coins.chute];
}

// Returns the name by which a replay is kept. It is never zero.
int64_t entry_hash_replay(struct blob replay);

// Returns a copy with all that the entry points to, in one block for the caller to free.
struct ledger_entry *entry_copy(const struct ledger_entry *entry);

// Returns the size of that block.
size_t entry_size(const struct ledger_entry *entry);
