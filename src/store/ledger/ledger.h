// The cabinet's side of the store. It is pure and never waits: each call changes the books in
// memory at once and queues an entry, which the app carries to the disk (app/store_thread.h).
// Receipts come back to say what is safe. It works before the disk is open: the books are then
// empty, and what was entered meanwhile is entered again on top of the real ones when they come.
#pragma once

#include "base/time.h"
#include "store/model/leaderboards.h"

struct ledger;

// What to show. While the disk is well, a coin is left out until it is saved.
struct credits {
    int count;   // all that can be spent
    int unsaved; // how many of those to mark, since a power cut would lose them
    int part;    // value towards the next, out of `prices.per_credit`
    bool part_unsaved;
};

// A coin or a service credit that has reached the disk.
struct saved_coin {
    int pulses;  // zero for a service credit
    int gained;  // credits, with any bonus
    int credits; // held after it
};

struct play_result {
    struct table_key key;
    int players;
    int64_t points[MAX_PLAYERS]; // more is better; zero makes no table
    int64_t ticks;
    struct records records;   // those that changed
    struct blob replay;       // copied; left out if over REPLAY_BYTES_MAX or in no table
    bool pays_tickets;        // it could have won some
    int tickets[MAX_PLAYERS]; // won, and from now on owed
    int continues[MAX_PLAYERS];
};

struct ledger *ledger_create(void);
void ledger_destroy(struct ledger *ledger);

// Tells it the time. Call it at each tick, before the rest. `now` must count time spent suspended.
void ledger_set_clock(struct ledger *ledger, nanos now, int64_t calendar);

// Tells it the settings cabinet.name, which may be empty, and cabinet.day_starts in minutes.
void ledger_configure(struct ledger *ledger, const char *name, int day_starts);

// Money

// Books a chute's pulses. The time of the last is saved with them,
// so that after a crash the next process can tell which pulses are still to be booked.
// It is zero for pulses that no device gave.
void ledger_coin(struct ledger *ledger, const struct prices *prices, int chute, int pulses,
                 int64_t pulse_time);

// Counts pulses from an input that is bound to no chute. They buy nothing.
void ledger_unbound_pulses(struct ledger *ledger, int pulses);

// Turns the part credit into whole ones, where a lower price has made it enough.
void ledger_reprice(struct ledger *ledger, const struct prices *prices);

// Forgets the credits that were counting towards a bonus.
void ledger_lapse_bonus(struct ledger *ledger);

void ledger_service_credit(struct ledger *ledger, const struct prices *prices);
struct credits ledger_credits(const struct ledger *ledger);

// Takes the oldest coin that may now be announced. Call it until it returns false.
bool ledger_next_coin(struct ledger *ledger, struct saved_coin *coin);

// Plays

// Starts a play, for `price` credits each. Returns false if there are too few.
bool ledger_start_play(struct ledger *ledger, const char *game, int players, int price);

// Takes a credit for each player who continues the play. Returns false if there are too few.
bool ledger_continue_play(struct ledger *ledger, int players);

// Enters the scores as "---" with their replay and records, and ends the right to a refund.
void ledger_end_play(struct ledger *ledger, const struct play_result *result);

// Ends a play that the player did not get to finish, and gives its credits back.
void ledger_abandon_play(struct ledger *ledger);

// These three are about a player of the play that ended last.
struct rank ledger_rank(const struct ledger *ledger, const struct table_key *key, int player);
void ledger_name_score(struct ledger *ledger, int player, const char *name);

// It is empty until the play is saved, since only then can the code be looked up.
const char *ledger_claim_code(const struct ledger *ledger, int player);

struct table ledger_table(const struct ledger *ledger, const struct table_key *key,
                          enum table_span span);
const struct leaderboards *ledger_leaderboards(const struct ledger *ledger);
struct records ledger_records(const struct ledger *ledger);

// Returns a score's replay if it is at hand, and otherwise sends for it and returns an empty blob.
// Ask again on a later tick. The bytes last until another score's replay is asked for.
struct blob ledger_replay(struct ledger *ledger, const struct score *score);

// Gives a table another key, and merges it with any that has that key.
void ledger_rekey(struct ledger *ledger, const struct table_key *from, const struct table_key *to);

// Tickets

// Books tickets that have come out, with the time of the last notch, as `ledger_coin` does. Returns
// the entry's number, for `ledger_has_saved`.
int64_t ledger_dispense(struct ledger *ledger, struct dispensed tickets, int64_t notch_time);

// Writes off all the tickets that are owed.
void ledger_void_tickets(struct ledger *ledger);

// Service

// Returns a page of the history if it is at hand, and otherwise sends for it and returns NULL. Ask
// at every tick: after a change the old page is returned until the new one has come. The page lasts
// until the next receipt, or until HISTORY_PAGES_CACHED others have been asked for.
const struct history_page *ledger_history(struct ledger *ledger, const struct history_query *query);

// Takes a score out of its tables, or puts it back. It stays in the history.
void ledger_hide_score(struct ledger *ledger, const struct score *score);
void ledger_unhide_score(struct ledger *ledger, const struct score *score);

void ledger_reset(struct ledger *ledger, enum reset what);

// Puts the period's counters in the history, starts a new period, and has a backup made. Returns
// the collection's number.
int64_t ledger_collect(struct ledger *ledger);

// Books one fault, counted as "faults_KIND". The disk's own are booked without being asked.
void ledger_fault(struct ledger *ledger, const char *kind, const char *message);

// Sets a key of the key-value store, or with NULL removes it. Setting the same again costs nothing.
// Returns false, and books a fault, if it is too long or there are too many.
bool ledger_kv_set(struct ledger *ledger, const char *key, const char *text);
const char *ledger_kv_get(const struct ledger *ledger, const char *key);

// The service PIN, which follows `flapcade pin`. It is empty until the store has opened.
const char *ledger_pin(const struct ledger *ledger);

// Sets it to 4 to 8 digits, or with NULL to a new random one.
void ledger_set_pin(struct ledger *ledger, const char *pin);

// For audits, faults, the date of the last collection and the notice of a restore.
const struct books *ledger_books(const struct ledger *ledger);

// The disk

struct disk ledger_disk(const struct ledger *ledger);

// The books are replaced at each step from STORE_EMPTY on: read the key-value store again then.
// A value set before STORE_FALLBACK will replace the real one.
enum store_state ledger_state(const struct ledger *ledger);

// Whether all is saved, or the disk is in trouble and not worth waiting for. Wait for this before
// showing a score's place or its new name.
bool ledger_is_settled(const struct ledger *ledger);

// Whether the entry of that number is on the disk.
bool ledger_has_saved(const struct ledger *ledger, int64_t entry);

// Returns a number that changes whenever more has been saved.
int64_t ledger_saved(const struct ledger *ledger);

// Whether the coin lockout may be open.
bool ledger_can_save(const struct ledger *ledger);

// For whoever carries entries to the store: the next one, or NULL, and the answer.
const struct ledger_entry *ledger_next_entry(struct ledger *ledger);
void ledger_receive(struct ledger *ledger, const struct receipt *receipt);
