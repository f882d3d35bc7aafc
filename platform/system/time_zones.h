// The machine's time zone, and those that it could have, by the names of the tz database.
#pragma once

#include "base/name_table.h"
#include "base/text.h"

// Adds a zone for every country or part of one, in no order.
void time_zones_list(struct name_table *names);

// Returns "UTC" if none is set, and an empty text for one that is not from the database.
struct text time_zones_in_use(void);
