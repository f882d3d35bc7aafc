// Makes this cabinet the one that a backup is of. As with an import, preparing copies and checks
// all, and the commit needs no stick. The store must then be closed and opened again, which moves
// the files in and keeps those that they replace (store/disk/replacement.h).
#pragma once

#include "app/cli/options.h"
#include "cabinet/preview.h"
#include "types/transfer.h"

struct restore;

// `backup` is an export's backup, or what an earlier restore replaced. Returns NULL on failure.
struct restore *restore_prepare(const struct options *options, const char *backup,
                                struct transfer_error *error);
void restore_destroy(struct restore *restore);

const struct restore_preview *restore_preview(const struct restore *restore);

// The backup's credits and owed tickets may have been used since. Unless told to `revive` them, it
// writes them off.
bool restore_commit(struct restore *restore, bool revive, struct transfer_error *error);
