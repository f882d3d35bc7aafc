#include "base/ini_file.h"

#include <ctype.h>
#include <ini.h>
#include <stdlib.h>
#include <string.h>

#include "base/file.h"
#include "base/log.h"
#include "base/name_table.h"
#include "base/text.h"

static const char BLANKS[] = " \t";

struct ini_file {
    const char *path;
    ini_entry_reader *reader;
    void *context;
    struct problems *problems;
    char *unread;
    int line;
    char *sentence;
    struct name_table set_names;
    int *set_lines; // by the index of a name
};

// inih's options are globals, so set them before any thread starts.
__attribute__((constructor)) static void configure_inih(void)
{
    ini_allow_multiline = false;
    ini_allow_inline_comments = false; // it would cut quoted values and ";)" short
    ini_allow_no_value = true;         // or else inih reports only the first wrong line
    ini_use_stack = false;
    ini_allow_realloc = false;
    ini_initial_alloc = ini_max_line = INI_FILE_MAX_BYTES + 1;
}

// Says whether a comment begins at `mark`. The blanks before it, if any, run from `gap`.
typedef bool comment_test(const char *mark, const char *gap);

// A colour such as #ff8800 is a value.
static bool begins_comment(const char *mark, const char *gap)
{
    return *mark == ';' || (*mark == '#' && (gap < mark || !isxdigit((unsigned char)mark[1])));
}

// A tab or three spaces sets a comment apart. Two spaces could be a typing slip.
static bool is_set_apart(const char *mark, const char *gap)
{
    return mark - gap > 2 || memchr(gap, '\t', mark - gap);
}

// "#EXPO", "#1", "#{1}" and ";-)" belong to the sentence.
static bool begins_comment_in_text(const char *mark, const char *gap)
{
    if (*mark != '#')
        return *mark == ';' && mark[1 + (mark[1] == '-')] != ')';
    const unsigned char next = (unsigned char)mark[1];
    const bool is_number = isdigit(next) || next == '{';
    const bool is_tag = isalpha(next) || next == '_' || !isascii(next);
    return !is_number && (!is_tag || is_set_apart(mark, gap));
}

// Returns the value without its quotes and comment. `*rest` is what follows it, blanks and all.
static char *unquoted_value(const char *raw, comment_test *is_comment, const char **rest)
{
    const char *closing = *raw == '"' || *raw == '\'' ? strchr(raw + 1, *raw) : NULL;
    if (closing && strchr("#;", closing[1 + strspn(closing + 1, BLANKS)])) {
        *rest = closing + 1;
        return allocate_text("%.*s", (int)(closing - raw - 1), raw + 1);
    }
    const char *end = raw;
    for (const char *word; *(word = end + strspn(end, BLANKS)) && !is_comment(word, end);)
        end = word + strcspn(word, BLANKS);
    *rest = end;
    return allocate_text("%.*s", (int)(end - raw), raw);
}

const char *ini_entry_sentence(const struct ini_entry *entry)
{
    struct ini_file *file = entry->file;
    const char *gap;
    free(file->sentence);
    file->sentence = unquoted_value(entry->raw, begins_comment_in_text, &gap);
    const char *comment = gap + strspn(gap, BLANKS);
    if (*comment && !is_set_apart(comment, gap))
        log_message("%s:%d: note: \"%s\" is taken as a comment; to keep it, quote the whole text",
                    file->path, file->line, comment);
    return file->sentence;
}

void ini_entry_sets(const struct ini_entry *entry, const char *name)
{
    struct ini_file *file = entry->file;
    const int known = file->set_names.count, index = name_table_add(&file->set_names, name);
    if (index == known)
        file->set_lines = allocate_one_more(file->set_lines, known, sizeof *file->set_lines);
    else
        log_message("%s:%d: note: %s is set again, so line %d has no effect", file->path,
                    file->line, name, file->set_lines[index]);
    file->set_lines[index] = file->line;
}

static void report_malformed(const struct ini_file *file)
{
    problems_add(file->problems, "%s:%d: expected \"name = value\" or \"[section]\"", file->path,
                 file->line);
}

// inih silently drops an entry that shares a line with its heading.
static bool is_malformed_heading(const char *line)
{
    const char *closing = strchr(line, ']');
    return line[strspn(line, BLANKS)] == '[' &&
           (!closing || closing[strcspn(closing, "=#;")] == '=');
}

// Feeds inih line by line, so that messages can give line numbers.
static char *next_line(char *buffer, int size, void *stream)
{
    struct ini_file *file = stream;
    if (!*file->unread)
        return NULL;
    file->line++;
    text_copy(buffer, size, file_take_line(&file->unread));
    if (is_malformed_heading(buffer))
        report_malformed(file);
    return buffer;
}

static struct text plain_name(const char *name)
{
    name += strspn(name, BLANKS);
    int length = (int)strlen(name);
    while (length > 0 && strchr(BLANKS, name[length - 1]))
        length--;
    return text_lower(text_format("%.*s", length, name).chars);
}

static int on_entry(void *user, const char *section, const char *key, const char *raw)
{
    struct ini_file *file = user;
    if (!raw) {
        report_malformed(file);
        return true;
    }
    const struct text heading = plain_name(section), name = plain_name(key);
    const char *rest;
    char *value = unquoted_value(raw, begins_comment, &rest);
    const struct ini_entry entry = {heading.chars, name.chars, value, raw, file};
    struct error error;
    if (!file->reader(file->context, &entry, &error))
        problems_add(file->problems, "%s:%d: %s", file->path, file->line, error.message);
    free(value);
    return true;
}

bool ini_file_read(const char *path, ini_entry_reader *reader, void *context,
                   struct problems *problems)
{
    struct error error;
    char *text = file_read_text(path, INI_FILE_MAX_BYTES, &error);
    if (!text) {
        problems_add(problems, "%s", error.message);
        return false;
    }
    struct ini_file file = {path, reader, context, problems, .unread = text};
    ini_parse_stream(next_line, &file, on_entry, &file);
    name_table_finish(&file.set_names);
    free(file.set_lines);
    free(file.sentence);
    free(text);
    return true;
}
