// Walks a theme's folder. Names match in any letter case.
#include <errno.h>
#include <stdlib.h>
#include <string.h>

#include "base/suggestion.h"
#include "theme/file_names.h"
#include "theme/scan.h"

#define DOCUMENT_NAMES "@(readme|licen[cs]e|copying|ofl)"

static const char *const FOLDERS[] = {[THEME_ART] = "art",
                                      [THEME_SOUND] = "sounds",
                                      [THEME_MUSIC] = "music",
                                      [THEME_MAP] = "maps",
                                      [THEME_SLIDE] = "slides"};

// Returns why an entry of that name is never read, or NULL. Slides and maps are named freely, so
// among them "Licensed bar.png" is no licence.
static const char *reason_to_skip(const char *file, enum theme_kind kind)
{
    if (file[0] == '_' && !(kind == THEME_SLIDE && file_name_is_from_camera(file)))
        return "its name begins with _";
    if (file[0] == '.' ||
        file_name_matches(file, "@(*~|*.bak|*.swp|*.tiled-*|thumbs.db|desktop.ini)"))
        return "a system or an editor left it";
    if (file_name_matches(file, THEME_ORIGINALS))
        return "it holds copies of our files";
    const bool has_free_name =
        (kind == THEME_SLIDE && file_name_matches(file, "*.@(png|jp?(e)g|svg)")) ||
        (kind == THEME_MAP && file_name_matches(file, "*.tm[xj]"));
    if (file_name_matches(file,
                          has_free_name ? DOCUMENT_NAMES ".*" : "@(" DOCUMENT_NAMES "*|*.md)"))
        return "it is for people to read";
    return NULL;
}

void scan_note_skipped(struct theme_scan scan, const char *path, const char *reason)
{
    if (!scan.is_ours && !scan_is_used_by_a_map(scan, path))
        theme_add_note(scan.theme, "%s: is passed over; %s", path, reason);
}

static const char *advice_on(struct theme_scan scan, int cause)
{
    if (cause == EACCES)
        return "; the cabinet's user must be able to read it";
    return scan.is_ours || *scan.pack ? "" : " (ours are deutsch and sweets)";
}

// Lists what may be read. `kind` is THEME_KIND_COUNT for a theme's or a pack's own folder.
static struct folder_listing list_folder(struct theme_scan scan, const char *path,
                                         enum theme_kind kind)
{
    struct folder_listing listing;
    if (!listing_init(&listing, path, kind == THEME_SLIDE ? file_name_compare_naturally : strcmp) &&
        scan.problems)
        problems_add(scan.problems, "%s: cannot be read as a theme's folder: %m%s", path,
                     advice_on(scan, errno));
    int kept = 0;
    for (int i = 0; i < listing.count; i++) {
        const char *reason = reason_to_skip(listing_name(&listing, i), kind);
        if (reason && scan.problems)
            scan_note_skipped(scan, listing.paths[i], reason);
        if (reason)
            free(listing.paths[i]);
        else
            listing.paths[kept++] = listing.paths[i];
    }
    listing.count = kept;
    return listing;
}

// Returns advice on an entry that is none of a theme's parts.
static struct text suggestion_for(struct theme_scan scan, const char *file)
{
    static const char *const FILES[] = {"words.ini", "colours.ini", "font.ttf", "font.otf"};
    if (file_name_matches(file, "*.@(ttf|otf|woff|woff2|ttc)"))
        return text_format("a font is read from font.ttf or font.otf");
    if (file_name_matches(file, "*.@(png|jpg|jpeg|svg|wav|ogg|flac|mp3|tmj|tmx)"))
        return text_format("it belongs in a folder such as flap/art, flap/sounds or sling/maps");

