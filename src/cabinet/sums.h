// Sums of money on the screen, as the language writes them: "€1,234.50" or "1.234,50 €". Each takes
// a currency's code and a number of its minor units.
#pragma once

#include "store/model/takings.h"
#include "theme/theme.h"

// With all its decimals, for the books.
struct text sums_exact(const struct theme *theme, const char *currency, int64_t minor);

// A whole sum has no decimals, as on a price tag: "€1" but "€0.50".
struct text sums_price(const struct theme *theme, const char *currency, int64_t minor);

// For a worth that can be less than a minor unit, as in "€0.005". `currency` may be empty.
struct text sums_thousandths(const struct theme *theme, const char *currency, int64_t thousandths);

// Coins that were taken with no currency set are added as a bare coin value. No takings are zero in
// `currency`, which may be empty.
struct text sums_takings(const struct theme *theme, const char *currency,
                         const struct takings *takings);
