// The tables that a leaderboard shows, on a screen or on the hub's page. A game or level may have
// several, from rules and maps that have changed. Those in play today are shown, or else the one
// that was played last. Today's is left out while it says nothing that the all-time one does not.
#pragma once

#include "link/shared_tables.h"

struct featured_table {
    const struct shared_board *board;
    enum table_span span;
    bool has_twin; // another that is shown has its game and level, so its rules should be named
};

struct featured_tables {
    int count;
    struct featured_table items[SHARED_BOARDS_MAX * SPANS]; // in the order of their keys
};

// What it gives points into `boards`.
void featured_tables_choose(const struct shared_boards *boards, struct featured_tables *featured);
