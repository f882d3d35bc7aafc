// What an import or a restore would change, for the operator to see before agreeing to it.
#pragma once

#include "link/import.h"
#include "settings/settings.h"

enum { FILE_CHANGES_MAX = 64 };

enum import_item { ITEM_LOGO, ITEM_SLIDES, ITEM_THEME, ITEM_LEVELS, ITEM_OTHER };

struct file_change {
    enum import_item item;
    struct text name;              // of the file or folder
    int files_before, files_after; // zero where it is absent
};

struct import_preview {
    struct settings before, after;
    struct link_import link;
    struct file_change files[FILE_CHANGES_MAX];
    int file_count;
    int change_count;       // of settings and files together
    struct problems faults; // what they name is left out
};

struct books_summary {
    struct text name;
    int64_t date; // of the last entry, or zero if the clock was unset
    int64_t plays, collections, credits, tickets_owed;
    bool holds_value; // credits, a part of one, or owed tickets
};

struct restore_preview {
    struct books_summary backup, present;
    struct import_preview changes;
};

static inline bool preview_changes_setting(const struct import_preview *preview,
                                           const struct setting *setting)
{
    return !text_equal(setting_format(setting, &preview->before).chars,
                       setting_format(setting, &preview->after).chars);
}
