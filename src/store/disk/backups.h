// Copies of the books, and recovery from them. A copy is written from memory, never from the
// database, so damage cannot spread to it. What the operator has set is also copied by itself at
// each change, so that a restore cannot turn a paid cabinet back into a free one.
#pragma once

#include "base/time.h"
#include "store/model/entry.h"

// A zeroed one has nothing to do.
struct backups {
    bool after_play, at_once, renew_newest, settings; // what is wanted
    bool resumed;
    bool newest_is_of_last_play;
    nanos next_hour, next_try;
};

// Notes what an applied entry calls for.
void backups_note(struct backups *backups, const struct ledger_entry *entry);

// Writes what is due. A failure is logged, and tried again later.
void backups_work(struct backups *backups, const char *folder, const struct books *books,
                  nanos now);

// Whether the folder shows that it once had a database.
bool backups_exist(const char *folder);

// Returns books to replace lost ones, with the loss booked: the newest good backup, or else
// empty ones.
struct books *backups_restore(const char *folder, int64_t calendar);

// Returns books that hold only what the operator has set, for while the real ones cannot be read.
struct books *backups_fallback(const char *folder);

// Moves the database and its log, if there are any, to "damaged-1.db".
bool backups_set_aside(const char *folder, struct disk *disk);
