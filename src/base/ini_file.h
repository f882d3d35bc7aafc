// Reads an INI file as people save it: with a byte order mark, CRLF, indentation, any letter
// case in names, quotes around values, and comments after them.
#pragma once

#include "base/error.h"

enum { INI_FILE_MAX_BYTES = 1 << 20 };

struct ini_file;

struct ini_entry {
    const char *section, *key; // in lower case
    const char *value;         // without its quotes and trailing comment
    const char *raw;           // the value with them
    struct ini_file *file;
};

// Called for each entry. Returns false, with the cause, to reject it.
typedef bool ini_entry_reader(void *context, const struct ini_entry *entry, struct error *error);

// Passes on each entry, and adds "PATH:LINE: cause" to `problems` for each line that is wrong.
// Returns false, with a problem, only when the file cannot be read.
bool ini_file_read(const char *path, ini_entry_reader *reader, void *context,
                   struct problems *problems);

// Returns the value as prose, in which "#EXPO" is text and not a comment. It lasts as long as the
// entry. A note is logged if a comment follows so closely that it could be part of the text.
const char *ini_entry_sentence(const struct ini_entry *entry);

// Records that the entry sets `name`, and logs a note if it cancels an earlier line that did.
void ini_entry_sets(const struct ini_entry *entry, const char *name);
