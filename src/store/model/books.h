// The books: the cabinet's present state, as one value in memory whose size does not grow with use.
// It changes only by `books_apply`. The ledger and the store each hold a copy and apply the same
// entries, so they cannot disagree. What has happened in the past is in history.h.
#pragma once

#include "base/text.h"
#include "store/model/money.h"
#include "types/record.h"

enum { RECORDS_MAX = 512, FAULTS_KEPT = 16 };
enum { KV_MAX = 256, KV_KEY_SIZE = 96, KV_VALUE_SIZE = 8192 };
enum { CABINET_ID_SIZE = 17, CABINET_NAME_SIZE = 64 };

struct kv_pair {
    char key[KV_KEY_SIZE];
    char text[KV_VALUE_SIZE];
};

struct fault {
    char kind[24];
    struct text message;
    int64_t date; // of the last time; zero if the clock was unset
    int64_t times;
};

enum { PULSE_TIME_UNKNOWN = -1 };

struct books {
    char id[CABINET_ID_SIZE];     // random hex digits, given when the store first opens
    char name[CABINET_NAME_SIZE]; // the setting cabinet.name, as the cabinet last ran with it
    int64_t day_starts;           // likewise, in minutes after midnight
    int64_t date;                 // of the last entry
    int64_t today;                // the last day on which the clock was set
    int64_t last_play;            // its number
    int64_t first_play_run;       // the number of the first play since the program started
    int64_t last_collection;      // its number
    int64_t period_began;         // the date from which the period's counters run
    int64_t collected;            // the date of the last collection
    int64_t restored;   // an `enum restored`, until the faults are reset or a collection made
    int64_t backup_age; // in seconds when it was restored; negative if unknown
    int64_t pulse_times[COIN_CHUTES]; // of the last pulse booked from each
    int64_t notch_time;               // likewise, of the ticket dispenser's last notch
    int fault_count, record_count, kv_count;
    struct money money;
    struct fault faults[FAULTS_KEPT]; // the newest first
    struct record records[RECORDS_MAX];
    struct kv_pair kv[KV_MAX];
};

enum restored { RESTORED_NEVER, RESTORED_FROM_BACKUP, RESTORED_EMPTY };

enum reset {
    RESET_TODAY,   // today's tables; their scores stay in the all-time ones
    RESET_SCORES,  // every table; the plays stay in the history
    RESET_RECORDS, // lap records, ghosts and stars
    RESET_CREDITS,
    RESET_AUDITS, // lifetime too
    RESET_FAULTS, // the list and the notice of a restore; their counters stay
};

struct ledger_entry;

// What an entry meant, given the books that it was applied to. The score tables and the history
// need this besides the entry itself.
struct entry_context {
    int64_t play, first_play_run;
    int64_t day, day_before;
    int64_t stake; // the credits that the play under way had taken
};

// The books are large, but only the part in use is ever touched. Release them with `free`.
struct books *books_create(void);
struct books *books_copy(const struct books *books);

// For books that may lack the latest coins and tickets.
void books_forget_pulse_times(struct books *books);

struct entry_context books_apply(struct books *books, const struct ledger_entry *entry);

// Returns the name that the operator chose, or else one made from the id: "cab-3f9a2c".
struct text books_cabinet_name(const struct books *books);

// Looks a key up in the key-value store, which holds menu settings and bindings. May return NULL.
const char *books_kv_get(const struct books *books, const char *key);
