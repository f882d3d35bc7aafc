// Pays the tickets that the books owe: asks the dispenser for them, books those that come out, and
// reports what keeps them from coming. It carries on whatever the screen shows.
#pragma once

#include "types/dispenser.h"

struct cabinet;

struct dispensing {
    int64_t fed, stray; // the dispenser's counts, as far as they are booked
    int64_t entry;      // the ledger's number for the last booking
    int64_t start_tick; // nothing is paid before it
    int64_t paid_tick;  // of the last ticket
    int paid;           // in the payout under way
    int trouble_ticks;  // for how long it has been unable to pay
    int test_tickets;   // still to come
    bool seeking_notch; // the motor runs with no notch input, for the menu to find one
    bool may_recall;
};

// Call it before the scene ticks.
void dispensing_tick(struct cabinet *cabinet);

// Keeps the tickets of a play that has just ended back until its score has been counted up.
void dispensing_await_result(struct cabinet *cabinet);

// Starts a dispenser that has stalled once more.
void dispensing_retry(struct cabinet *cabinet);

int64_t dispensing_owed(const struct cabinet *cabinet);

// Says whether tickets are owed that cannot be paid until someone sees to the machine.
bool dispensing_needs_attendant(const struct cabinet *cabinet);
