#include "theme/word_table.h"

#include <ctype.h>
#include <stdlib.h>
#include <string.h>

#include "base/colour_space.h"
#include "base/ini_file.h"
#include "base/suggestion.h"
#include "base/text.h"

enum { SUGGESTIONS_MAX = 100 };

// Returns "PACK/KEY". The pack is the [section] if that names one, or else the file's folder.
static struct text name_of(const struct word_file *file, const struct ini_entry *entry)
{
    if (strchr(entry->key, '/'))
        return text_format("%s", entry->key);
    const bool names_pack = name_table_find(&file->table->packs, entry->section) >= 0;
    return text_format("%s/%s", names_pack ? entry->section : file->pack, entry->key);
}

static bool is_known(const struct word_file *file, const struct name_table *names, const char *what,
                     const char *name, struct error *error)
{
    if (file->is_ours || name_table_find(names, name) >= 0)
        return true;
    // Suggestions are slow, and an unrelated INI file could have thousands of unknown names.
    if (file->problems->count > SUGGESTIONS_MAX || names->count == 0)
        return failure(error, "there is no %s \"%s\"", what, name);
    struct suggestion nearest = {.typed = name};
    for (int i = 0; i < names->count; i++)
        suggestion_consider(&nearest, names->by_index[i]);
    if (*name == '/')
        return failure(error, "\"%s\" is under no pack's heading; did you mean %s?", name + 1,
                       nearest.name);
    return failure(error, "there is no %s \"%s\"; did you mean %s?", what, name, nearest.name);
}

// Finds the first placeholder of `word`, such as "{1}", that `other` lacks.
static bool find_unmatched_placeholder(const char *word, const char *other,
                                       struct text *placeholder)
{
    for (const char *brace = word; (brace = strchr(brace, '{')); brace++) {
        *placeholder = text_format("%.*s", (int)strcspn(brace, "}") + 1, brace);
        if (!strstr(other, placeholder->chars))
            return true;
    }
    return false;
}

// A replacement must have the same placeholders as our text, or be empty to hide it.
static bool can_replace(const char *word, const char *ours, struct error *error)
{
    struct text placeholder;
    if (!text_is_utf8(word))
        return failure(error, "not UTF-8 text; save the file as UTF-8");
    if (find_unmatched_placeholder(word, ours, &placeholder))
        return failure(error, "nothing fills in %s; ours is \"%s\"", placeholder.chars, ours);
    // Numbered placeholders are required. Named ones, such as {score}, are optional.
    if (*word && find_unmatched_placeholder(ours, word, &placeholder) &&
        isdigit((unsigned char)placeholder.chars[1]))
        return failure(error, "it lacks %s; ours is \"%s\"", placeholder.chars, ours);
    return true;
}

static void replace_text(char **text, const char *word)
{
    free(*text);
    *text = allocate_text("%s", word);
}

void word_table_define(struct word_table *table, const char *name, const char *word)
{
    const int known = table->word_names.count;
    const int index = name_table_add(&table->word_names, name);
    if (index == known) {
        table->words = reallocate(table->words, known + 1, sizeof *table->words);
        table->words[index] = (struct word_text){0};
    }
    replace_text(&table->words[index].ours[LANGUAGE_ENGLISH], word);
}

// A theme that was made for an earlier release may still have these.
static bool is_retired(const char *name)
{
    static const char *const NAMES[] = {"service/delete-help", "service/in-the-file",
                                        "service/section-flap", "service/section-theme"};
    for (int i = 0; i < COUNT_OF(NAMES); i++)
        if (text_equal(NAMES[i], name))
            return true;
    return false;
}

static bool read_word(void *context, const struct ini_entry *entry, struct error *error)
{
    const struct word_file *file = context;
    struct word_table *table = file->table;
    const struct text name = name_of(file, entry);
    const char *word = ini_entry_sentence(entry);
    if (is_retired(name.chars))
        return true;
    if (!is_known(file, &table->word_names, "word", name.chars, error))
        return false;
    if (file->is_ours) {
        word_table_define(table, name.chars, word);
        return true;
    }
    // The list of blocked names is never drawn, so it has no limit.
    if (strlen(word) >= sizeof name.chars && !text_equal(name.chars, "cabinet/blocked-names"))
        return failure(error, "%s is longer than %zu bytes", entry->key, sizeof name.chars - 1);
    struct word_text *known = &table->words[name_table_find(&table->word_names, name.chars)];
    if (!can_replace(word, known->ours[LANGUAGE_ENGLISH], error))
        return failure(error, "%s: %s", entry->key, error->message);
    ini_entry_sets(entry, name.chars);
    replace_text(file->language ? &known->ours[file->language] : &known->theirs, word);
    return true;
}

static bool read_colour(void *context, const struct ini_entry *entry, struct error *error)
{
    const struct word_file *file = context;
    struct word_table *table = file->table;
    const struct text name = name_of(file, entry);
    colour value;
    if (!is_known(file, &table->colour_names, "colour", name.chars, error))
        return false;
    if (!colour_parse(entry->value, &value))
        return failure(error, "\"%s\" is not a colour such as #ff8800", entry->raw);
    ini_entry_sets(entry, name.chars);
    const int index = name_table_add(&table->colour_names, name.chars);
    table->colours = reallocate(table->colours, table->colour_names.count, sizeof(colour));
    table->colours[index] = value;
    return true;
}

void word_table_read_words(struct word_file file)
{
    ini_file_read(file.path, read_word, &file, file.problems);
}

void word_table_read_colours(struct word_file file)
{
    ini_file_read(file.path, read_colour, &file, file.problems);
}

void word_table_finish(struct word_table *table)
{
    for (int i = 0; i < table->word_names.count; i++) {
        for (int language = 0; language < LANGUAGE_COUNT; language++)
            free(table->words[i].ours[language]);
        free(table->words[i].theirs);
    }
    free(table->words);
    free(table->colours);
    name_table_finish(&table->packs);
    name_table_finish(&table->word_names);
    name_table_finish(&table->colour_names);
}
