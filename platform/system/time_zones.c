#include "platform/system/time_zones.h"

#include <stdio.h>
#include <string.h>
#include <unistd.h>

#include "base/path.h"

#define DATABASE "/usr/share/zoneinfo/"

// zone1970.tab would leave out such cities as Amsterdam and Oslo, which share another's clock.
void time_zones_list(struct name_table *names)
{
    FILE *table = fopen(DATABASE "zone.tab", "re");
    if (!table)
        return;
    char line[256], name[64];
    while (fgets(line, sizeof line, table))
        if (*line != '#' && sscanf(line, "%*s %*s %63s", name) == 1)
            name_table_add(names, name);
    fclose(table);
}

// The links are followed one by one, since the database's own would turn Vatican into Rome.
struct text time_zones_in_use(void)
{
    enum { LINKS_MAX = 4 };
    struct path at = path_format("/etc/localtime");
    if (!path_exists(at.chars))
        return text_format("UTC");
    for (int i = 0; i < LINKS_MAX; i++) {
        struct path target = {0};
        if (readlink(at.chars, target.chars, sizeof target.chars - 1) < 0)
            break;
        const char *found = strstr(target.chars, DATABASE);
        if (found)
            return text_format("%s", strstr(found, "/UTC") ? "UTC" : found + strlen(DATABASE));
        at = target;
    }
    return (struct text){0};
}
