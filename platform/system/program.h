// Runs the machine's own tools.
#pragma once

#include "base/error.h"

// Runs a command of our own wording in the shell and waits for it. All that it prints is kept back,
// and if it fails its last line is the cause.
bool program_run(const char *command, struct error *error);

// Runs one likewise, and returns its standard output for the caller to free, however it ended.
char *program_output(const char *command);
