// The words of a dialog that says how settings would change: a line for each, as far as they fit.
#pragma once

#include "cabinet/service/dialog.h"

struct setting_changes {
    char chars[DIALOG_WARNING_SIZE];
    int count;
};

// Begins with a warning if `to` would make play paid or free.
struct setting_changes setting_changes_begin(const struct cabinet *cabinet,
                                             const struct settings *to);

// Takes the words to show. `before` may be NULL.
void setting_changes_add(struct setting_changes *changes, const struct cabinet *cabinet,
                         const char *label, const char *after, const char *before);

// Counts those that did not fit, in a last line.
void setting_changes_end(struct setting_changes *changes, const struct cabinet *cabinet);

// Says how `to` differs from the settings in force, with the prices first.
struct setting_changes setting_changes_of(const struct cabinet *cabinet, const struct settings *to);
