// Rows whose label is the name of a word, such as "link/join". A row's help is the word that is
// named like it with "-help" after it, and its warning the one with "-warning". `icon` may be NULL.
#pragma once

#include "cabinet/service/menu.h"

// Each adds a row as menu.h does.
void word_row_note(const struct cabinet *cabinet, struct menu *menu, const char *label,
                   const char *value, const char *icon);
bool word_row_button(const struct cabinet *cabinet, struct menu *menu, const char *label,
                     const char *value, const char *icon);
bool word_row_link(const struct cabinet *cabinet, struct menu *menu, const char *label,
                   const char *value, const char *icon);
bool word_row_confirmed(const struct cabinet *cabinet, struct menu *menu, const char *label,
                        const char *icon);