    struct suggestion nearest = {.typed = file};
    for (int i = 0; i < COUNT_OF(FILES); i++) {
        if (strncasecmp(file, FILES[i], strlen(FILES[i])) == 0)
            return text_format("did you mean %s?", FILES[i]);
        if (strchr(file, '.'))
            suggestion_consider(&nearest, FILES[i]);
    }
    for (int i = 0; *scan.pack && i < COUNT_OF(FOLDERS); i++)
        suggestion_consider(&nearest, FOLDERS[i]);
    for (int i = 0; !*scan.pack && i < scan.theme->packs.count; i++)
        suggestion_consider(&nearest, scan.theme->packs.by_index[i]);
    return text_format("did you mean %s? To keep it here, begin its name with _", nearest.name);
}

static void read_folder(struct theme_scan scan, const char *path);

// Returns false if the entry is no part of a theme.
static bool read_entry(struct theme_scan scan, const char *file, const char *path)
{
    for (int kind = 0; kind < COUNT_OF(FOLDERS); kind++) {
        if (file_name_matches(file, FOLDERS[kind]) && (*scan.pack || kind == THEME_SLIDE)) {
            struct folder_listing listing = list_folder(scan, path, kind);
            scan_assets(scan, kind, &listing);
            listing_finish(&listing);
            return true;
        }
    }
    const struct text pack = text_lower(file);
    if (file_name_matches(file, "words.ini")) {
        scan_words(scan, path);
    } else if (file_name_matches(file, "colo?(u)rs.ini")) {
        scan_colours(scan, path);
    } else if (file_name_matches(file, "font.@(ttf|otf)")) {
        theme_add_file(scan.theme, THEME_FONT, "kit/font", path);
    } else if (!*scan.pack &&
               (scan.is_ours ? !file_name_matches(file, "@(profiles|themes|*.*)")
                             : name_table_find(&scan.theme->packs, pack.chars) >= 0)) {
        name_table_add(&scan.theme->packs, pack.chars);
        scan.pack = pack.chars;
        read_folder(scan, path);
    } else {
        return false;
    }
    return true;
}

static void read_folder(struct theme_scan scan, const char *path)
{
    struct folder_listing listing = list_folder(scan, path, THEME_KIND_COUNT);
    for (int i = 0; i < listing.count; i++) {
        const char *file = listing_name(&listing, i), *inner = listing.paths[i];
        if (!read_entry(scan, file, inner) && !scan.is_ours && !scan_is_used_by_a_map(scan, inner))
            problems_add(scan.problems, "%s: is not used; %s", inner,
                         suggestion_for(scan, file).chars);
    }
    listing_finish(&listing);
}

static void find_pack_map_files(struct theme_scan scan, const char *root, const char *path)
{
    struct folder_listing parts = list_folder(scan, path, THEME_KIND_COUNT);
    for (int i = 0; i < parts.count; i++) {
        if (!file_name_matches(listing_name(&parts, i), FOLDERS[THEME_MAP]))
            continue;
        struct folder_listing maps = list_folder(scan, parts.paths[i], THEME_MAP);
        scan_map_dependencies(scan, root, parts.paths[i], &maps);
        listing_finish(&maps);
    }
    listing_finish(&parts);
}

// Goes through the maps first, and in silence, since they decide which other files are used.
static void find_map_files(struct theme_scan scan, const char *root)
{
    scan.problems = NULL;
    struct folder_listing packs = list_folder(scan, root, THEME_KIND_COUNT);
    for (int i = 0; i < packs.count; i++) {
        const struct text pack = text_lower(listing_name(&packs, i));
        scan.pack = pack.chars;
        if (name_table_find(&scan.theme->packs, pack.chars) >= 0)
            find_pack_map_files(scan, root, packs.paths[i]);
    }
    listing_finish(&packs);
}

void scan_theme(struct theme_scan scan, const char *path)
{
    struct map_dependencies dependencies = {0};
    scan.dependencies = &dependencies;
    if (!scan.is_ours)
        find_map_files(scan, path);
    read_folder(scan, path);
    map_dependencies_finish(&dependencies);
}
