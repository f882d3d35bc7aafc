// A theme's words and colours, as read from each words.ini and colours.ini. Our files define the
// names. An owner's can only replace their values, and any other name in those is reported.
#pragma once

#include "theme/theme.h"
#include "types/language.h"

struct word_text {
    char *ours[LANGUAGE_COUNT]; // NULL where a translation lacks it
    char *theirs;               // NULL unless an owner's file gives one
};

struct word_table {
    struct name_table packs, word_names, colour_names;
    struct word_text *words; // in the order of `word_names`
    colour *colours;         // in the order of `colour_names`
};

struct word_file {
    struct word_table *table;
    const char *path, *pack; // the pack is "" for a file at the top of a theme
    bool is_ours;
    struct problems *problems;
    int language; // of one of our translations, which are checked as an owner's files are
};

void word_table_read_words(struct word_file file);
void word_table_read_colours(struct word_file file);
void word_table_define(struct word_table *table, const char *name, const char *word);
void word_table_finish(struct word_table *table);
