// Credits and audits. Every credit that enters or leaves the purse is booked under a counter, so
// that the books can be shown to balance. Each counter runs for the machine's life, and for the
// period since the last collection.
#pragma once

#include "types/currency.h"
#include "types/input_frame.h"

enum { COUNTERS_MAX = 256, GAME_NAME_SIZE = 24 };

// Cash goes into the cash box. A card reader's takings do not, and are booked apart.
enum payment { PAID_IN_CASH, PAID_CASHLESS };

struct prices {
    int per_credit;               // how much value buys a credit
    int chute_value[COIN_CHUTES]; // of one pulse
    int bonus_every;              // a free credit for this many bought before a play; 0 for none
    int max_credits;
    enum payment payments[COIN_CHUTES];
    char currency[CURRENCY_CODE_SIZE]; // empty if none is set
    int64_t worth;                     // of a value of one, in minor units; zero with no currency
    bool pays_tickets;                 // the plays that it buys win some
};

struct amount {
    int64_t lifetime, period;
};

struct counter {
    char name[48];
    struct amount amount;
};

struct money {
    int64_t credits;
    int64_t part;          // value that has not yet made a credit
    int64_t towards_bonus; // credits bought since a play or a bonus
    int64_t players;       // of the play under way, or zero
    int64_t stake;         // the credits that it took, owed if it is cut short
    char game[GAME_NAME_SIZE];
    char currency[CURRENCY_CODE_SIZE]; // and `worth`, of the prices that the part is counted in
    int64_t worth;
    int counter_count;
    struct counter counters[COUNTERS_MAX];
};

// The names of the counters of one way to pay.
struct payment_counters {
    const char *value;
    const char *priced_value; // the part of that which is also booked as money
    const char *money_prefix; // followed by a currency's code
};

struct payment_counters money_payment_counters(enum payment payment);

// Returns a counter, such as "coins" or "plays_flap"; docs/money.md lists them.
struct amount money_counter(const struct money *money, const char *name);

// Returns a counter's index, or -1 if nothing has been booked under it.
int money_find_counter(const struct money *money, const char *name);

// Adds to a counter that has no part in the balance.
void money_count(struct money *money, const char *name, int64_t by);

// Says whether the part credit is from other prices. Taking pulses, even none, puts that right.
bool money_needs_repricing(const struct money *money, const struct prices *prices);

void money_take_pulses(struct money *money, const struct prices *prices, int chute, int64_t pulses);

// Returns the least value that would bring `credits` more, counting the part credit and any bonus.
int64_t money_value_for(const struct prices *prices, int64_t part, int64_t towards_bonus,
                        int64_t credits);

void money_lapse_bonus(struct money *money);
void money_give_service_credit(struct money *money, const struct prices *prices);

// Takes `price` credits for each player, which is zero in free play. `hour` is of the local day, or
// negative if the clock is unset.
void money_start_play(struct money *money, const char *game, int players, int price, int hour);

// Takes a credit for each player who continues, and adds those to the stake.
void money_continue_play(struct money *money, int players);

void money_end_play(struct money *money, int64_t ticks);

// Gives back what a play that never ended took, even above the cap. A second call does nothing.
void money_refund_play(struct money *money);

// Writes off the credits, the part credit and any claim to a refund.
void money_void_credits(struct money *money);

// Starts a new period, or with `lifetime` a new life. Credits are carried over.
void money_restart_counters(struct money *money, bool lifetime);

// Whether all that came in has gone out or is still held, in credits and in coin value.
bool money_balances(const struct money *money);
