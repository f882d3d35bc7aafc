#include "theme/scan.h"

#include <dirent.h>
#include <errno.h>
#include <limits.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>

#include "base/path.h"
#include "base/suggestion.h"
#include "gfx/image/picture.h"
#include "theme/file_names.h"
#include "theme/map_dependencies.h"
#include "theme/tiled/tilemap.h"

#define DOCUMENT_NAMES "@(readme|licen[cs]e|copying|ofl)"

static const char *const FOLDERS[] = {[THEME_ART] = "art",
                                      [THEME_SOUND] = "sounds",
                                      [THEME_MUSIC] = "music",
                                      [THEME_MAP] = "maps",
                                      [THEME_SLIDE] = "slides"};

enum {
    NO_RANK = INT_MAX,
    SUGGESTIONS_MAX = 100, // each is a search of all our names
};

static const char PICTURE_ENDINGS[] = " png jpg jpeg jpe jfif svg ";
static const char PICTURE_FORMATS[] = "PNG, JPEG or SVG";

// All that libsndfile reads, but for raw samples, which do not give their rate.
static const char SOUND_ENDINGS[] =
    " wav ogg flac opus oga mp3 mp2 mp1 mpa m1a aiff aif aifc caf au snd w64 rf64 bwf wave voc iff "
    "svx 8svx sf ircam nist sph avr htk mat mpc paf pvf sds wve xi ";
static const char SOUND_FORMATS[] = "WAV, MP3, Ogg, Opus, FLAC or AIFF";

// Of files that differ only in their endings, the one listed first is read: an export wins over
// the drawing or recording that it was made from.
static const struct {
    const char *noun, *endings, *formats;
} KINDS[] = {
    [THEME_ART] = {"picture", PICTURE_ENDINGS, PICTURE_FORMATS},
    [THEME_SOUND] = {"sound", SOUND_ENDINGS, SOUND_FORMATS},
    [THEME_MUSIC] = {"music", SOUND_ENDINGS, SOUND_FORMATS},
    [THEME_MAP] = {"map", " tmj json tmx xml ", "a Tiled map (.tmx or .tmj)"},
    [THEME_SLIDE] = {"slide", PICTURE_ENDINGS, PICTURE_FORMATS},
    [THEME_LOGO] = {"logo", PICTURE_ENDINGS, PICTURE_FORMATS},
};

// Where the walk is, and what it adds to.
struct theme_scan {
    struct asset_index *index;
    struct word_table *words;
    const char *our_folder;
    struct problems *problems; // NULL during the pass over the maps, which reports nothing
    bool is_ours;              // our folder defines names; an owner's can only use them
    const char *pack;          // empty at the top of the folder
    struct map_dependencies *dependencies;
};

struct asset_file {
    const char *path, *file;
    int stem; // the same for files that differ only in their endings
    int rank; // its ending's position in KINDS; the lowest is read
};

static void note_skipped(struct theme_scan scan, const char *path, const char *reason)
{
    if (!scan.is_ours && !map_dependencies_include(scan.dependencies, path))
        asset_index_add_note(scan.index, "%s: is passed over; %s", path, reason);
}

static int rank_of(enum theme_kind kind, const char *path, const char *file)
{
    const char *ending = strrchr(file, '.'), *endings = KINDS[kind].endings;
    const char *found = ending ? strcasestr(endings, text_format(" %s ", ending + 1).chars) : NULL;
    if (!found || (kind == THEME_MAP && tilemap_file_type(path) != TILEMAP_FILE_MAP))
        return NO_RANK;
    return (int)(found - endings);
}

// Only the names of art have their accents composed. A map's name is stored in replays and score
// tables, and a slide's sets its order.
static struct text name_of(struct theme_scan scan, enum theme_kind kind, const char *file)
{
    const struct text name = text_format("%s/%s", kind == THEME_SLIDE ? "slides" : scan.pack,
                                         file_name_stem(file).chars);
    return kind == THEME_ART && !scan.is_ours ? file_name_folded(name.chars) : name;
}

