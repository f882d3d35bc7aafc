// Replaces all that a state folder remembers, for a restore, and keeps what was there. The new
// files are made in a draft, which one rename commits. They are moved into place when the store is
// next opened; after a power cut that goes on where it stopped.
//
//   DRAFT/new/     becomes the state folder's database, replays, secret and imports
//   DRAFT/old/     receives the present ones, and becomes replaced/N, where N counts up
#pragma once

#include "store/disk/folder.h"

enum { REPLACED_KEPT = 3 };

// The draft must be in the state folder, and on the disk.
bool replacement_commit(const char *folder, const char *draft, struct disk *disk);

// Moves in what was committed, if anything. The caller holds the folder's lock.
bool replacement_finish(const char *folder, struct disk *disk);

// The same for a caller that does not. It does nothing while a store has the folder.
void replacement_finish_if_free(const char *folder);

// Returns the folder that holds what a restore replaced, 0 being the newest. It may not exist.
struct path replacement_kept(const char *folder, int age);
