// Who came where. Equal scores go by their tiebreaks, and players who are equal in both share the
// place: after two winners comes the third.
#pragma once

#include "games/session.h"

struct placing {
    int count;
    int order[MAX_PLAYERS];  // the players, the best first
    int places[MAX_PLAYERS]; // by player, from 1
};

struct placing placing_make(int count, const int scores[], const int tiebreaks[]);

// As in the score tables, whoever has continued comes after those who have not.
struct placing placing_of(const struct session *session);

// Returns how many players are at that place or a better one.
int placing_count_within(const struct placing *placing, int place);
