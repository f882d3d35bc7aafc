// The folder in which an import or a restore is put together. It is laid out as a state folder, and
// the cabinet reads nothing of it until it is committed.
#pragma once

#include "app/transfer/copy.h"
#include "app/transfer/present.h"
#include "base/path.h"
#include "cabinet/preview.h"

struct draft {
    struct present present;
    struct path path; // empty until it is made
    int lock;
    struct identity caller, owner; // who runs this, and who owns the state folder
};

// Makes the folder, of which a cabinet has one at a time. One that is `only_a_preview` is made
// among the temporary files instead. Call `draft_finish` either way.
bool draft_init(struct draft *draft, const struct options *options, bool only_a_preview,
                struct transfer_error *error);

// Removes what is left of it.
void draft_finish(struct draft *draft);

// Applies the link and Wi-Fi of an import that was committed and then cut short. It does nothing
// while there is a draft.
void draft_resume_import(const char *state);

// Fails unless that much can be added and still leave the books room to grow.
bool draft_check_room(const struct draft *draft, int64_t bytes, struct transfer_error *error);

// Completes the folder `imports`, which the cabinet will take these settings from once.
bool draft_write_import(const char *imports, const struct settings *settings, const bool *given,
                        struct transfer_error *error);

// Fills in what differs between the present imports and those in the folder `imports`, and between
// the preview's two sets of settings.
void draft_compare(const struct draft *draft, const char *imports, struct import_preview *preview);

// Takes a folder off the front of each path in the faults, since the owner knows it by no such
// name.
void draft_shorten_paths(struct problems *faults, const char *folder);
