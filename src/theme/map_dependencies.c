#include "theme/map_dependencies.h"

#include <dirent.h>
#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

#include "base/hash.h"
#include "base/path.h"
#include "gfx/image/picture.h"
#include "theme/file_names.h"
#include "theme/tiled/tilemap.h"

static struct text sprite_by_name(const char *pack, const char *picture)
{
    return file_name_folded(text_format("%s/%s", pack, picture).chars);
}

static struct text sprite_by_file_name(const char *pack, const char *path)
{
    return sprite_by_name(pack, file_name_stem(basename(path)).chars);
}

// The second slash keeps this name apart from every "PACK/NAME".
static struct text sprite_by_path(const char *pack, const char *path)
{
    return text_format("%s/map/%016" PRIx64, pack, hash_text(0, path));
}

const char *map_named_sprite(const struct asset_index *index, const char *pack, const char *picture)
{
    return asset_index_find(index, THEME_ART, sprite_by_name(pack, picture).chars);
}

const char *map_tile_sprite(const struct asset_index *index, const char *pack, const char *path)
{
    const char *own = asset_index_find(index, THEME_ART, sprite_by_path(pack, path).chars);
    return own ? own : asset_index_find(index, THEME_ART, sprite_by_file_name(pack, path).chars);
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
    const char *name = basename(path);
    const struct text wanted = file_name_folded(name);
    const struct path folder = path_format("%.*s.", (int)(name - path), path);
    DIR *listing = opendir(folder.chars);
    for (const struct dirent *entry; listing && !found && (entry = readdir(listing));)
        if (text_equal(file_name_folded(entry->d_name).chars, wanted.chars))
            found = realpath(path_format("%s/%s", folder.chars, entry->d_name).chars, NULL);
    if (listing)
        closedir(listing);
    return found;
}

// Adds a file and the folders above it to those that are used.
static void mark_used(struct dependency_search *search, const char *path)
{
    char *real = realpath(path, NULL);
    for (char *slash = real ? strchr(real, '\0') : NULL; slash; slash = strrchr(real, '/')) {
        *slash = '\0';
        name_table_add(&search->dependencies->used, real);
    }
    free(real);
}

// A picture in PACK/art is looked up by name, so that a later theme can override it. So is a copy
// of one of ours in originals/, so that it follows upgrades. Any other picture inside the theme
// gets a sprite of its own, named after its path.
static bool is_named_by_path(const struct dependency_search *search, const char *real,
                             bool is_known)
{
    if (!is_within(real, search->root))
        return is_within(real, search->folder);
    const struct text art = text_format("%s/%s/art/[!_]!(*/*)",
                                        is_known ? "?(/" THEME_ORIGINALS ")" : "", search->pack);
    return !file_name_matches(real + strlen(search->root), art.chars);
}

static void add_tile_picture(struct dependency_search *search, const char *map_path,
                             const char *path)
{
    const struct text name = sprite_by_file_name(search->pack, path);
    const bool is_known = asset_index_find(search->index, THEME_ART, name.chars);
    const bool is_known_art = is_known && file_name_matches(path, "*/art/!(*/*)");
    char *real = is_known_art ? realpath(path, NULL) : find_file(path);
    if (real && is_named_by_path(search, real, is_known)) {
        // An unreadable format is only a note, since PACK/art may hold an export of it.
        struct error error;
        if (picture_check(real, &error))
            asset_index_add(search->index, THEME_ART, sprite_by_path(search->pack, path).chars,
                            real);
        else
            asset_index_add_note(search->index, "%s", error.message);
        mark_used(search, real);
    } else if (is_known && !is_known_art) {
        asset_index_add_note(search->index,
                             "%s: %s is not in the theme, so %s is drawn in its place", map_path,
                             path, name.chars);
    }
    free(real);
}

static void add_files(struct dependency_search *search, const struct tilemap *map, const char *path)
{
    struct map_dependencies *files = search->dependencies;
    const char *pack = search->pack;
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
        const int count = search->pictures.count;
        if (tile->used && name_table_add(&search->pictures, tile->image) == count)
            add_tile_picture(search, path, tile->image);
    }
}

void map_dependencies_add(struct dependency_search *search, const char *path)
{
    const enum tilemap_file_type type = tilemap_file_type(path);
    struct error reported_on_loading;
    struct tilemap map;
    bool read =
        type == TILEMAP_FILE_TILESET && tilemap_init_tileset(&map, path, &reported_on_loading);
    for (int mode = 0; type == TILEMAP_FILE_MAP && !read && mode < TILEMAP_MODE_COUNT; mode++)
        read =
            tilemap_init(&map, mode, TRIG_PORTABLE, path, search->our_maps, &reported_on_loading);
    search->dependencies->incomplete |= type == TILEMAP_FILE_MAP && !read;
    if (read) {
        add_files(search, &map, path);
        tilemap_finish(&map);
    }
}

bool map_dependencies_include(const struct map_dependencies *files, const char *path)
{
    char *real = realpath(path, NULL);
    const bool used = real && name_table_find(&files->used, real) >= 0;
    free(real);
    return used;
}

void map_dependencies_finish(struct map_dependencies *files)
{
    name_table_finish(&files->used);
    name_table_finish(&files->placed);
    name_table_finish(&files->listed);
}
