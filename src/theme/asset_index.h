// A theme's asset files, sorted by kind and name, and the notes on files that were not used.
#pragma once

#include "theme/theme.h"

struct asset_index {
    struct theme_files files[THEME_KIND_COUNT];
    struct name_table notes;
};

void asset_index_add(struct asset_index *index, enum theme_kind kind, const char *name,
                     const char *path);
void asset_index_add_note(struct asset_index *index, const char *format, ...) PRINTF_LIKE(2, 3);
void asset_index_finish(struct asset_index *index);

// The order of the index: by strcmp, but slides by the numbers in their names.
int asset_name_compare(enum theme_kind kind, const char *a, const char *b);

// Returns the position of the first file that sorts after `name`.
int asset_index_upper_bound(const struct asset_index *index, enum theme_kind kind,
                            const char *name);

// Returns the index's own copy of the name, or NULL if no file has it.
const char *asset_index_find(const struct asset_index *index, enum theme_kind kind,
                             const char *name);
