#include "base/suggestion.h"

#include <ctype.h>
#include <string.h>

enum { COMPARED_BYTES = 63 };

// Returns how many letters must be added, dropped or changed to turn one name into the other.
static int edit_distance(const char *typed, const char *name)
{
    int row[COMPARED_BYTES + 1];
    const int length = (int)strnlen(name, COMPARED_BYTES);
    for (int i = 0; i < COUNT_OF(row); i++)
        row[i] = i;
    for (; *typed && row[0] < COMPARED_BYTES; typed++) {
        int diagonal = row[0]++;
        for (int i = 1; i <= length; i++) {
            const int changed = diagonal + (tolower((unsigned char)*typed) != name[i - 1]);
            diagonal = row[i];
            row[i] = MIN(changed, 1 + MIN(row[i], row[i - 1]));
        }
    }
    return row[length];
}

static const char *last_part(const char *name)
{
    const char *part = strchr(name, '\0');
    while (part > name && !strchr("./", part[-1]))
        part--;
    return part;
}

void suggestion_consider(struct suggestion *suggestion, const char *name)
{
    const int distance = edit_distance(suggestion->typed, name) +
                         2 * edit_distance(last_part(suggestion->typed), last_part(name));
    if (!suggestion->name || distance < suggestion->distance)
        *suggestion = (struct suggestion){suggestion->typed, name, distance};
}
