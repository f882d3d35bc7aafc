// The machine's other programs.
#pragma once

#include "base/error.h"
#include "base/text.h"

// Runs a command of our own wording in the shell and waits for it. All that it prints is kept back,
// and if it fails its last line is the cause.
bool program_run(const char *command, struct error *error);

// Returns the name of a program that has the file open, or "" if none can be seen.
struct text program_holding(const char *path);
