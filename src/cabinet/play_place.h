// Where the play that has just ended stands in the tables that linked cabinets share. It is known
// at once, without waiting for the hub.
#pragma once

#include "cabinet/shared_scores.h"

// Returns the shared table with that play's scores in it.
struct shared_table play_place_table(const struct cabinet *cabinet, const struct session *session,
                                     enum table_span span);

struct rank play_place_rank(const struct cabinet *cabinet, const struct session *session,
                            int player);

// Returns a bit for each row of a table that is from this cabinet's last play.
unsigned play_place_rows(const struct cabinet *cabinet, const struct shared_table *table);
