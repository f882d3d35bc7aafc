// Decides, for each file in a folder of art, sounds, music, maps or slides, whether it is used.
#include <limits.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>

#include "base/suggestion.h"
#include "gfx/image/picture.h"
#include "theme/file_names.h"
#include "theme/scan.h"
#include "theme/tiled/tilemap.h"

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
};

struct asset_candidate {
    const char *path, *file;
    int stem; // the same number for each file of the same name
    int rank; // how far down its kind's list its ending is
};

static int rank_of(enum theme_kind kind, const char *path, const char *file)
{
    const char *ending = strrchr(file, '.'), *endings = KINDS[kind].endings;
    const char *found = ending ? strcasestr(endings, text_format(" %s ", ending + 1).chars) : NULL;
    if (!found || (kind == THEME_MAP && tilemap_file_type(path) != TILEMAP_FILE_MAP))
        return NO_RANK;
    return (int)(found - endings);
}

// A map's name is in replays and tables, and a slide's sets its order, so those stay as they are.
static struct text name_of(struct theme_scan scan, enum theme_kind kind, const char *file)
{
    const struct text name = text_format("%s/%s", kind == THEME_SLIDE ? "slides" : scan.pack,
                                         file_name_stem(file).chars);
    return kind == THEME_ART && !scan.is_ours ? file_name_folded(name.chars) : name;
}

static void report_unknown(struct theme_scan scan, enum theme_kind kind, const char *name,
                           const char *path)
{
    const struct theme_files known = scan.theme->files[kind];
    struct suggestion nearest = {.typed = name};
    for (int i = 0; i < known.count && scan.problems->count < SUGGESTIONS_MAX; i++)
        suggestion_consider(&nearest, known.items[i].name);
    problems_add(scan.problems, "%s: there is no %s \"%s\"%s", path, KINDS[kind].noun, name,
                 nearest.name ? text_format("; did you mean %s?", nearest.name).chars : "");
}

static bool pack_has_maps(struct theme_scan scan)
{
    const struct text prefix = text_format("%s/", scan.pack);
    const struct theme_files maps = scan.theme->files[THEME_MAP];
    const int first = theme_upper_bound(scan.theme, THEME_MAP, prefix.chars);
    return first < maps.count &&
           strncmp(maps.items[first].name, prefix.chars, strlen(prefix.chars)) == 0;
}

static bool accept_slide(struct theme_scan scan, const char *name, const char *path)
{
    struct error error;
    const bool has_room = scan.theme->files[THEME_SLIDE].count < THEME_SLIDES_MAX ||
                          theme_find_file(scan.theme, THEME_SLIDE, name);
    if (!has_room)
        problems_add(scan.problems, "%s: a theme can have at most %d slides", path,
                     THEME_SLIDES_MAX);
    else if (!picture_check(path, &error))
        problems_add(scan.problems, "%s", error.message);
    else
        return true;
    return false;
}

// Takes a picture that has none of our names.
static bool accept_new_art(struct theme_scan scan, const char *name, const char *path)
{
    const struct map_dependencies *maps = scan.dependencies;
    if (name_table_find(&maps->placed, name) >= 0)
        return true;
    if (name_table_find(&maps->listed, name) >= 0)
        scan_note_skipped(scan, path, "it is in a tileset, but on no map");
    else if (maps->incomplete && pack_has_maps(scan))
        scan_note_skipped(scan, path, "no map that could be read uses it");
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
    if (theme_find_file(scan.theme, kind, name) || (kind == THEME_MAP && pack_has_maps(scan)))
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

static void note_shadowed(struct theme_scan scan, const struct asset_candidate *candidate,
                          const struct asset_candidate *export)
{
    if (is_newer(candidate->path, export->path))
        theme_add_note(
            scan.theme,
            "%s: is newer than %s, which is read in its place; if you have changed it, "
            "export it again%s",
            candidate->path, export->file,
            candidate->rank == NO_RANK ? "" : text_format(" or delete %s", export->file).chars);
    else
        scan_note_skipped(scan, candidate->path,
                          text_format("%s is read in its place", export->file).chars);
}

static bool could_be_map_dependency(const struct asset_candidate *candidate)
{
    return tilemap_file_type(candidate->path) != TILEMAP_FILE_OTHER ||
           rank_of(THEME_ART, candidate->path, candidate->file) != NO_RANK;
}

static void report_unread(struct theme_scan scan, enum theme_kind kind, const char *path)
{
    struct stat status;
    if (stat(path, &status) == 0 && S_ISDIR(status.st_mode))
        problems_add(scan.problems, "%s: is not used; move its files to the folder above", path);
    else
        problems_add(scan.problems, "%s: is not used; save it as %s", path, KINDS[kind].formats);
}

static void read_candidate(struct theme_scan scan, enum theme_kind kind,
                           const struct asset_candidate *candidate,
                           const struct asset_candidate *best)
{
    const struct text name = name_of(scan, kind, candidate->file);
    if (candidate->rank != NO_RANK && candidate->rank == best->rank) {
        if (scan.is_ours || accept_file(scan, kind, name.chars, candidate->path))
            theme_add_file(scan.theme, kind, name.chars, candidate->path);
    } else if (scan.is_ours || scan_is_used_by_a_map(scan, candidate->path)) {
        return;
    } else if (kind == THEME_MAP && candidate->rank == NO_RANK &&
               could_be_map_dependency(candidate)) {
        scan_note_skipped(scan, candidate->path, "no map uses it");
    } else if (best->rank != NO_RANK) {
        note_shadowed(scan, candidate, best);
    } else {
        report_unread(scan, kind, candidate->path);
    }
}

void scan_assets(struct theme_scan scan, enum theme_kind kind, const struct folder_listing *listing)
{
    struct name_table stems = {0};
    struct asset_candidate *candidates = allocate(listing->count + 1, sizeof *candidates);
    int *best = allocate(listing->count + 1, sizeof *best); // for each stem
    for (int i = 0; i < listing->count; i++) {
        const char *path = listing->paths[i], *file = listing_name(listing, i);
        const int stem_count = stems.count,
                  stem = name_table_add(&stems, file_name_stem(file).chars);
        candidates[i] = (struct asset_candidate){path, file, stem, rank_of(kind, path, file)};
        if (stem == stem_count || candidates[i].rank < candidates[best[stem]].rank)
            best[stem] = i;
    }
    for (int i = 0; i < listing->count; i++)
        read_candidate(scan, kind, &candidates[i], &candidates[best[candidates[i].stem]]);
    name_table_finish(&stems);
    free(candidates);
    free(best);
}