static void report_unknown(struct theme_scan scan, enum theme_kind kind, const char *name,
                           const char *path)
{
    const struct theme_files known = scan.index->files[kind];
    struct suggestion nearest = {.typed = name};
    for (int i = 0; i < known.count && scan.problems->count < SUGGESTIONS_MAX; i++)
        suggestion_consider(&nearest, known.items[i].name);
    problems_add(scan.problems, "%s: there is no %s \"%s\"%s", path, KINDS[kind].noun, name,
                 nearest.name ? text_format("; did you mean %s?", nearest.name).chars : "");
}

static bool pack_has_maps(struct theme_scan scan)
{
    const struct text prefix = text_format("%s/", scan.pack);
    const struct theme_files maps = scan.index->files[THEME_MAP];
    const int first = asset_index_upper_bound(scan.index, THEME_MAP, prefix.chars);
    return first < maps.count &&
           strncmp(maps.items[first].name, prefix.chars, strlen(prefix.chars)) == 0;
}

static bool accept_slide(struct theme_scan scan, const char *name, const char *path)
{
    struct error error;
    const bool has_room = scan.index->files[THEME_SLIDE].count < THEME_SLIDES_MAX ||
                          asset_index_find(scan.index, THEME_SLIDE, name);
    if (!has_room)
        problems_add(scan.problems, "%s: a theme can have at most %d slides", path,
                     THEME_SLIDES_MAX);
    else if (!picture_check(path, &error))
        problems_add(scan.problems, "%s", error.message);
    else
        return true;
    return false;
}

// A picture that overrides none of ours is used only if a map places it.
static bool accept_new_art(struct theme_scan scan, const char *name, const char *path)
{
    const struct map_dependencies *maps = scan.dependencies;
    if (name_table_find(&maps->placed, name) >= 0)
        return true;
    if (name_table_find(&maps->listed, name) >= 0)
        note_skipped(scan, path, "it is in a tileset, but on no map");
    else if (maps->incomplete && pack_has_maps(scan))
        note_skipped(scan, path, "no map that could be read uses it");
    else
        report_unknown(scan, THEME_ART, name, path);
    return false;
}

// Says whether an owner's file would have any effect, and reports it if not.
static bool accept_file(struct theme_scan scan, enum theme_kind kind, const char *name,
                        const char *path)
{
    if (kind == THEME_SLIDE)
        return accept_slide(scan, name, path);
    if (kind == THEME_LOGO || asset_index_find(scan.index, kind, name) ||
        (kind == THEME_MAP && pack_has_maps(scan)))
        return true;
    if (kind == THEME_ART)
        return accept_new_art(scan, name, path);
    if (kind == THEME_MAP)
        problems_add(scan.problems, "%s: %s has no maps", path, scan.pack);
    else
        report_unknown(scan, kind, name, path);
    return false;
}

static bool is_newer(const char *path, const char *than)
{
    struct stat a, b;
    return stat(path, &a) == 0 && stat(than, &b) == 0 &&
           (a.st_mtime != b.st_mtime ? a.st_mtime > b.st_mtime
                                     : a.st_mtim.tv_nsec > b.st_mtim.tv_nsec);
}

static void note_shadowed(struct theme_scan scan, const struct asset_file *asset,
                          const struct asset_file *export)
{
    if (is_newer(asset->path, export->path))
        asset_index_add_note(
            scan.index,
            "%s: is newer than %s, which is read in its place; if you have changed it, "
            "export it again%s",
            asset->path, export->file,
            asset->rank == NO_RANK ? "" : text_format(" or delete %s", export->file).chars);
    else
        note_skipped(scan, asset->path, text_format("%s is read in its place", export->file).chars);
}

static bool could_be_map_dependency(const struct asset_file *asset)
{
    return tilemap_file_type(asset->path) != TILEMAP_FILE_OTHER ||
           rank_of(THEME_ART, asset->path, asset->file) != NO_RANK;
}

static void report_unread(struct theme_scan scan, enum theme_kind kind, const char *path)
{
    struct stat status;
    if (stat(path, &status) == 0 && S_ISDIR(status.st_mode))
        problems_add(scan.problems, "%s: is not used; move its files to the folder above", path);
    else
        problems_add(scan.problems, "%s: is not used; save it as %s", path, KINDS[kind].formats);
}

