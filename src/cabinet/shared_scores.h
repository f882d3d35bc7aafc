// The score tables as players are shown them: those that linked cabinets share, or else this
// cabinet's own. The shared ones hold this cabinet's scores a moment after they are saved, whether
// or not the hub can be reached, and can change at any tick.
#pragma once

#include "cabinet/scene.h"

// Whether the tables below are the shared ones.
bool shared_scores_are_linked(const struct cabinet *cabinet);

struct shared_table shared_scores_table(const struct cabinet *cabinet, const struct table_key *key,
                                        enum table_span span);

// Returns the top score of that table which needed no continue, or zero.
int shared_scores_best(const struct cabinet *cabinet, const struct table_key *key,
                       enum table_span span);

// Returns every table that has a score, for the caller to finish.
struct shared_boards shared_scores_all(const struct cabinet *cabinet);

// Returns a name from this cabinet's own store as it may be shown: UNNAMED if the hub hides it.
const char *shared_scores_name(const struct cabinet *cabinet, const char *name);
