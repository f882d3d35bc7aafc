// The display hardware in full, for diagnosing a machine from afar.
#pragma once

#include <stdio.h>

// Prints each card in `folder`, its connectors, their modes' timings and their EDIDs, without
// serial numbers. It changes nothing, and can run beside the cabinet.
void kms_report(FILE *out, const char *folder);
