#include "store/csv.h"

#include <ctype.h>
#include <string.h>

#include "base/text.h"
#include "store/model/scores.h"

static void print_field(FILE *out, const char *text, bool plain)
{
    const bool quoted = strpbrk(text, "\",;\t\r\n");
    if (quoted)
        fputc_unlocked('"', out);
    if (!plain)
        fputc_unlocked('\'', out);
    for (; *text; text++) {
        if (*text == '"')
            fputc_unlocked('"', out);
        fputc_unlocked(*text, out);
    }
    if (quoted)
        fputc_unlocked('"', out);
}

// A spreadsheet would take "=A1" for a formula and "007" for a number, but not after an apostrophe.
static bool stays_text(const char *text)
{
    const unsigned char first = text[0];
    return !first || !isascii(first) || isalpha(first) || text_equal(text, UNNAMED);
}

void csv_print_text(FILE *out, const char *text)
{
    print_field(out, text, stays_text(text));
}

// Levels are ordered by a number before a word, as "1-meadow", which is no number or date.
void csv_print_level(FILE *out, const char *level)
{
    char word[4] = "";
    const bool numbered = sscanf(level, "%*[0-9]%*[-_ ]%3[a-zA-Z]", word) == 1 && strlen(word) == 3;
    const bool month = strcasestr("jan feb mar apr may jun jul aug sep oct nov dec", word);
    print_field(out, level, stays_text(level) || (numbered && !month));
}
