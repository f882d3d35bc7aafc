// What `flapcade doctor --report` prints about the display hardware.
#pragma once

#include <stdio.h>

// Prints each card in `folder`, its connectors, their modes' timings and their EDIDs, without
// serial numbers. It changes nothing, and can run beside the cabinet.
void kms_report(FILE *out, const char *folder);
