// Writes settings as a file that `config_load` reads back.
#pragma once

#include <stdio.h>

#include "settings/settings.h"

// `wanted` has a flag for each setting, in the order of the table.
void settings_file_write(FILE *out, const struct settings *settings, const bool *wanted);
