#include "types/record.h"

#include "base/text.h"

const struct record *records_find(struct records records, const char *name)
{
    for (int i = 0; i < records.count; i++)
        if (text_equal(records.items[i].name, name))
            return &records.items[i];
    return NULL;
}
