// Finds the pictures, tilesets and templates that an owner's maps use. The games read the maps
// again later, on another thread, by when every sprite must be known.
#include <dirent.h>
#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

#include "base/hash.h"
#include "gfx/image/picture.h"
#include "theme/file_names.h"
#include "theme/scan.h"
#include "theme/tiled/tilemap.h"

struct dependency_search {
    struct theme_scan scan;
    char *root, *folder;      // the real paths of the theme and of the pack's maps
    struct name_table placed; // the paths of the pictures that have been given a sprite
};

static struct text sprite_by_name(const char *pack, const char *picture)
{
    return file_name_folded(text_format("%s/%s", pack, picture).chars);
}

static struct text sprite_by_file_name(const char *pack, const char *path)
{
    return sprite_by_name(pack, file_name_stem(tilemap_file_name(path)).chars);
}

// No file's name has a second slash, so this is no other sprite's.
static struct text sprite_by_path(const char *pack, const char *path)
{
    return text_format("%s/map/%016" PRIx64, pack, hash_text(0, path));
}

const char *theme_named_sprite(const struct theme *theme, const char *pack, const char *picture)
{
    return theme_find_file(theme, THEME_ART, sprite_by_name(pack, picture).chars);
}

const char *theme_tile_sprite(const struct theme *theme, const char *pack, const char *path)
{
    const char *own = theme_find_file(theme, THEME_ART, sprite_by_path(pack, path).chars);
    return own ? own : theme_find_file(theme, THEME_ART, sprite_by_file_name(pack, path).chars);
}

static bool is_within(const char *path, const char *folder)
{
    return strncmp(path, folder, strlen(folder)) == 0 && path[strlen(folder)] == '/';
}

// Returns the real path of a file, whatever its letter case and the form of its accents, or NULL.
static char *find_file(const char *path)
{
    char *found = realpath(path, NULL);
    if (found)
        return found;
    const char *name = tilemap_file_name(path);
    const struct text wanted = file_name_folded(name);
    char *folder = allocate_text("%.*s.", (int)(name - path), path);
    DIR *listing = opendir(folder);
    for (const struct dirent *entry; listing && !found && (entry = readdir(listing));) {
        if (text_equal(file_name_folded(entry->d_name).chars, wanted.chars)) {
            char *other = allocate_text("%s/%s", folder, entry->d_name);
            found = realpath(other, NULL);
            free(other);
        }
    }
    if (listing)
        closedir(listing);
    free(folder);
    return found;
}

// Adds a file and the folders above it to those that are used.
static void mark_used(struct dependency_search *search, const char *path)
{
    char *real = realpath(path, NULL);
    for (char *slash = real ? strchr(real, '\0') : NULL; slash; slash = strrchr(real, '/')) {
        *slash = '\0';
        name_table_add(&search->scan.dependencies->used, real);
    }
    free(real);
}

// A picture in the pack's art goes by its name, so that a later theme can override it. So does a
// copy of a known one among the originals, so that it follows upgrades. Any other is drawn from its
// own file, provided that is part of the theme.
static bool is_named_by_path(const struct dependency_search *search, const char *real,
                             bool is_known)
{
    if (!is_within(real, search->root))
        return is_within(real, search->folder);
    const struct text art = text_format(
        "%s/%s/art/[!_]!(*/*)", is_known ? "?(/" THEME_ORIGINALS ")" : "", search->scan.pack);
    return !file_name_matches(real + strlen(search->root), art.chars);
}

static void add_tile_picture(struct dependency_search *search, const char *map_path,
                             const char *path)
{
    const struct theme_scan scan = search->scan;
    const struct text name = sprite_by_file_name(scan.pack, path);
    const bool is_known = theme_find_file(scan.theme, THEME_ART, name.chars);
    const bool is_known_art = is_known && file_name_matches(path, "*/art/!(*/*)");
    char *real = is_known_art ? realpath(path, NULL) : find_file(path);
    if (real && is_named_by_path(search, real, is_known)) {
        // One in another format may have been exported to the pack's art.
        struct error error;
        if (picture_check(real, &error))
            theme_add_file(scan.theme, THEME_ART, sprite_by_path(scan.pack, path).chars, real);
        else
            theme_add_note(scan.theme, "%s", error.message);
        mark_used(search, real);
    } else if (is_known && !is_known_art) {
        theme_add_note(scan.theme, "%s: %s is not in the theme, so %s is drawn in its place",
                       map_path, path, name.chars);
    }
    free(real);
}

static void add_files(struct dependency_search *search, const struct tilemap *map, const char *path)
{
    struct map_dependencies *files = search->scan.dependencies;
    const char *pack = search->scan.pack;
    for (int i = 1; i < map->files.count; i++)
        mark_used(search, map->files.by_index[i]);
    name_table_add(
        &files->placed,
        sprite_by_name(pack, tilemap_text_property(map->properties, "emblem", "")).chars);
    for (const struct tilemap_tile *tile = map->tiles; tile < map->tiles + map->tile_count;
         tile++) {
        if (!*tile->image)
            continue;
        name_table_add(tile->used ? &files->placed : &files->listed,
                       sprite_by_file_name(pack, tile->image).chars);
        const int count = search->placed.count;
        if (tile->used && name_table_add(&search->placed, tile->image) == count)
            add_tile_picture(search, path, tile->image);
    }
}

static void read_file(struct dependency_search *search, const char *path, const char *our_maps)
{
    const enum tilemap_file_type type = tilemap_file_type(path);
    struct error reported_on_loading;
    struct tilemap map;
    bool read =
        type == TILEMAP_FILE_TILESET && tilemap_init_tileset(&map, path, &reported_on_loading);
    for (int mode = 0; type == TILEMAP_FILE_MAP && !read && mode < TILEMAP_MODE_COUNT; mode++)
        read = tilemap_init_in_mode(&map, mode, path, our_maps, &reported_on_loading);
    search->scan.dependencies->incomplete |= type == TILEMAP_FILE_MAP && !read;
    if (read) {
        add_files(search, &map, path);
        tilemap_finish(&map);
    }
}

void scan_map_dependencies(struct theme_scan scan, const char *root, const char *folder,
                           const struct folder_listing *listing)
{
    struct dependency_search search = {scan, realpath(root, NULL), realpath(folder, NULL), {0}};
    char *our_maps = allocate_text("%s/%s/maps", scan.theme->our_folder, scan.pack);
    for (int i = 0; search.root && search.folder && i < listing->count; i++)
        read_file(&search, listing->paths[i], our_maps);
    free(our_maps);
    free(search.root);
    free(search.folder);
    name_table_finish(&search.placed);
}

bool scan_is_used_by_a_map(struct theme_scan scan, const char *path)
{
    char *real = realpath(path, NULL);
    const bool used = real && name_table_find(&scan.dependencies->used, real) >= 0;
    free(real);
    return used;
}

void map_dependencies_finish(struct map_dependencies *files)
{
    name_table_finish(&files->used);
    name_table_finish(&files->placed);
    name_table_finish(&files->listed);
}
