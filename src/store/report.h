// The books and the history in print: as a table for people, or as CSV. Reports change no file, and
// may be made while the cabinet runs.
#pragma once

#include <stdio.h>

#include "base/error.h"
#include "store/model/books.h"
#include "store/model/scores.h"

struct report {
    const char *folder;
    const char *cabinet; // its name, for the plays
    const char *game;    // NULL for all
    int64_t day;         // of the score tables, or ALL_TIME
    bool csv;
};

// Returns the books for the caller to free, or NULL. A folder that was never used has empty ones.
struct books *report_read(const char *folder, struct error *error);

void report_audit(FILE *out, const struct books *books, bool csv);
bool report_scores(FILE *out, const struct report *report, struct error *error);
bool report_plays(FILE *out, const struct report *report, struct error *error);
bool report_collections(FILE *out, const struct report *report, struct error *error);
