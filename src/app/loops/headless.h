// The loop of `render` and `replay`: it runs an offline app with no device, as fast as it goes, and
// writes its frames and sound to files.
#pragma once

#include "app/app.h"
#include "app/loops/script.h"

// Runs for `ticks`, or with `to_the_end` until the session on the screen is done, if that is
// sooner. Returns false after logging why an output could not be written.
bool headless_run(struct app *app, const struct options *options, struct script *script,
                  int64_t ticks, bool to_the_end);

// Returns how many ticks --seconds asks for, or `otherwise`.
int64_t headless_ticks(const struct options *options, int64_t otherwise);
