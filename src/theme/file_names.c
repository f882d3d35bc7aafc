#include "theme/file_names.h"

#include <ctype.h>
#include <fnmatch.h>
#include <hb.h>
#include <string.h>

bool file_name_matches(const char *name, const char *pattern)
{
    return fnmatch(pattern, name, FNM_EXTMATCH | FNM_CASEFOLD) == 0;
}

struct text file_name_stem(const char *name)
{
    const char *ending = strrchr(name, '.');
    return text_lower(text_format("%.*s", ending ? (int)(ending - name) : INT16_MAX, name).chars);
}

static char *put_utf8(char *next, uint32_t character)
{
    static const uint8_t LEADS[] = {0, 0xc0, 0xe0, 0xf0};
    const int more = (character >= 0x80) + (character >= 0x800) + (character >= 0x10000);
    *next++ = (char)(LEADS[more] | character >> 6 * more);
    for (int i = more - 1; i >= 0; i--)
        *next++ = (char)(0x80 | (character >> 6 * i & 0x3f));
    return next;
}

struct text file_name_folded(const char *name)
{
    const struct text lower = text_lower(name);
    if (!text_is_utf8(lower.chars))
        return lower;
    // A composed letter is never longer than its parts.
    struct text folded = {0};
    char *letter = folded.chars, *end = letter;
    hb_codepoint_t last = 0;
    for (const char *next = lower.chars; *next;) {
        const uint32_t character = text_next_character(&next);
        hb_codepoint_t both;
        const bool joins =
            hb_unicode_compose(hb_unicode_funcs_get_default(), last, character, &both);
        last = joins ? both : character;
        letter = joins ? letter : end;
        end = put_utf8(letter, last);
    }
    *end = '\0';
    return folded;
}

// A camera that is set to Adobe RGB writes _, three characters of its maker's, and four digits.
bool file_name_is_from_camera(const char *name)
{
    return file_name_matches(name, "_@(dsc|dsf|mg_|img|igp|sam|[0-9][0-9a-z][0-9a-z]|"
                                   "[a-z][0-9][0-9a-z])[0-9][0-9][0-9][0-9][!0-9]*");
}

int file_name_compare_naturally(const char *a, const char *b)
{
    static const char DIGITS[] = "0123456789";
    const int as_text = strcmp(a, b);
    while (*a || *b) {
        size_t length = 1;
        if (isdigit((unsigned char)*a) && isdigit((unsigned char)*b)) {
            a += strspn(a, "0");
            b += strspn(b, "0");
            length = strspn(a, DIGITS);
            if (length != strspn(b, DIGITS))
                return length < strspn(b, DIGITS) ? -1 : 1;
        }
        const int order = strncmp(a, b, length);
        if (order)
            return order;
        a += length;
        b += length;
    }
    return as_text;
}
