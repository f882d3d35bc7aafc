// Folders with all that is in them. No call follows a symbolic link. Those that fail leave the
// cause in `errno`.
#pragma once

#include "base/name_table.h"
#include "base/path.h"

bool tree_is_folder(const char *path);
bool tree_is_file(const char *path);

// Adds the names in a folder to `names`, in order, with numbers by their value. A folder that does
// not exist has none.
bool tree_list(const char *folder, struct name_table *names);

// Removes a file or a folder. It is no failure if there is none.
bool tree_remove(const char *path);

// Puts every file and name on the disk.
bool tree_sync(const char *path);

// The same for the names in one folder.
bool tree_sync_names(const char *folder);

// Writes a file that must not exist yet. It is not synced.
bool tree_write(const char *path, const void *bytes, size_t size);
