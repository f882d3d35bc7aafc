// Reads a database of release 0.1.0. It has no page checksums, but one hash of all its rows.
#pragma once

#include "store/sql/sql.h"

// Copies the file's rows into an empty database, which is left at version 1. If they do not match
// the hash, the file's error is SQLITE_CORRUPT.
void version1_copy(struct sql *file, struct sql *copy);
