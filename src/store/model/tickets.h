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

// The counters behind `struct payout_totals` begin with this, and are left out of the audits.
#define PAYOUT_COUNTERS "payout_"

// What the tickets are set against. Plays and takings count only while plays win tickets.
struct payout_totals {
    struct amount plays, won;
    struct amount takings;         // in minor units of one currency
    struct amount won_for_takings; // the tickets won while coins were booked in that currency
};

// Says whether the audits list tickets, which they do once any have been won or dispensed.
bool tickets_are_booked(const struct money *money);

int64_t tickets_owed(const struct money *money);

struct payout_totals tickets_payout_totals(const struct money *money, const char *currency);
void tickets_count_takings(struct money *money, const struct prices *prices, int64_t value);
void tickets_count_plays(struct money *money, int players);

void tickets_win(struct money *money, int64_t tickets);
void tickets_dispense(struct money *money, struct dispensed dispensed);

// Writes off all that are owed.
void tickets_void(struct money *money);

// Carries what was owed before `money_restart_counters` over into the new period or life.
void tickets_carry(struct money *money, int64_t owed, bool lifetime);

bool tickets_balance(const struct money *money);
