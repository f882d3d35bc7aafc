// Tickets in the books. They are audit counters like those of money, and they balance in the same
// way: carried + won = paid + owed + voided. docs/tickets.md describes each counter.
#pragma once

#include "store/model/money.h"

// Tickets that have left the dispenser, by what they left it for.
struct dispensed {
    int for_debt; // any beyond what is owed are overpaid
    int for_test;
    int stray; // with the motor off, as when paper is fed by hand
};

// Says whether the audits list tickets, which they do from the first call below.
bool tickets_are_booked(const struct money *money);

int64_t tickets_owed(const struct money *money);

void tickets_win(struct money *money, int64_t tickets);
void tickets_dispense(struct money *money, struct dispensed dispensed);

// Writes off all that are owed.
void tickets_void(struct money *money);

// Carries what was owed before `money_restart_counters` over into the new period or life.
void tickets_carry(struct money *money, int64_t owed, bool lifetime);

bool tickets_balance(const struct money *money);
