// How a play came out, as the result and initials screens pass it between them.
#pragma once

#include "cabinet/cabinet.h"
#include "cabinet/payout.h"
#include "cabinet/roster.h"

struct standing {
    struct rank rank;
    struct payout payout;
    bool wants_name;
    char name[NAME_LETTERS_MAX + 1]; // empty until it is entered
    char code[CLAIM_CODE_SIZE];      // empty with no score, or one that could not be saved
};

struct outcome {
    struct standing players[MAX_PLAYERS];
    int best_before;
    int pad_quiet_ticks[MAX_PLAYERS], touch_quiet_ticks; // see `outcome_filter`
    bool counted; // the board has already counted up the scores
};

// Reads the ranks of the play that has just been entered in the ledger.
struct outcome outcome_of(const struct cabinet *cabinet, const struct session *session,
                          int best_before);

// Returns the input without the presses that are still meant for the game: those of each pad, and
// of the touchscreen, until it has once been left alone for a moment. Call it at every tick.
struct input_frame outcome_filter(struct outcome *outcome, const struct input_frame *input);

// Says whether `outcome_filter` lets through the presses of whoever has this seat.
bool outcome_has_paused(const struct outcome *outcome, const struct roster *roster, int seat);

// Returns the score of a new best that has made the table, or zero.
int outcome_new_best(const struct outcome *outcome, const struct session *session);

// Returns the first player who is still to enter a name, or -1.
int outcome_next_to_name(const struct outcome *outcome);

// Returns the winner, or the first of those who share the win.
int outcome_winner(const struct session *session);

// Returns the words for a place in a table, or nothing for none.
struct text outcome_rank_words(const struct cabinet *cabinet, struct rank rank);