static void read_asset(struct theme_scan scan, enum theme_kind kind, const struct asset_file *asset,
                       const struct asset_file *best)
{
    const struct text name = name_of(scan, kind, asset->file);
    if (asset->rank != NO_RANK && asset->rank == best->rank) {
        if (scan.is_ours || accept_file(scan, kind, name.chars, asset->path))
            asset_index_add(scan.index, kind, name.chars, asset->path);
    } else if (scan.is_ours || map_dependencies_include(scan.dependencies, asset->path)) {
        return;
    } else if (kind == THEME_MAP && asset->rank == NO_RANK && could_be_map_dependency(asset)) {
        note_skipped(scan, asset->path, "no map uses it");
    } else if (best->rank != NO_RANK) {
        note_shadowed(scan, asset, best);
    } else {
        report_unread(scan, kind, asset->path);
    }
}

static void read_assets(struct theme_scan scan, enum theme_kind kind,
                        const struct name_table *listing)
{
    struct name_table stems = {0};
    struct asset_file *assets = allocate(listing->count + 1, sizeof *assets);
    int *best = allocate(listing->count + 1, sizeof *best); // for each stem
    for (int i = 0; i < listing->count; i++) {
        const char *path = listing->by_index[i], *file = basename(path);
        const int stem_count = stems.count,
                  stem = name_table_add(&stems, file_name_stem(file).chars);
        assets[i] = (struct asset_file){path, file, stem, rank_of(kind, path, file)};
        if (stem == stem_count || assets[i].rank < assets[best[stem]].rank)
            best[stem] = i;
    }
    for (int i = 0; i < listing->count; i++)
        read_asset(scan, kind, &assets[i], &assets[best[assets[i].stem]]);
    name_table_finish(&stems);
    free(assets);
    free(best);
}

// Returns why an entry of that name is never read, or NULL. Slides and maps may have any name, so
// the slide "Licensed bar.png" must not be mistaken for a licence.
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

// Suggests what an unrecognised entry was meant to be.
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
    for (int i = 0; !*scan.pack && i < scan.words->packs.count; i++)
        suggestion_consider(&nearest, scan.words->packs.by_index[i]);
    return text_format("did you mean %s? To keep it here, begin its name with _", nearest.name);
}

static int compare_entries(const void *a, const void *b, void *kind)
{
    const struct dirent *const *first = a, *const *second = b;
    return asset_name_compare(*(enum theme_kind *)kind, (*first)->d_name, (*second)->d_name);
}

// Lists the paths that may be read, in order. `kind` is THEME_KIND_COUNT for a theme's or a
// pack's own folder.
static struct name_table list_folder(struct theme_scan scan, const char *path, enum theme_kind kind)
{
    struct dirent **entries = NULL;
    const int count = scandir(path, &entries, NULL, NULL);
    const char *hint = scan.is_ours || *scan.pack ? "" : " (ours are deutsch and sweets)";
    if (count < 0 && scan.problems)
        problems_add(scan.problems, "%s: cannot be read as a theme's folder: %m%s", path,
                     errno == EACCES ? "; the cabinet's user must be able to read it" : hint);
    if (count > 0)
        qsort_r(entries, count, sizeof(struct dirent *), compare_entries, &kind);
    struct name_table paths = {0};
    for (int i = 0; i < count; i++) {
        const char *file = entries[i]->d_name, *reason = reason_to_skip(file, kind);
        const struct path inner = path_format("%s/%s", path, file);
        if (!reason)
            name_table_add(&paths, inner.chars);
        else if (scan.problems && !file_name_matches(file, ".?(.)"))
            note_skipped(scan, inner.chars, reason);
        free(entries[i]);
    }
    free(entries);
    return paths;
}

static void read_folder(struct theme_scan scan, const char *path);

