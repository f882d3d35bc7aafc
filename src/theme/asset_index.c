#include "theme/asset_index.h"

#include <stdlib.h>
#include <string.h>

#include "base/format.h"
#include "theme/file_names.h"

int asset_name_compare(enum theme_kind kind, const char *a, const char *b)
{
    return kind == THEME_SLIDE ? file_name_compare_naturally(a, b) : strcmp(a, b);
}

int asset_index_upper_bound(const struct asset_index *index, enum theme_kind kind, const char *name)
{
    const struct theme_files files = index->files[kind];
    int low = 0;
    for (int high = files.count; low < high;) {
        const int middle = (low + high) / 2;
        if (asset_name_compare(kind, files.items[middle].name, name) <= 0)
            low = middle + 1;
        else
            high = middle;
    }
    return low;
}

const char *asset_index_find(const struct asset_index *index, enum theme_kind kind,
                             const char *name)
{
    const struct theme_file *files = index->files[kind].items;
    const int after = asset_index_upper_bound(index, kind, name);
    return after > 0 && text_equal(files[after - 1].name, name) ? files[after - 1].name : NULL;
}

void asset_index_add(struct asset_index *index, enum theme_kind kind, const char *name,
                     const char *path)
{
    struct theme_files *files = &index->files[kind];
    const int at = asset_index_upper_bound(index, kind, name);
    if (kind == THEME_SLIDE && asset_index_find(index, kind, name)) {
        asset_index_add_note(index, "%s: is passed over; %s is read in its place",
                             files->items[at - 1].path, path);
        free(files->items[at - 1].path);
        files->items[at - 1].path = allocate_text("%s", path);
        return;
    }
    files->items = allocate_one_more(files->items, files->count, sizeof *files->items);
    memmove(&files->items[at + 1], &files->items[at], (files->count++ - at) * sizeof *files->items);
    files->items[at] = (struct theme_file){allocate_text("%s", name), allocate_text("%s", path)};
}

void asset_index_add_note(struct asset_index *index, const char *format, ...)
{
    struct error note;
    FORMAT_ARGUMENTS(note.message, sizeof note.message, format);
    name_table_add(&index->notes, note.message);
}

void asset_index_finish(struct asset_index *index)
{
    for (int kind = 0; kind < THEME_KIND_COUNT; kind++) {
        const struct theme_files files = index->files[kind];
        for (int i = 0; i < files.count; i++) {
            free(files.items[i].name);
            free(files.items[i].path);
        }
        free(files.items);
    }
    name_table_finish(&index->notes);
}
