// The parts of `flapcade doctor`. Each prints its section under a heading, changes nothing, and
// returns whether all is well.
#pragma once

#include <stdio.h>

#include "app/cli/options.h"
#include "base/time.h"
#include "settings/settings.h"
#include "store/model/books.h"

// Prints a fault, if there is one, and returns whether all is well.
static inline bool doctor_advise(FILE *out, const char *fault)
{
    if (*fault)
        fprintf(out, "  FIX: %s\n", fault);
    return !*fault;
}

bool doctor_displays(FILE *out, const struct settings *settings);

// `saved` is the bindings and calibration as the store keeps them, or NULL.
bool doctor_inputs(FILE *out, const struct settings *settings, const char *share, const char *saved,
                   struct problems *problems);

// Whether flapcade.service runs steadily, and the faults that it shows.
bool doctor_unit(FILE *out, nanos now);

// `books` are the folder's, or NULL with the cause in `unread`.
bool doctor_state(FILE *out, const char *folder, const struct books *books,
                  const struct error *unread);

// Prints the details for --report. `books` may be NULL. Pass the result through `redact`.
void doctor_details(FILE *out, const struct settings *settings, const struct books *books);

// Prints all of `flapcade doctor --report`.
bool doctor_report(FILE *out, const struct options *options);
