// Small files, read whole.
#pragma once

#include "base/error.h"

// Returns the file's bytes and a final zero, for the caller to free; `size` may be NULL.
// A file of more than `limit` bytes is refused before it is read.
char *file_read(const char *path, size_t limit, size_t *size, struct error *error);

// The same for text, as UTF-8 with no byte order mark. With a mark, the file may also be UTF-16.
// No-break spaces become plain ones.
char *file_read_text(const char *path, size_t limit, struct error *error);

// Cuts the first line off a text, however it ends, and returns it.
char *file_take_line(char **rest);

// Creates a folder and those above it.
bool file_make_folders(const char *path, struct error *error);
