// Finds the pictures, tilesets and templates that an owner's maps use. The games read the maps
// again later, on another thread, by when every sprite must be known.
#include <dirent.h>
#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

#include "base/hash.h"
#include "gfx/picture.h"
#include "theme/file_names.h"
#include "theme/state.h"
#include "theme/tiled/map.h"

struct search {
    struct source source;
    char *root, *folder; // the real paths of the theme and of the pack's maps
    struct names placed; // the paths of the pictures that have been given a sprite
};

static struct text sprite_by_name(const char *pack, const char *picture)
{
    return file_name_folded(text_format("%s/%s", pack, picture).chars);
}

static struct text sprite_by_file_name(const char *pack, const char *path)
{
    return sprite_by_name(pack, file_name_stem(map_file_name(path)).chars);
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
    const char *name = map_file_name(path);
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
static void mark_used(struct search *search, const char *path)
{
    char *real = realpath(path, NULL);
    for (char *slash = real ? strchr(real, '\0') : NULL; slash; slash = strrchr(real, '/')) {
        *slash = '\0';
        names_add(&search->source.map_files->used, real);
    }
    free(real);
}

// A picture in the pack's art goes by its name, so that a later theme can override it. So does a
// copy of a known one among the originals, so that it follows upgrades. Any other is drawn from its
// own file, provided that is part of the theme.
static bool goes_by_path(const struct search *search, const char *real, bool is_known)
{
    if (!is_within(real, search->root))
        return is_within(real, search->folder);
    const struct text art = text_format(
        "%s/%s/art/[!_]!(*/*)", is_known ? "?(/" THEME_ORIGINALS ")" : "", search->source.pack);
    return !file_name_matches(real + strlen(search->root), art.chars);
}

static void place_picture(struct search *search, const char *map_path, const char *path)
{
    const struct source source = search->source;
    const struct text name = sprite_by_file_name(source.pack, path);
    const bool is_known = theme_find_file(source.theme, THEME_ART, name.chars);
    const bool is_known_art = is_known && file_name_matches(path, "*/art/!(*/*)");
    char *real = is_known_art ? realpath(path, NULL) : find_file(path);
    if (real && goes_by_path(search, real, is_known)) {
        // One in another format may have been exported to the pack's art.
        struct error error;
        if (picture_check(real, &error))
            theme_add_file(source.theme, THEME_ART, sprite_by_path(source.pack, path).chars, real);
        else
            theme_note(source.theme, "%s", error.message);
        mark_used(search, real);
    } else if (is_known && !is_known_art) {
        theme_note(source.theme, "%s: %s is not in the theme, so %s is drawn in its place",
                   map_path, path, name.chars);
    }
    free(real);
}

static void add_files(struct search *search, const struct map *map, const char *path)
{
    struct map_files *files = search->source.map_files;
    const char *pack = search->source.pack;
    for (int i = 1; i < map->files.count; i++)
        mark_used(search, map->files.by_index[i]);
    names_add(&files->placed, sprite_by_name(pack, map_text(map->properties, "emblem", "")).chars);
    for (const struct map_tile *tile = map->tiles; tile < map->tiles + map->tile_count; tile++) {
        if (!*tile->image)
            continue;
        names_add(tile->used ? &files->placed : &files->listed,
                  sprite_by_file_name(pack, tile->image).chars);
        const int count = search->placed.count;
        if (tile->used && names_add(&search->placed, tile->image) == count)
            place_picture(search, path, tile->image);
    }
}

static void read_file(struct search *search, const char *path, const char *our_maps)
{
    const enum map_file_type type = map_file_type(path);
    struct error reported_on_loading;
    struct map map;
    bool read = type == MAP_FILE_TILESET && map_init_tileset(&map, path, &reported_on_loading);
    for (int reading = 0; type == MAP_FILE_MAP && !read && reading < MAP_READING_COUNT; reading++)
        read = map_init_as(&map, reading, path, our_maps, &reported_on_loading);
    search->source.map_files->incomplete |= type == MAP_FILE_MAP && !read;
    if (read) {
        add_files(search, &map, path);
        map_finish(&map);
    }
}

void source_find_map_files(struct source source, const char *root, const char *folder,
                           const struct listing *listing)
{
    struct search search = {source, realpath(root, NULL), realpath(folder, NULL), {0}};
    char *our_maps = allocate_text("%s/%s/maps", source.theme->our_folder, source.pack);
    for (int i = 0; search.root && search.folder && i < listing->count; i++)
        read_file(&search, listing->paths[i], our_maps);
    free(our_maps);
    free(search.root);
    free(search.folder);
    names_finish(&search.placed);
}

bool source_is_used_by_a_map(struct source source, const char *path)
{
    char *real = realpath(path, NULL);
    const bool used = real && names_find(&source.map_files->used, real) >= 0;
    free(real);
    return used;
}

void map_files_finish(struct map_files *files)
{
    names_finish(&files->used);
    names_finish(&files->placed);
    names_finish(&files->listed);
}
