// Dates for the screen, in the order and with the marks that the language expects. Files and
// reports use those of calendar.h, which are the same everywhere.
#pragma once

#include "base/text.h"
#include "theme/theme.h"

// Each takes what calendar.h describes, and says so in words if the clock was not set.
struct text dates_day(const struct theme *theme, int64_t day);
struct text dates_moment(const struct theme *theme, int64_t date);
