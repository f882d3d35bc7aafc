// A backup is all that makes a cabinet the one it is, but for its PIN. It is laid out as a state
// folder is, so the same code reads both.
//
//   flapcade.db      plays, books, bindings, calibration and the cabinet's id
//   replays/         secret           imported/brand/           imported/themes/
//   settings.conf    every setting in force, since the settings file is no part of the backup
#pragma once

#include "app/transfer/copy.h"
#include "app/transfer/present.h"
#include "base/path.h"
#include "store/model/disk_status.h"
#include "store/sql/sql.h"

#define BACKUP_SETTINGS "settings.conf"

// In an export's folder: the backup, and the one before it while that is being replaced.
#define BACKUP_FOLDER "backup"
#define BACKUP_BEFORE "backup.old"

// Writes one as a new folder, which is not synced. The cabinet may be running.
bool backup_write(const struct present *present, const char *to, struct transfer_error *error);

// Copies all but the database and the settings. `sql` names the replays.
bool backup_copy_files(const struct copier *copier, struct sql *sql, const char *from,
                       const char *to);

// Returns the backup in an export's folder, which may not exist.
struct path backup_in_export(const char *folder);

// Returns its books for the caller to free. They are empty if it cannot be read.
struct books *backup_read_books(const char *backup);

// Passes on a failure to write a database, and is false.
bool backup_disk_failure(struct transfer_error *error, const struct disk *disk);
