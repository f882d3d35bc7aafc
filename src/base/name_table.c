#include "base/name_table.h"

#include <stdlib.h>

#include "base/hash.h"
#include "base/text.h"

void name_table_finish(struct name_table *names)
{
    for (int i = 0; i < names->count; i++)
        free(names->by_index[i]);
    free(names->by_index);
    free(names->slots);
}

static int *slot_for(const struct name_table *names, const char *name)
{
    for (uint64_t probe = hash_text(0, name);; probe++) {
        int *slot = &names->slots[probe & (uint64_t)(names->slot_count - 1)];
        if (!*slot || text_equal(names->by_index[*slot - 1], name))
            return slot;
    }
}

static void grow(struct name_table *names)
{
    names->slot_count = MAX(16, 2 * names->slot_count);
    names->by_index = reallocate(names->by_index, names->slot_count / 2, sizeof(char *));
    free(names->slots);
    names->slots = allocate(names->slot_count, sizeof(int));
    for (int i = 0; i < names->count; i++)
        *slot_for(names, names->by_index[i]) = i + 1;
}

int name_table_find(const struct name_table *names, const char *name)
{
    return names->count ? *slot_for(names, name) - 1 : -1;
}

int name_table_add(struct name_table *names, const char *name)
{
    if (names->count == names->slot_count / 2)
        grow(names);
    int *slot = slot_for(names, name);
    if (!*slot) {
        names->by_index[names->count] = allocate_text("%s", name);
        *slot = ++names->count;
    }
    return *slot - 1;
}
