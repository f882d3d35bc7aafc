#include "theme/theme.h"

#include <stdatomic.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "base/file.h"
#include "base/log.h"
#include "base/path.h"
#include "base/text.h"
#include "theme/map_dependencies.h"
#include "theme/scan.h"
#include "types/our_font.h"

struct theme {
    char *our_folder;
    struct asset_index index;
    struct word_table table;
    atomic_int language;
    bool is_read[LANGUAGE_COUNT];
};

static struct path locate_one(const char *name, const char *from, const char *ours)
{
    const char *home = getenv("HOME");
    if (name[0] == '/')
        return path_format("%s", name);
    if (home && strncmp(name, "~/", 2) == 0)
        return path_format("%s%s", home, name + 1);

    const struct path near =
        strcmp(from, ".") ? path_format("%s/%s", from, name) : path_format("%s", name);
    const struct path shipped = path_format("%s/themes/%s", ours, text_lower(name).chars);
    const bool is_ours =
        !strchr(name, '/') && access(near.chars, F_OK) != 0 && access(shipped.chars, F_OK) == 0;
    return is_ours ? shipped : near;
}

char *theme_locate(const char *setting, const char *from, const char *ours)
{
    char *folders = allocate_text("%s", "");
    for (const char *next = setting; *(next += strspn(next, ", ")); next += strcspn(next, ",")) {
        int length = (int)strcspn(next, ",");
        while (length > 1 && strchr(" /", next[length - 1]))
            length--;
        const struct path folder = locate_one(path_format("%.*s", length, next).chars, from, ours);
        char *longer = allocate_text("%s%s\n", folders, folder.chars);
        free(folders);
        folders = longer;
    }
    return folders;
}

const struct name_table *theme_notes(const struct theme *theme)
{
    return &theme->index.notes;
}

void theme_override(struct theme *theme, const char *overrides, struct problems *problems)
{
    char *folders = allocate_text("%s", overrides);
    for (char *rest = folders; *rest;)
        scan_theme(file_take_line(&rest), theme->our_folder, &theme->index, &theme->table,
                   problems);
    free(folders);
}

struct theme *theme_create(const char *ours, const char *overrides, struct problems *problems)
{
    struct theme *theme = allocate(1, sizeof *theme);
    theme->our_folder = allocate_text("%s", ours);
    theme->is_read[LANGUAGE_ENGLISH] = true;
    asset_index_add(&theme->index, THEME_FONT, "kit/font", OUR_FONT);
    scan_theme(ours, NULL, &theme->index, &theme->table, problems);
    if (theme->table.colour_names.count == 0) {
        problems_add(problems, "%s: flapcade's art and sounds are missing", ours);
        theme_destroy(theme);
        return NULL;
    }
    theme_override(theme, overrides, problems);
    return theme;
}

void theme_destroy(struct theme *theme)
{
    if (!theme)
        return;
    asset_index_finish(&theme->index);
    word_table_finish(&theme->table);
    free(theme->our_folder);
    free(theme);
}

void theme_define_word(struct theme *theme, const char *name, const char *word)
{
    word_table_define(&theme->table, name, word);
}

void theme_set_language(struct theme *theme, int language, struct problems *problems)
{
    static const char *const CODES[] = {LANGUAGE_CODES};
    assert(language >= 0 && language < LANGUAGE_COUNT);
    if (!theme->is_read[language]) {
        // This writes only that language's texts, which no other thread reads until it is set.
        const struct path path =
            path_format("%s/languages/%s.ini", theme->our_folder, CODES[language]);
        word_table_read_words((struct word_file){&theme->table, path.chars, "",
                                                 .problems = problems, .language = language});
        theme->is_read[language] = true;
    }
    theme->language = language;
}

const struct name_table *theme_word_names(const struct theme *theme)
{
    return &theme->table.word_names;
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

static const char *current_text(const struct theme *theme, int index)
{
    const struct word_text *word = &theme->table.words[index];
    // As a bare subscript, GCC 12 would read it with a plain load.
    const char *translated = word->ours[atomic_load(&theme->language)];
    return word->theirs ? word->theirs : translated ? translated : word->ours[LANGUAGE_ENGLISH];
}

const char *theme_find_word(const struct theme *theme, const char *name)
{
    const int index = name_table_find(&theme->table.word_names, name);
    return index < 0 ? NULL : current_text(theme, index);
}

const char *theme_word(const struct theme *theme, const char *name)
{
    return current_text(theme, find_ours(&theme->table.word_names, name));
}

colour theme_colour(const struct theme *theme, const char *name)
{
    return theme->table.colours[find_ours(&theme->table.colour_names, name)];
}

void theme_set_colour(struct theme *theme, const char *name, colour value)
{
    theme->table.colours[find_ours(&theme->table.colour_names, name)] = value;
}

const char *theme_our_folder(const struct theme *theme)
{
    return theme->our_folder;
}

struct theme_files theme_files(const struct theme *theme, enum theme_kind kind)
{
    return theme->index.files[kind];
}

const char *theme_named_sprite(const struct theme *theme, const char *pack, const char *picture)
{
    return map_named_sprite(&theme->index, pack, picture);
}

const char *theme_tile_sprite(const struct theme *theme, const char *pack, const char *path)
{
    return map_tile_sprite(&theme->index, pack, path);
}
