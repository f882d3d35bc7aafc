// A score is one player's part in one play. A table is the ten best scores with the same key, for
// all time or for one day. A continued score ranks below all that were made without a continue.
// Ties go to the earlier play by its number, so no clock can reorder one.
#pragma once

#include "store/model/claim_code.h"
#include "store/model/money.h"

enum { TABLE_ROWS = 10, RULES_SIZE = 64, LEVEL_NAME_SIZE = 256 };
enum { NAME_LETTERS_MAX = 12, SCORE_NAME_SIZE = 4 * NAME_LETTERS_MAX + 1 };
enum { REPLAY_BYTES_MAX = 256 << 10, ALL_REPLAYS_BYTES_MAX = 32 << 20 };
enum { ALL_TIME = -1 };     // in place of a day
enum { NOT_RECORDED = -1 }; // release 0.1.0 kept neither a play's length nor its price

#define UNNAMED "---"

// All that must be equal for two scores to be compared.
struct table_key {
    char game[GAME_NAME_SIZE];
    char rules[RULES_SIZE];      // what the settings choose: "normal,lives=3"
    char level[LEVEL_NAME_SIZE]; // empty unless each level has its own table
    int64_t fingerprint;         // of the game's code and maps; zero in a table from release 0.1.0
};

struct score {
    struct table_key key;
    char name[SCORE_NAME_SIZE];
    int64_t points;
    bool continued;
    int64_t play, player; // plays are numbered from 1, players from 0
    int64_t date, day;
    int64_t replay;      // the hash of its replay
    int64_t replay_size; // zero if it has none

    // These are filled in only where the score was read from the history.
    int64_t revision; // counts, from 1, the fingerprints that this game, level and rules have had
    int64_t ticks, credits, tickets;
    bool hidden;
    char code[CLAIM_CODE_SIZE];
};

struct table {
    int count;
    struct score rows[TABLE_ROWS]; // the best first
};

// Places count from 1. Zero is outside the table.
struct rank {
    int all_time, today;
};

bool table_key_equal(const struct table_key *a, const struct table_key *b);

bool score_beats(const struct score *a, const struct score *b);

// Puts a score in its place, if that is in the table.
void table_insert(struct table *table, const struct score *score);

// Returns the place of a player's score, or zero.
int table_place(const struct table *table, int64_t play, int64_t player);
