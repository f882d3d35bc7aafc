// The link in print, for `flapcade link` and the hub's export: as a table for people, or as CSV.
#pragma once

#include <stdio.h>

#include "link/view.h"

// Says how this machine's link stands, and on a hub how each cabinet does.
void link_report_status(FILE *out, const struct link_view *view);
void link_report_cabinets_csv(FILE *out, const struct link_view *view);

void link_report_scores(FILE *out, const struct link_view *view, enum table_span span, bool csv);

// Returns a state in a few words of English.
const char *link_report_state(enum link_state state);
