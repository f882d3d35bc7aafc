// What passes between the ledger and the store. An entry is one numbered change to the books, such
// as a coin or a finished play. A receipt is the answer: how many entries are safe on the disk.
#pragma once

#include "store/disk/pin.h"
#include "store/model/books.h"
#include "store/model/calendar.h"
#include "store/model/disk_status.h"
#include "types/store_state.h"

enum entry_kind {
    ENTRY_OPEN,    // the program has started
    ENTRY_RESTORE, // these books replace damaged ones
    ENTRY_DAY,
    ENTRY_COINS,
    ENTRY_UNBOUND_PULSES,
    ENTRY_BONUS_LAPSE,
    ENTRY_SERVICE_CREDIT,
    ENTRY_START,
    ENTRY_END,
    ENTRY_ABANDON,
    ENTRY_NAME,
    ENTRY_DELETE,
    ENTRY_RESET,
    ENTRY_COLLECT,
    ENTRY_FAULT,
    ENTRY_KV_SET,
    ENTRY_PIN,   // for the store alone
    ENTRY_FETCH, // likewise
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
        bool jumped; // the day changed because the clock was set
        struct {
            struct prices prices;
            int chute, pulses;
            int64_t pulse_time;
        } coins;
        struct {
            char game[GAME_NAME_SIZE];
            int players;
            bool paid;
        } start;
        struct {
            struct table_key key;
            int players;
            int64_t points[MAX_PLAYERS], ticks;
            struct records records;
            struct blob replay;
            int64_t replay_hash;
        } end;
        struct score score; // to name, to delete, or whose replay to fetch
        enum reset reset;
        struct {
            const char *key, *text;
        } words;
    };
};

struct receipt {
    int64_t applied, saved; // entries up to these numbers are in memory, and on the disk
    struct disk disk;
    struct text repaired; // damage that was put right with nothing lost, to book as a fault
    char pin[PIN_SIZE];
    struct books *books; // to replace the ledger's, or NULL; the receiver frees them
    enum store_state state;
    int64_t replay_hash; // of a replay that was asked for, or zero
    uint8_t *replay;     // the receiver's to free; NULL if it is gone
    size_t replay_size;
};

// Returns the name by which a replay is kept. It is never zero.
int64_t entry_hash_replay(struct blob replay);

// Returns a copy with all that the entry points to, in one block for the caller to free.
struct ledger_entry *entry_copy(const struct ledger_entry *entry);

// Returns the size of that block.
size_t entry_size(const struct ledger_entry *entry);
