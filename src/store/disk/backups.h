// The files in backups/: whole copies of the database, and a copy of the settings alone. That one
// keeps a paid cabinet paid when nothing else can be read.
#pragma once

#include "store/disk/database.h"
#include "store/model/entry.h"

enum { BACKUPS_KEPT = 2, BACKUPS_READ = 4 }; // release 0.1.0 kept four

// They are numbered from 1, the newest. Number 0 is one that is being made.
struct path backups_path(const char *folder, int number);

// Makes number 0 the newest. Unless `keep_newest`, it replaces the one that was.
bool backups_promote(const char *folder, bool keep_newest, struct disk *disk);

// Writes a database that is in memory as the newest.
bool backups_add(const char *folder, struct sql *sql, struct disk *disk);

// Replaces the books' key-value store with the copy's, if that can be read.
bool backups_read_settings(const char *folder, struct books *books);

// Writes the copy, unless it is the same already.
bool backups_write_settings(const char *folder, const struct books *books, struct disk *disk);
