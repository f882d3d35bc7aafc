// Runs the machine's own tools, such as systemctl, through the shell. Never put a user's text in a
// command.
#pragma once

#include "base/error.h"

// Waits for the command, and shows none of its output. If it fails, its last line is the error.
bool program_run(const char *command, struct error *error);

// Runs one likewise, and returns its standard output for the caller to free, however it ended.
char *program_output(const char *command);
