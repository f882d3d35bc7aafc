// What `check` and `doctor` look for in a theme.
#pragma once

#include "app/configure.h"

// Loads the whole theme, with its sounds and levels, and adds what is wrong with it.
void check_theme(const struct config *config, const struct options *options,
                 struct problems *problems);
