// Writes a cabinet's reports, settings and backup into a folder named after it. All is first
// written beside the last export, so a stick that fills up or is pulled keeps that one whole. Other
// files in the folder are left alone.
#pragma once

#include "app/cli/options.h"
#include "base/text.h"
#include "types/transfer.h"

// Gives the name of the folder that it made in `to`. The cabinet may be running.
bool export_write(const struct options *options, const char *to, struct text *name,
                  struct transfer_error *error);
