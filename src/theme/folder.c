// Walks a theme's folder. Names match in any letter case.
#include <errno.h>
#include <stdlib.h>
#include <string.h>

#include "base/nearest.h"
#include "theme/file_names.h"
#include "theme/state.h"

#define PAPERWORK "@(readme|licen[cs]e|copying|ofl)"

static const char *const FOLDERS[] = {[THEME_ART] = "art",
                                      [THEME_SOUND] = "sounds",
                                      [THEME_MUSIC] = "music",
                                      [THEME_MAP] = "maps",
                                      [THEME_SLIDE] = "slides"};

// Returns why an entry of that name is never read, or NULL. Slides and maps are named freely, so
// among them "Licensed bar.png" is no licence.
static const char *reason_to_skip(const char *file, enum theme_kind kind)
{
    if (file[0] == '_' && !(kind == THEME_SLIDE && file_name_is_cameras(file)))
        return "its name begins with _";
    if (file[0] == '.' ||
        file_name_matches(file, "@(*~|*.bak|*.swp|*.tiled-*|thumbs.db|desktop.ini)"))
        return "a system or an editor left it";
    if (file_name_matches(file, THEME_ORIGINALS))
        return "it holds copies of our files";
    const bool is_free = (kind == THEME_SLIDE && file_name_matches(file, "*.@(png|jp?(e)g|svg)")) ||
                         (kind == THEME_MAP && file_name_matches(file, "*.tm[xj]"));
    if (file_name_matches(file, is_free ? PAPERWORK ".*" : "@(" PAPERWORK "*|*.md)"))
        return "it is for people to read";
    return NULL;
}

void source_pass_over(struct source source, const char *path, const char *reason)
{
    if (!source.is_ours && !source_is_used_by_a_map(source, path))
        theme_note(source.theme, "%s: is passed over; %s", path, reason);
}

static const char *advice_on(struct source source, int cause)
{
    if (cause == EACCES)
        return "; the cabinet's user must be able to read it";
    return source.is_ours || *source.pack ? "" : " (ours are deutsch and sweets)";
}

// Lists what may be read. `kind` is THEME_KIND_COUNT for a theme's or a pack's own folder.
static struct listing list(struct source source, const char *path, enum theme_kind kind)
{
    struct listing listing;
    if (!listing_init(&listing, path, kind == THEME_SLIDE ? file_name_compare_naturally : strcmp) &&
        source.problems)
        problems_add(source.problems, "%s: cannot be read as a theme's folder: %m%s", path,
                     advice_on(source, errno));
    int kept = 0;
    for (int i = 0; i < listing.count; i++) {
        const char *reason = reason_to_skip(listing_name(&listing, i), kind);
        if (reason && source.problems)
            source_pass_over(source, listing.paths[i], reason);
        if (reason)
            free(listing.paths[i]);
        else
            listing.paths[kept++] = listing.paths[i];
    }
    listing.count = kept;
    return listing;
}

// Returns advice on an entry that is none of a theme's parts.
static struct text what_was_meant(struct source source, const char *file)
{
    static const char *const FILES[] = {"words.ini", "colours.ini", "font.ttf", "font.otf"};
    if (file_name_matches(file, "*.@(ttf|otf|woff|woff2|ttc)"))
        return text_format("a font is read from font.ttf or font.otf");
    if (file_name_matches(file, "*.@(png|jpg|jpeg|svg|wav|ogg|flac|mp3|tmj|tmx)"))
        return text_format("it belongs in a folder such as flap/art, flap/sounds or sling/maps");

    struct nearest nearest = {.typed = file};
    for (int i = 0; i < COUNT_OF(FILES); i++) {
        if (strncasecmp(file, FILES[i], strlen(FILES[i])) == 0)
            return text_format("did you mean %s?", FILES[i]);
        if (strchr(file, '.'))
            nearest_offer(&nearest, FILES[i]);
    }
    for (int i = 0; *source.pack && i < COUNT_OF(FOLDERS); i++)
        nearest_offer(&nearest, FOLDERS[i]);
    for (int i = 0; !*source.pack && i < source.theme->packs.count; i++)
        nearest_offer(&nearest, source.theme->packs.by_index[i]);
    return text_format("did you mean %s? To keep it here, begin its name with _", nearest.name);
}

static void read_folder(struct source source, const char *path);

// Returns false if the entry is no part of a theme.
static bool read_entry(struct source source, const char *file, const char *path)
{
    for (int kind = 0; kind < COUNT_OF(FOLDERS); kind++) {
        if (file_name_matches(file, FOLDERS[kind]) && (*source.pack || kind == THEME_SLIDE)) {
            struct listing listing = list(source, path, kind);
            source_read_files(source, kind, &listing);
            listing_finish(&listing);
            return true;
        }
    }
    const struct text pack = text_lower(file);
    if (file_name_matches(file, "words.ini")) {
        source_read_words(source, path);
    } else if (file_name_matches(file, "colo?(u)rs.ini")) {
        source_read_colours(source, path);
    } else if (file_name_matches(file, "font.@(ttf|otf)")) {
        theme_add_file(source.theme, THEME_FONT, "kit/font", path);
    } else if (!*source.pack &&
               (source.is_ours ? !file_name_matches(file, "@(profiles|themes|*.*)")
                               : names_find(&source.theme->packs, pack.chars) >= 0)) {
        names_add(&source.theme->packs, pack.chars);
        source.pack = pack.chars;
        read_folder(source, path);
    } else {
        return false;
    }
    return true;
}

static void read_folder(struct source source, const char *path)
{
    struct listing listing = list(source, path, THEME_KIND_COUNT);
    for (int i = 0; i < listing.count; i++) {
        const char *file = listing_name(&listing, i), *inner = listing.paths[i];
        if (!read_entry(source, file, inner) && !source.is_ours &&
            !source_is_used_by_a_map(source, inner))
            problems_add(source.problems, "%s: is not used; %s", inner,
                         what_was_meant(source, file).chars);
    }
    listing_finish(&listing);
}

static void find_pack_map_files(struct source source, const char *root, const char *path)
{
    struct listing parts = list(source, path, THEME_KIND_COUNT);
    for (int i = 0; i < parts.count; i++) {
        if (!file_name_matches(listing_name(&parts, i), FOLDERS[THEME_MAP]))
            continue;
        struct listing maps = list(source, parts.paths[i], THEME_MAP);
        source_find_map_files(source, root, parts.paths[i], &maps);
        listing_finish(&maps);
    }
    listing_finish(&parts);
}

// Goes through the maps first, and in silence, since they decide which other files are used.
static void find_map_files(struct source source, const char *root)
{
    source.problems = NULL;
    struct listing packs = list(source, root, THEME_KIND_COUNT);
    for (int i = 0; i < packs.count; i++) {
        const struct text pack = text_lower(listing_name(&packs, i));
        source.pack = pack.chars;
        if (names_find(&source.theme->packs, pack.chars) >= 0)
            find_pack_map_files(source, root, packs.paths[i]);
    }
    listing_finish(&packs);
}

void source_read_folder(struct source source, const char *path)
{
    struct map_files map_files = {0};
    source.map_files = &map_files;
    if (!source.is_ours)
        find_map_files(source, path);
    read_folder(source, path);
    map_files_finish(&map_files);
}
