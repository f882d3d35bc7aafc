// The database's tables, as the list of migrations that makes them.
#pragma once

#include "store/sql/sql.h"

enum { SCHEMA_VERSION = 2, SCHEMA_APPLICATION_ID = 0x466c6170 }; // "Flap"

// Returns zero for an empty database.
int schema_version(struct sql *sql);

// Brings a database in memory up to that version.
void schema_migrate(struct sql *sql, int version);
