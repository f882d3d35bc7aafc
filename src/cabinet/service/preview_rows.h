// The rows of the service menu that show what an import or a restore would change.
#pragma once

#include "cabinet/preview.h"
#include "cabinet/service/menu.h"

// The faults come first, then a table of what is there now and what would be.
void preview_rows_import(const struct cabinet *cabinet, struct menu *menu,
                         const struct import_preview *preview);
void preview_rows_restore(const struct cabinet *cabinet, struct menu *menu,
                          const struct restore_preview *preview);

// The credits and owed tickets in a backup.
void preview_rows_held(const struct cabinet *cabinet, struct menu *menu,
                       const struct books_summary *books);
