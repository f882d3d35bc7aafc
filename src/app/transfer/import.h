// Imports settings, a brand, themes and levels, or takes them away again. Preparing copies all into
// a draft and checks it there, so the preview is of exactly what a commit puts in force, and the
// commit needs no stick. Each logo, folder of slides, theme or pack replaces the one of its name.
#pragma once

#include "app/cli/options.h"
#include "cabinet/preview.h"
#include "types/transfer.h"

struct import;

enum import_kind {
    IMPORT_FOLDER,
    IMPORT_PREVIEW, // the same, but it writes nothing to the state folder and cannot be committed
    IMPORT_UNDO,    // of the last import
    IMPORT_REMOVAL, // of every imported file
};

// `folder` is for the first two kinds. Returns NULL on failure.
struct import *import_prepare(const struct options *options, enum import_kind kind,
                              const char *folder, struct transfer_error *error);
void import_destroy(struct import *import);

const struct import_preview *import_preview(const struct import *import);

// The cabinet takes it up when it starts, or, if it is running, once nobody is playing.
bool import_commit(struct import *import, struct transfer_error *error);

bool import_can_undo(const char *state);
bool import_has_files(const char *state);
