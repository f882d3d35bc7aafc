// The part of today's table around a player's place, for the result: a busy stand never gets to the
// tables of attract mode.
#pragma once

#include "cabinet/screens/outcome.h"

struct cabinet;

struct place_table {
    int count; // zero if the player has no score
    int own;   // the player's row
    struct place_row {
        int64_t place; // zero if it is not known
        int64_t points;
        char name[SCORE_NAME_SIZE];
        int player; // in the play that has just ended, or -1
        bool continued;
    } rows[TABLE_ROWS + 1];
};

// Call it at each tick. A place below the tenth comes from the store a moment later, and is not
// known in a table that linked cabinets share.
struct place_table place_table_around(const struct cabinet *cabinet, const struct session *session,
                                      int player);

// Returns the height that shows as many rows as fit into `most`.
float place_table_height(float most);

// The player's row slides in as `arrived` goes from 0 to 1.
void place_table_draw(const struct place_table *table, const struct stage *stage, struct rect area,
                      float arrived);
