// A new card of the image has a random PIN that nobody knows, so it offers the guided set-up
// without one. So that no passer-by can claim a cabinet in use, the offer ends for good with the
// first PIN that is set or entered, the first coin, or the tenth play.
#pragma once

#include "store/disk/pin.h"

// Where the ledger keeps that it has ended.
#define SET_UP_OFFER_KEY "set-up:over"

struct cabinet;

struct set_up_offer {
    bool made;          // since the program started
    char pin[PIN_SIZE]; // as the store first gave it, to notice a new one
};

// Returns true, once, when the offer should be shown.
bool set_up_offer_tick(struct cabinet *cabinet);

bool set_up_offer_stands(const struct cabinet *cabinet);
void set_up_offer_end(struct cabinet *cabinet);
