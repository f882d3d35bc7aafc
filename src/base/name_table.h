// A hash table from names to numbers counted from zero, for finding things kept in an array.
// A zeroed table is empty.
#pragma once

#include "base/common.h"

struct name_table {
    char **by_index;
    int count;
    int *slots; // an index plus one, or zero where free
    int slot_count;
};

void name_table_finish(struct name_table *names);

// Returns the name's index, or -1.
int name_table_find(const struct name_table *names, const char *name);

// Returns the name's index, which for a new name is the count before it.
int name_table_add(struct name_table *names, const char *name);
