// A cup: a few rounds, each the short form of a game, with points for the places in each. With
// fewer seats than entrants, a round is played in heats on the same course. Entrant N always has
// character N, and the same seat. This is the bookkeeping; the folder's other files are its
// screens.
#pragma once

#include "cabinet/placing.h"
#include "cabinet/roster.h"

enum { CUP_FEW_ROUNDS = 3, CUP_MANY_ROUNDS = 5, CUP_FEWEST_ENTRANTS = 2 };

struct cup {
    struct roster roster; // all the seats, while the cabinet's holds those of one heat
    int entrants, rounds;
    struct cup_name {
        bool asked;
        char letters[NAME_LETTERS_MAX + 1]; // empty to go by the character's name
    } names[MAX_PLAYERS];

    struct cup_round {
        const struct game *game;
        int level;
        uint64_t seed;
        int scores[MAX_PLAYERS], tiebreaks[MAX_PLAYERS];
    } schedule[CUP_MANY_ROUNDS];
    int round;    // that is being played; `rounds` once the cup is over
    int first;    // the first entrant of the heat that is being played, or is next
    bool in_heat; // the play screen is, or is about to be, the cup's
};

// Returns how many could enter a cup on this cabinet, or zero if it offers none.
int cup_capacity(const struct cabinet *cabinet);

// Draws up the rounds, among the games that seat all the entrants.
void cup_start(struct cup *cup, struct cabinet *cabinet);

// Returns the index of the seat at which an entrant plays.
int cup_seat_of(const struct cup *cup, int entrant);

int cup_heat_size(const struct cup *cup);

// Seats the next heat in the cabinet's roster, for the play screen.
void cup_begin_heat(struct cup *cup, struct cabinet *cabinet);

// Turns the setup of an ordinary play into that of the heat.
void cup_adapt_setup(const struct cup *cup, struct game_setup *setup);

// Returns the best score of this round's earlier heats.
int cup_score_to_beat(const struct cup *cup);

// Takes the heat's scores, and moves on to the next heat or round.
void cup_end_heat(struct cup *cup, const struct game_status *status);

struct placing cup_round_placing(const struct cup *cup, int round);

// Returns an entrant's points for a round that has been played, and for all that have.
int cup_round_points(const struct cup *cup, int round, int entrant);
int cup_points(const struct cup *cup, int entrant);

// Equal points go by rounds won, and then by the place in the latest round.
struct placing cup_standings(const struct cup *cup);

const char *cup_name(const struct cup *cup, const struct theme *theme, int entrant);

// Returns "ROUND 2 OF 3", or the words for the final.
struct text cup_round_title(const struct cup *cup, const struct theme *theme, int round);
