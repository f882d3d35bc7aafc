#include "base/text.h"

#include <ctype.h>
#include <inttypes.h>
#include <stdio.h>
#include <string.h>

#include "base/format.h"

enum { REPLACEMENT_CHARACTER = 0xfffd };

// Drops what cutting has left of a last character.
static void end_on_whole_character(char *text)
{
    char *last = strchr(text, '\0');
    while (last > text && (*--last & 0xc0) == 0x80)
        continue;
    if (!text_is_utf8(last))
        *last = '\0';
}

struct text text_format(const char *format, ...)
{
    struct text text;
    FORMAT_ARGUMENTS(text.chars, sizeof text.chars, format);
    if (strlen(text.chars) == sizeof text.chars - 1)
        end_on_whole_character(text.chars);
    return text;
}

struct text text_fill(const char *pattern, const char *first, const char *second)
{
    struct text text = {0};
    size_t length = 0;
    while (*pattern && length < sizeof text.chars - 1) {
        if (pattern[0] == '{' && (pattern[1] == '1' || pattern[1] == '2') && pattern[2] == '}') {
            const char *value = pattern[1] == '1' ? first : second;
            while (value && *value && length < sizeof text.chars - 1)
                text.chars[length++] = *value++;
            pattern += strlen("{1}");
        } else {
            text.chars[length++] = *pattern++;
        }
    }
    if (length == sizeof text.chars - 1)
        end_on_whole_character(text.chars);
    return text;
}

struct text text_fill_number(const char *pattern, int64_t number)
{
    return text_fill(pattern, text_format("%" PRId64, number).chars, NULL);
}

void text_copy(char *destination, size_t size, const char *source)
{
    if ((size_t)snprintf(destination, size, "%s", source) >= size)
        end_on_whole_character(destination);
}

struct text text_lower(const char *text)
{
    struct text lower = text_format("%s", text);
    for (char *c = lower.chars; *c; c++)
        *c = (char)tolower((unsigned char)*c);
    return lower;
}

uint32_t text_next_character(const char **text)
{
    const uint8_t lead = *(*text)++;
    if (lead < 0x80)
        return MAX(lead, ' ');
    int more = lead >= 0xf0 ? 3 : lead >= 0xe0 ? 2 : 1;
    uint32_t character = lead & 0x3f >> more;
    for (; more && (**text & 0xc0) == 0x80; more--)
        character = character << 6 | (*(*text)++ & 0x3f);
    return more || lead < 0xc2 || lead > 0xf4 ? REPLACEMENT_CHARACTER : character;
}

bool text_is_utf8(const char *text)
{
    while (*text)
        if (text_next_character(&text) == REPLACEMENT_CHARACTER)
            return false;
    return true;
}

bool text_equal(const char *a, const char *b)
{
    return strcmp(a, b) == 0;
}
