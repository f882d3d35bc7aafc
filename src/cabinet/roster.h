// Who is playing. There is a seat for each pad, and someone who joins by touch takes the first free
// one. A game's players are the taken seats, in order.
#pragma once

#include "games/game.h"
#include "store/model/scores.h"

struct cabinet;

struct seat {
    bool taken;
    enum control_style style;
    char name[NAME_LETTERS_MAX + 1]; // as last entered, to offer again
};

struct roster {
    struct seat seats[MAX_PLAYERS];
    bool open;        // others may join
    int asking_ticks; // left for which a touch on "+ PLAYER" waits to be confirmed
};

int roster_count(const struct roster *roster);
int roster_count_touching(const struct roster *roster);

// Returns the index of a player's seat.
int roster_seat_of(const struct roster *roster, int player);

// Frees every seat, and then takes one.
void roster_keep_one(struct roster *roster, int seat, enum control_style style);

// Frees a seat, unless it is the only one taken. Returns whether it did.
bool roster_leave(struct cabinet *cabinet, int seat);

// Frees the last seats until the game has room for the rest.
void roster_fit(struct roster *roster, const struct game *game);

// Says whether one more could join by buttons or by touch, credits apart. `game` may be NULL.
bool roster_has_room(const struct cabinet *cabinet, const struct game *game, bool by_touch);

// Seats each newcomer who has pressed a button, and one more if `touched`, as far as there is room
// and credit. Returns whether anyone was.
bool roster_admit(struct cabinet *cabinet, const struct game *game, const struct input_frame *input,
                  bool touched);

// Returns how someone who presses a button plays on this cabinet.
enum control_style roster_pad_style(const struct cabinet *cabinet);

// Returns a style that this cabinet has, taking each in `turn`, for how-tos and demos.
enum control_style roster_shown_style(const struct cabinet *cabinet, int turn);

bool roster_cabinet_has_touch(const struct cabinet *cabinet);
bool roster_cabinet_has_buttons(const struct cabinet *cabinet);
