#include "theme/theme.h"

#include <stdlib.h>
#include <string.h>

#include "base/file.h"
#include "base/format.h"
#include "base/log.h"
#include "theme/file_names.h"
#include "theme/scan.h"

static const char OUR_FONT[] = "/usr/share/fonts/opentype/dosis/Dosis-ExtraBold.otf";

static int compare_names(enum theme_kind kind, const char *a, const char *b)
{
    return kind == THEME_SLIDE ? file_name_compare_naturally(a, b) : strcmp(a, b);
}

int theme_upper_bound(const struct theme *theme, enum theme_kind kind, const char *name)
{
    const struct theme_files files = theme->files[kind];
    int low = 0;
    for (int high = files.count; low < high;) {
        const int middle = (low + high) / 2;
        if (compare_names(kind, files.items[middle].name, name) <= 0)
            low = middle + 1;
        else
            high = middle;
    }
    return low;
}

const char *theme_find_file(const struct theme *theme, enum theme_kind kind, const char *name)
{
    const struct theme_file *files = theme->files[kind].items;
    const int after = theme_upper_bound(theme, kind, name);
    return after > 0 && text_equal(files[after - 1].name, name) ? files[after - 1].name : NULL;
}

void theme_add_file(struct theme *theme, enum theme_kind kind, const char *name, const char *path)
{
    struct theme_files *files = &theme->files[kind];
    const int at = theme_upper_bound(theme, kind, name);
    if (kind == THEME_SLIDE && theme_find_file(theme, kind, name)) {
        theme_add_note(theme, "%s: is passed over; %s is read in its place",
                       files->items[at - 1].path, path);
        free(files->items[at - 1].path);
        files->items[at - 1].path = allocate_text("%s", path);
        return;
    }
    files->items = allocate_one_more(files->items, files->count, sizeof *files->items);
    memmove(&files->items[at + 1], &files->items[at], (files->count++ - at) * sizeof *files->items);
    files->items[at] = (struct theme_file){allocate_text("%s", name), allocate_text("%s", path)};
}

void theme_add_note(struct theme *theme, const char *format, ...)
{
    struct error note;
    FORMAT_ARGUMENTS(note.message, sizeof note.message, format);
    name_table_add(&theme->notes, note.message);
}

const struct name_table *theme_notes(const struct theme *theme)
{
    return &theme->notes;
}

void theme_define_word(struct theme *theme, const char *name, const char *word)
{
    const int known = theme->word_names.count;
    const int index = name_table_add(&theme->word_names, name);
    if (index == known) {
        theme->words = reallocate(theme->words, known + 1, sizeof *theme->words);
        theme->words[index] = (struct theme_word){0};
    }
    free(theme->words[index].ours);
    theme->words[index].ours = allocate_text("%s", word);
}

void theme_override(struct theme *theme, const char *overrides, struct problems *problems)
{
    char *folders = allocate_text("%s", overrides);
    for (char *rest = folders; *rest;)
        scan_theme((struct theme_scan){theme, problems, .pack = ""}, file_take_line(&rest));
    free(folders);
}

struct theme *theme_create(const char *ours, const char *overrides, struct problems *problems)
{
    struct theme *theme = allocate(1, sizeof *theme);
    theme->our_folder = allocate_text("%s", ours);
    theme_add_file(theme, THEME_FONT, "kit/font", OUR_FONT);
    scan_theme((struct theme_scan){theme, problems, .is_ours = true, .pack = ""}, ours);
    if (theme->colour_names.count == 0) {
        problems_add(problems, "%s: flapcade's art and sounds are missing", ours);
        theme_destroy(theme);
        return NULL;
    }
    theme_override(theme, overrides, problems);
    return theme;
}

static void finish_files(struct theme_files *files)
{
    for (int i = 0; i < files->count; i++) {
        free(files->items[i].name);
        free(files->items[i].path);
    }
    free(files->items);
}

void theme_destroy(struct theme *theme)
{
    if (!theme)
        return;
    for (int i = 0; i < theme->word_names.count; i++) {
        free(theme->words[i].ours);
        free(theme->words[i].theirs);
    }
    for (int kind = 0; kind < THEME_KIND_COUNT; kind++)
        finish_files(&theme->files[kind]);
    free(theme->our_folder);
    free(theme->words);
    free(theme->colours);
    name_table_finish(&theme->notes);
    name_table_finish(&theme->packs);
    name_table_finish(&theme->word_names);
    name_table_finish(&theme->colour_names);
    free(theme);
}

const struct name_table *theme_word_names(const struct theme *theme)
{
    return &theme->word_names;
}

static const char *current_text(struct theme_word word)
{
    return word.theirs ? word.theirs : word.ours;
}

const char *theme_find_word(const struct theme *theme, const char *name)
{
    const int index = name_table_find(&theme->word_names, name);
    return index < 0 ? NULL : current_text(theme->words[index]);
}

static int find_ours(const struct name_table *names, const char *name)
{
    const int index = name_table_find(names, name);
    if (index < 0) {
        log_message("no pack has \"%s\"", name);
        abort();
    }
    return index;
}

const char *theme_word(const struct theme *theme, const char *name)
{
    return current_text(theme->words[find_ours(&theme->word_names, name)]);
}

colour theme_colour(const struct theme *theme, const char *name)
{
    return theme->colours[find_ours(&theme->colour_names, name)];
}

const char *theme_our_folder(const struct theme *theme)
{
    return theme->our_folder;
}

struct theme_files theme_files(const struct theme *theme, enum theme_kind kind)
{
    return theme->files[kind];
}
