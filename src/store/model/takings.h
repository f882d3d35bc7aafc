// What the cabinet has taken, in money. Each pulse is booked at what it was worth when it came, in
// a counter that names its currency, such as "cash_EUR". So no change of prices rewrites the books.
#pragma once

#include "store/model/audit.h"

enum { TAKINGS_CURRENCIES_MAX = 4 };

struct takings {
    int count; // more than one only if the currency was changed
    struct {
        char currency[CURRENCY_CODE_SIZE];
        int64_t minor;
    } sums[TAKINGS_CURRENCIES_MAX];
    int64_t value; // the coin value that came while no currency was set
};

enum audit_span { AUDIT_PERIOD, AUDIT_LIFETIME };

struct takings takings_of(const struct audit *audit, enum payment payment, enum audit_span span);

// Returns the currency that a counter is in, or NULL if it does not count money.
const char *takings_currency(const char *counter);

// Writes a counter's figure for files and programs: "12.50" for money, and otherwise "1250".
struct text takings_figure(const char *counter, int64_t figure);
