// Measures and copies an owner's files. Only plain files and folders are taken, never a link, and
// what Windows and macOS leave on a stick is passed over.
#pragma once

#include "base/name_table.h"
#include "store/disk/owner.h"
#include "types/transfer.h"

enum { COPY_FILE_BYTES_MAX = 64 << 20, COPY_DEPTH_MAX = 12 };
enum { COPY_BYTES_MAX = 256 << 20, COPY_FILES_MAX = 5000 }; // in all; a folder counts as a file

// Lists a folder without its litter.
bool copy_list(const char *folder, struct name_table *names, struct transfer_error *error);

// Whether a folder holds a name that matches, as by `file_name_matches`.
bool copy_folder_holds(const char *folder, const char *pattern);

struct copy_size {
    int64_t bytes;
    int files, folders;
};

// Adds what a copy would take to `size`, and fails as soon as that is past the limits.
bool copy_measure(const char *path, struct copy_size *size, struct transfer_error *error);

// Says whether two files or folders hold the same.
bool copy_is_same(const char *a, const char *b);

struct copier {
    struct identity reader, writer; // they differ only for root; the thread must be the writer
    bool may_link;                  // neither copy will ever be changed in place
    struct problems *faults;        // for each file that is left out
    struct transfer_error *error;
};

// Copies a file or a folder to a name that is free. It does nothing if there is none at `from`.
bool copy_tree(const struct copier *copier, const char *from, const char *to);
