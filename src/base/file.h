// Small files, read whole.
#pragma once

#include "base/error.h"

// Returns the file's bytes and a final zero, for the caller to free; `size` may be NULL.
// A file of more than `limit` bytes is refused before it is read.
char *file_read(const char *path, size_t limit, size_t *size, struct error *error);

// The same, but a file that is UTF-16 with a byte order mark is returned as UTF-8.
char *file_read_unicode(const char *path, size_t limit, size_t *size, struct error *error);

// The same for a file that must be text. A byte order mark is dropped, and no-break spaces become
// plain ones.
char *file_read_text(const char *path, size_t limit, struct error *error);

// Cuts the first line off a text, however it ends, and returns it.
char *file_take_line(char **rest);

// Writes all the bytes at that offset of an open file, or fails with the cause in `errno`.
bool file_write_at(int file, const void *bytes, size_t size, int64_t offset);

// Creates a folder and those above it.
bool file_make_folders(const char *path, struct error *error);
