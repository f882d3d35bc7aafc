// Slows down guessing at the PIN. From the third wrong try, each earns a longer wait. The count and
// an unfinished wait are stored, so the wall switch shortens nothing. So that passers-by cannot
// keep the operator out, one try is forgotten every ten minutes, and a new PIN forgets them all.
#pragma once

#include "store/disk/pin.h"

// Where the ledger keeps the count.
#define WRONG_PINS_KEY "pin:wrong"

struct cabinet;

struct pin_guard {
    int64_t
        since_tick; // of the last try that was wrong or forgotten; at first, the program's start
    char pin[PIN_SIZE]; // as last seen, to notice a new one
};

void pin_guard_tick(struct cabinet *cabinet);

// Returns the seconds until the next try.
int pin_guard_wait(const struct cabinet *cabinet);

// Returns whether the digits are the PIN, and counts them if not.
bool pin_guard_try(struct cabinet *cabinet, const char *digits);
