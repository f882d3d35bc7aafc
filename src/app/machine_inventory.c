#include "app/machine_inventory.h"

#include <dirent.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "app/imported.h"
#include "platform/system/time_zones.h"

// Adds the entries of a folder in which `inside` can be accessed in that mode.
static void add_entries(struct name_table *names, const char *folder, const char *inside, int mode)
{
    DIR *entries = opendir(folder);
    if (!entries)
        return;
    for (const struct dirent *entry; (entry = readdir(entries));)
        if (entry->d_name[0] != '.' &&
            access(path_format("%s/%s/%s", folder, entry->d_name, inside).chars, mode) == 0)
            name_table_add(names, entry->d_name);
    closedir(entries);
}

static int by_name(const void *a, const void *b)
{
    return strverscmp(*(char *const *)a, *(char *const *)b);
}

static void list(void *context, enum inventory_kind kind, struct name_table *names)
{
    const struct machine_inventory *machine = context;
    struct name_table found = {0};
    for (int i = 0; kind == INVENTORY_THEMES && i < COUNT_OF(machine->theme_folders); i++)
        add_entries(&found, machine->theme_folders[i].chars, ".", R_OK);
    if (kind == INVENTORY_LAMPS)
        add_entries(&found, "/sys/class/leds", "brightness", W_OK);
    if (kind == INVENTORY_TIME_ZONES)
        time_zones_list(&found);
    if (found.count)
        qsort((void *)found.by_index, (size_t)found.count, sizeof *found.by_index, by_name);
    for (int i = 0; i < found.count; i++)
        name_table_add(names, found.by_index[i]);
    name_table_finish(&found);
}

struct inventory machine_inventory_init(struct machine_inventory *machine, const char *share,
                                        const char *state)
{
    machine->theme_folders[0] = path_format("%s/themes", share);
    machine->theme_folders[1] = imported_themes(state);
    return (struct inventory){machine, list, time_zones_in_use};
}
