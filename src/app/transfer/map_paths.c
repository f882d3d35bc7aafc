#include "app/transfer/map_paths.h"

#include <string.h>

#include "base/tree.h"
#include "games/list.h"
#include "theme/tiled/tilemap.h"

// It goes by the text alone, since the theme has no links and is yet to be moved to its place.
static bool stays_inside(const char *path, const char *theme)
{
    if (strncmp(path, theme, strlen(theme)) != 0 || path[strlen(theme)] != '/')
        return false;
    int depth = 0;
    for (path += strlen(theme); depth >= 0 && *(path += strspn(path, "/"));) {
        const size_t length = strcspn(path, "/");
        const bool is_dots = length <= 2 && strspn(path, ".") == length;
        depth += !is_dots ? 1 : length == 2 ? -1 : 0;
        path += length;
    }
    return depth >= 0;
}

static bool is_our_tileset(const char *path, const char *share)
{
    for (int i = 0; i < games_count(); i++)
        if (tree_is_file(
                path_format("%s/%s/maps/%s", share, games_at(i)->name, basename(path)).chars))
            return true;
    return false;
}

static void confine_file(const char *path, const char *theme, const char *share,
                         struct problems *faults)
{
    struct name_table references = {0};
    if (tilemap_file_type(path) != TILEMAP_FILE_OTHER)
        tilemap_list_references(path, &references);
    for (int i = 0; i < references.count; i++) {
        const char *other = references.by_index[i];
        if (stays_inside(other, theme) || is_our_tileset(other, share))
            continue;
        problems_add(faults, "%s: is left out; it needs \"%s\", which is outside its theme", path,
                     basename(other));
        tree_remove(path);
        break;
    }
    name_table_finish(&references);
}

void map_paths_confine(const char *path, const char *theme, const char *share,
                       struct problems *faults)
{
    struct name_table names = {0};
    if (!tree_list(path, &names))
        confine_file(path, theme, share, faults);
    for (int i = 0; i < names.count; i++)
        map_paths_confine(path_format("%s/%s", path, names.by_index[i]).chars, theme, share,
                          faults);
    name_table_finish(&names);
}
