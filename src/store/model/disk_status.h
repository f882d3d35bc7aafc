// How saving is going, for the operator.
#pragma once

#include "base/text.h"

enum disk_condition {
    DISK_OPENING,
    DISK_WELL,
    // In the rest, nothing new would survive a power cut.
    DISK_SLOW, // a write has taken over a second, and may yet succeed
    DISK_FULL,
    DISK_READ_ONLY,
    DISK_FAILING,
    DISK_IN_RAM,
    DISK_NEWER_SCHEMA,
    DISK_IN_USE, // by another cabinet
    DISK_NOT_MOUNTED,
    DISK_CONDITIONS,
};

struct disk {
    enum disk_condition condition;
    struct text detail; // the file and the cause, in English
};

// Returns a name for logs and for finding the theme's words: "full", "read_only", "in_ram".
const char *disk_condition_name(enum disk_condition condition);

// Sets the condition from an `errno`, with the path in the detail, and is false.
bool disk_failure(struct disk *disk, const char *path, int cause);

// Whether it is known that saving does not work.
static inline bool disk_in_trouble(enum disk_condition condition)
{
    return condition > DISK_WELL;
}
