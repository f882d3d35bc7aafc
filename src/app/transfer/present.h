// The cabinet as it is now, which an export, an import and a restore all start from. It is read
// from the disk, so it is the same for a command as for the running cabinet.
#pragma once

#include "app/cli/options.h"
#include "settings/config.h"
#include "store/model/books.h"
#include "types/transfer.h"

struct present {
    const struct options *options;
    struct config config;
    struct settings settings; // in force
    struct books *books;
    const struct link_view *hub; // set only by an export from a hub
    bool import_is_pending;      // the books have yet to take the last import's settings
};

// Call `present_finish` either way.
bool present_init(struct present *present, const struct options *options,
                  struct transfer_error *error);
void present_finish(struct present *present);

// Writes the `wanted` settings, or with NULL all of them, as a new file.
bool present_write_settings(const char *path, const struct settings *settings, const bool *wanted,
                            struct transfer_error *error);