// Returns false if the entry is no part of a theme.
static bool read_entry(struct theme_scan scan, const char *file, const char *path)
{
    for (int kind = 0; kind < COUNT_OF(FOLDERS); kind++) {
        if (file_name_matches(file, FOLDERS[kind]) && (*scan.pack || kind == THEME_SLIDE)) {
            struct name_table listing = list_folder(scan, path, kind);
            read_assets(scan, kind, &listing);
            name_table_finish(&listing);
            return true;
        }
    }
    const struct text pack = text_lower(file);
    const struct word_file ini = {scan.words, path, scan.pack, scan.is_ours,
                                  .problems = scan.problems};
    if (file_name_matches(file, "words.ini")) {
        word_table_read_words(ini);
    } else if (file_name_matches(file, "colo?(u)rs.ini")) {
        word_table_read_colours(ini);
    } else if (file_name_matches(file, "font.@(ttf|otf)")) {
        asset_index_add(scan.index, THEME_FONT, "kit/font", path);
    } else if (!*scan.pack &&
               (scan.is_ours ? !file_name_matches(file, "@(" THEME_NOT_PACKS "|*.*)")
                             : name_table_find(&scan.words->packs, pack.chars) >= 0)) {
        name_table_add(&scan.words->packs, pack.chars);
        scan.pack = pack.chars;
        read_folder(scan, path);
    } else {
        return false;
    }
    return true;
}

static void read_folder(struct theme_scan scan, const char *path)
{
    struct name_table listing = list_folder(scan, path, THEME_KIND_COUNT), logos = {0};
    for (int i = 0; i < listing.count; i++) {
        const char *file = basename(listing.by_index[i]), *inner = listing.by_index[i];
        if (!*scan.pack && file_name_matches(file, "logo.+([!.])"))
            name_table_add(&logos, inner);
        else if (!read_entry(scan, file, inner) && !scan.is_ours &&
                 !map_dependencies_include(scan.dependencies, inner))
            problems_add(scan.problems, "%s: is not used; %s", inner,
                         suggestion_for(scan, file).chars);
    }
    read_assets(scan, THEME_LOGO, &logos);
    name_table_finish(&logos);
    name_table_finish(&listing);
}

static void find_pack_dependencies(struct theme_scan scan, const char *root, const char *path)
{
    const struct path our_maps = path_format("%s/%s/maps", scan.our_folder, scan.pack);
    struct name_table parts = list_folder(scan, path, THEME_KIND_COUNT);
    for (int part = 0; part < parts.count; part++) {
        if (!file_name_matches(basename(parts.by_index[part]), FOLDERS[THEME_MAP]))
            continue;
        struct name_table maps = list_folder(scan, parts.by_index[part], THEME_MAP);
        struct dependency_search search = {scan.dependencies, scan.index, scan.pack,
                                           .our_maps = our_maps.chars};
        search.root = realpath(root, NULL);
        search.folder = realpath(parts.by_index[part], NULL);
        for (int i = 0; search.root && search.folder && i < maps.count; i++)
            map_dependencies_add(&search, maps.by_index[i]);
        free(search.root);
        free(search.folder);
        name_table_finish(&search.pictures);
        name_table_finish(&maps);
    }
    name_table_finish(&parts);
}

// The maps are read in a pass of their own, since they decide which other files are used.
static void find_dependencies(struct theme_scan scan, const char *root)
{
    scan.problems = NULL;
    struct name_table packs = list_folder(scan, root, THEME_KIND_COUNT);
    for (int i = 0; i < packs.count; i++) {
        const struct text pack = text_lower(basename(packs.by_index[i]));
        scan.pack = pack.chars;
        if (name_table_find(&scan.words->packs, pack.chars) >= 0)
            find_pack_dependencies(scan, root, packs.by_index[i]);
    }
    name_table_finish(&packs);
}

void scan_theme(const char *path, const char *our_folder, struct asset_index *index,
                struct word_table *words, struct problems *problems)
{
    struct map_dependencies dependencies = {0};
    const struct theme_scan scan = {index,
                                    words,
                                    our_folder,
                                    problems,
                                    .is_ours = !our_folder,
                                    .pack = "",
                                    .dependencies = &dependencies};
    if (!scan.is_ours)
        find_dependencies(scan, path);
    read_folder(scan, path);
    map_dependencies_finish(&dependencies);
}
