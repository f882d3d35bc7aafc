// What the commands `scores`, `audit` and `pin` share.
#pragma once

#include "app/cli/options.h"
#include "store/report.h"

// Tells someone who seems to have left out sudo that this is not the installed cabinet.
void reports_mention_sudo(const struct options *options);

// Returns the books for the caller to free, or NULL after saying why not.
struct books *reports_read(const struct options *options);
