#include "cabinet/placeholders.h"

#include <string.h>

#include "base/text.h"

static const struct placeholder *find_at(const char *pattern,
                                         const struct placeholder *placeholders, int count)
{
    for (int i = 0; i < count; i++)
        if (strncasecmp(pattern, placeholders[i].name, strlen(placeholders[i].name)) == 0)
            return &placeholders[i];
    return NULL;
}

struct filled_text placeholders_fill(const char *pattern, const struct placeholder *placeholders,
                                     int count)
{
    struct filled_text text = {0};
    size_t length = 0;
    while (*pattern && length < sizeof text.chars - 1) {
        const struct placeholder *found = find_at(pattern, placeholders, count);
        if (found) {
            text_copy(text.chars + length, sizeof text.chars - length, found->value);
            length += strlen(text.chars + length);
            pattern += strlen(found->name);
        } else {
            text.chars[length++] = *pattern++;
        }
    }
    return text;
}
