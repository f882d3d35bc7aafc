// What `flapcade doctor` prints about sound.
#pragma once

#include <stdio.h>

#include "base/common.h"

// Prints each output, whether it opens, and what to fix. Returns false if the setting `device`
// would give no sound, unless it is "off".
bool audio_diagnose(FILE *out, const char *device);

// Prints each card with its devices, controls and ELDs, and no serial number. It opens no stream.
void audio_report(FILE *out);
