#include "theme/listing.h"

#include <dirent.h>
#include <stdlib.h>
#include <string.h>

#include "base/text.h"

struct name_order {
    int (*compare)(const char *a, const char *b);
};

static const char *name_in(const char *path)
{
    return strrchr(path, '/') + 1;
}

static int compare_paths(const void *a, const void *b, void *context)
{
    const struct name_order *order = context;
    return order->compare(name_in(*(char *const *)a), name_in(*(char *const *)b));
}

static int is_inside(const struct dirent *entry)
{
    return !text_equal(entry->d_name, ".") && !text_equal(entry->d_name, "..");
}

bool listing_init(struct folder_listing *listing, const char *folder,
                  int (*compare)(const char *a, const char *b))
{
    *listing = (struct folder_listing){0};
    struct dirent **entries = NULL;
    const int count = scandir(folder, &entries, is_inside, NULL);
    if (count < 0)
        return false;
    *listing = (struct folder_listing){allocate(count + 1, sizeof *listing->paths), count};
    for (int i = 0; i < count; i++) {
        listing->paths[i] = allocate_text("%s/%s", folder, entries[i]->d_name);
        free(entries[i]);
    }
    free(entries);
    qsort_r(listing->paths, count, sizeof *listing->paths, compare_paths,
            &(struct name_order){compare});
    return true;
}

void listing_finish(struct folder_listing *listing)
{
    for (int i = 0; i < listing->count; i++)
        free(listing->paths[i]);
    free(listing->paths);
}

const char *listing_name(const struct folder_listing *listing, int index)
{
    return name_in(listing->paths[index]);
}
