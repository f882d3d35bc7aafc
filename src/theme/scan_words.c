// Reads words.ini and colours.ini.
#include <ctype.h>
#include <stdlib.h>
#include <string.h>

#include "base/ini_file.h"
#include "base/suggestion.h"
#include "theme/scan.h"

enum { SUGGESTIONS_MAX = 100 };

// A heading that names a pack leads into it. Any other heading only groups lines.
static struct text name_of(const struct theme_scan *scan, const struct ini_entry *entry)
{
    if (strchr(entry->key, '/'))
        return text_format("%s", entry->key);
    const bool names_pack = name_table_find(&scan->theme->packs, entry->section) >= 0;
    return text_format("%s/%s", names_pack ? entry->section : scan->pack, entry->key);
}

static bool is_known(const struct theme_scan *scan, const struct name_table *names,
                     const char *what, const char *name, struct error *error)
{
    if (scan->is_ours || name_table_find(names, name) >= 0)
        return true;
    // Of a file that is no theme's at all, thousands of lines could be wrong.
    if (scan->problems->count > SUGGESTIONS_MAX || names->count == 0)
        return failure(error, "there is no %s \"%s\"", what, name);
    struct suggestion nearest = {.typed = name};
    for (int i = 0; i < names->count; i++)
        suggestion_consider(&nearest, names->by_index[i]);
    if (*name == '/')
        return failure(error, "\"%s\" is under no pack's heading; did you mean %s?", name + 1,
                       nearest.name);
    return failure(error, "there is no %s \"%s\"; did you mean %s?", what, name, nearest.name);
}

// Gives the first blank of `word`, such as "{1}", that `other` lacks.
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

// `ours` is the word as flapcade has it. An empty word hides it.
static bool can_replace(const char *word, const char *ours, struct error *error)
{
    struct text placeholder;
    if (!text_is_utf8(word))
        return failure(error, "not UTF-8 text; save the file as UTF-8");
    if (find_unmatched_placeholder(word, ours, &placeholder))
        return failure(error, "nothing fills in %s; ours is \"%s\"", placeholder.chars, ours);
    // Those with names, as in the shared score, are offered and not needed.
    if (*word && find_unmatched_placeholder(ours, word, &placeholder) &&
        isdigit((unsigned char)placeholder.chars[1]))
        return failure(error, "it lacks %s; ours is \"%s\"", placeholder.chars, ours);
    return true;
}

static bool read_word(void *context, const struct ini_entry *entry, struct error *error)
{
    const struct theme_scan *scan = context;
    struct theme *theme = scan->theme;
    const struct text name = name_of(scan, entry);
    const char *word = ini_entry_sentence(entry);
    if (!is_known(scan, &theme->word_names, "word", name.chars, error))
        return false;
    if (scan->is_ours) {
        theme_define_word(theme, name.chars, word);
        return true;
    }
    // The one word that is a list is never drawn.
    if (strlen(word) >= sizeof name.chars && !text_equal(name.chars, "cabinet/blocked-names"))
        return failure(error, "%s is longer than %zu bytes", entry->key, sizeof name.chars - 1);
    struct theme_word *known = &theme->words[name_table_find(&theme->word_names, name.chars)];
    if (!can_replace(word, known->ours, error))
        return failure(error, "%s: %s", entry->key, error->message);
    ini_entry_sets(entry, name.chars);
    free(known->theirs);
    known->theirs = allocate_text("%s", word);
    return true;
}

// As in CSS, each channel has one digit or two, and an alpha comes last.
static bool parse_colour(const char *text, colour *result)
{
    const char *digits = text + (*text == '#');
    const int length = (int)strspn(digits, "0123456789abcdefABCDEF");
    if (digits[length] || (length != 3 && length != 4 && length != 6 && length != 8))
        return false;
    const int width = length > 4 ? 2 : 1;
    uint32_t rgba = 0;
    for (int at = 0; at < 4 * width; at += width) {
        const char pair[] = {at < length ? digits[at] : 'f',
                             at < length ? digits[at + width - 1] : 'f', '\0'};
        rgba = rgba << 8 | (uint32_t)strtoul(pair, NULL, 16);
    }
    *result = rgba >> 8 | rgba << 24;
    return true;
}

static bool read_colour(void *context, const struct ini_entry *entry, struct error *error)
{
    const struct theme_scan *scan = context;
    struct theme *theme = scan->theme;
    const struct text name = name_of(scan, entry);
    colour value;
    if (!is_known(scan, &theme->colour_names, "colour", name.chars, error))
        return false;
    if (!parse_colour(entry->value, &value))
        return failure(error, "\"%s\" is not a colour such as #ff8800", entry->raw);
    ini_entry_sets(entry, name.chars);
    const int index = name_table_add(&theme->colour_names, name.chars);
    theme->colours = reallocate(theme->colours, theme->colour_names.count, sizeof(colour));
    theme->colours[index] = value;
    return true;
}

void scan_words(struct theme_scan scan, const char *path)
{
    ini_file_read(path, read_word, &scan, scan.problems);
}

void scan_colours(struct theme_scan scan, const char *path)
{
    ini_file_read(path, read_colour, &scan, scan.problems);
}
