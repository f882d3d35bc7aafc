// How an export, an import or a restore ended, in a form that the menu can put into words.
#pragma once

#include "base/error.h"

enum transfer_result {
    TRANSFER_DONE,
    TRANSFER_NO_STICK,
    TRANSFER_OTHER_FORMAT, // the stick is neither FAT nor exFAT
    TRANSFER_PULLED,
    TRANSFER_FULL,      // what is written to: the stick in an export, and otherwise the cabinet
    TRANSFER_READ_ONLY, // likewise
    TRANSFER_TOO_LARGE,
    TRANSFER_EMPTY, // there is nothing to import or restore
    TRANSFER_BAD_BACKUP,
    TRANSFER_NEWER_BACKUP,
    TRANSFER_FAILED,
    TRANSFER_RESULTS,
};

struct transfer_error {
    enum transfer_result result;
    struct error detail; // in English
};

// Sets the result and the detail, and is false.
#define transfer_failure(error, kind, ...) \
    ((error)->result = (kind), failure(&(error)->detail, __VA_ARGS__))

// The same for a call that failed on that path, with the cause in `errno`.
bool transfer_system_failure(struct transfer_error *error, const char *path);

// Returns a name for the event log and for finding words: "done", "no-stick".
const char *transfer_result_name(enum transfer_result result);
