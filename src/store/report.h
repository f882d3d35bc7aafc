// The books in print: as a table for people, or as CSV.
#pragma once

#include <stdio.h>

#include "base/error.h"
#include "store/model/books.h"

// Reads a state folder without disturbing the cabinet. One that was never used has empty books.
struct books *report_read(const char *folder, struct error *error);

struct score_report {
    const char *folder; // where the replays are
    const char *game;   // NULL for all
    int64_t day;        // or ALL_TIME
    bool csv;
};

void report_scores(FILE *out, const struct books *books, const struct score_report *report);
void report_audit(FILE *out, const struct books *books, bool csv);
