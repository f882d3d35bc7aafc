// Prices that are being edited, and are not yet in force. The settings count in pulses, and the
// operator in money: this converts between the two.
#pragma once

#include "settings/config.h"

// The new value of each setting, or an empty text where it stays as it is. Zeroed, it is empty.
struct price_draft {
    struct text values[SETTINGS_MAX];
};

// The sums that an operator sets, in minor units: a credit's price, and each chute's pulse.
enum price_sum { SUM_CREDIT, SUM_CHUTE1, SUM_CHUTE2, SUM_COUNT };

// Returns the settings as they would be with the draft applied.
struct settings price_draft_settings(const struct price_draft *draft,
                                     const struct settings *in_force);

void price_draft_set(struct price_draft *draft, const struct setting *setting, const char *value);

// Also gives a pulse a worth, if it has none that suits that currency.
void price_draft_set_currency(struct price_draft *draft, const struct settings *in_force,
                              const char *currency);

// Returns the setting that holds a sum as a number of pulses.
const struct setting *price_draft_sum_setting(enum price_sum sum);

// It is zero with no currency.
int64_t price_draft_sum(const struct settings *settings, enum price_sum sum);

// Changes one sum and keeps the others, except that chute 2 follows chute 1 while they are alike.
// Returns false, and changes nothing, if one would be too many times another.
bool price_draft_set_sum(struct price_draft *draft, const struct settings *in_force,
                         enum price_sum sum, int64_t minor);
