// A ledger joined to a store with no thread between them, and a clock that the test moves.
#pragma once

#include "store/disk/folder.h"
#include "store/disk/store.h"
#include "store/ledger/ledger.h"
#include "tests/unit/store/fake_disk.h"
#include "tests/unit/support/test.h"

#define NOON INT64_C(1800014400) // 2027-01-15 12:00 UTC
enum { HOUR = 3600, DAY = 24 * HOUR };

extern const struct prices one_for_one;
extern const struct table_key flap_key;

struct store_fixture {
    struct text folder;
    struct ledger *ledger;
    struct store *store;
    nanos now;
    int64_t calendar;
};

// Makes the disk well and names a new folder, but starts nothing.
struct store_fixture fixture_prepare(void);

// Starts on a new folder and lets the store open.
struct store_fixture fixture_open(void);

// Starts the program; the store does nothing until `fixture_sync`.
void fixture_start(struct store_fixture *fixture);

// Ends the program, losing what was not synced.
void fixture_stop(struct store_fixture *fixture);

// Stops, starts and syncs.
void fixture_restart(struct store_fixture *fixture);

// Carries entries and receipts until none is left.
void fixture_sync(struct store_fixture *fixture);

void fixture_wait(struct store_fixture *fixture, int64_t seconds);
void fixture_coins(struct store_fixture *fixture, int count);

// Ends a play of Flap whose replay is the text "replay POINTS".
void fixture_end(struct store_fixture *fixture, int points);

// Plays a free game from start to end, and syncs.
void fixture_play(struct store_fixture *fixture, int points);

int fixture_credits(const struct store_fixture *fixture);
int fixture_announced(struct store_fixture *fixture); // how many pulses, since the last call
int64_t fixture_counter(const struct store_fixture *fixture, const char *name);
enum disk_condition fixture_condition(const struct store_fixture *fixture);

// Returns Flap's table as "AAA 30, --- 20".
struct text fixture_table(const struct store_fixture *fixture, enum table_span span);

struct path fixture_path(const struct store_fixture *fixture, const char *name);
int fixture_count_files(const struct store_fixture *fixture, const char *pattern);

// Returns, for the caller to free, all that the reports find in the folder but the faults.
char *fixture_everything(const struct store_fixture *fixture);
