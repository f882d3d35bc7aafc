// Tells what a file is from its first bytes.
#pragma once

#include <stdio.h>

#include "base/error.h"

enum picture_format { FORMAT_UNREADABLE, FORMAT_PNG, FORMAT_JPEG, FORMAT_SVG };

// Leaves the file at its start. If it cannot be read, the error says what it is instead.
enum picture_format picture_format_of(FILE *file, const char *path, struct error *error);
