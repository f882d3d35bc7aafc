// Decides, for each file in a folder of art, sounds, music, maps or slides, whether it is used.
#include <limits.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>

#include "base/nearest.h"
#include "gfx/picture.h"
#include "theme/file_names.h"
#include "theme/state.h"
#include "theme/tiled/map.h"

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

struct entry {
    const char *path, *file;
    int stem; // the same number for each file of the same name
    int rank; // how far down its kind's list its ending is
};

static int rank_of(enum theme_kind kind, const char *path, const char *file)
{
    const char *ending = strrchr(file, '.'), *endings = KINDS[kind].endings;
    const char *found = ending ? strcasestr(endings, text_format(" %s ", ending + 1).chars) : NULL;
    if (!found || (kind == THEME_MAP && map_file_type(path) != MAP_FILE_MAP))
        return NO_RANK;
    return (int)(found - endings);
}

// A map's name is in replays and tables, and a slide's sets its order, so those stay as they are.
static struct text name_of(struct source source, enum theme_kind kind, const char *file)
{
    const struct text name = text_format("%s/%s", kind == THEME_SLIDE ? "slides" : source.pack,
                                         file_name_stem(file).chars);
    return kind == THEME_ART && !source.is_ours ? file_name_folded(name.chars) : name;
}

static void report_unknown(struct source source, enum theme_kind kind, const char *name,
                           const char *path)
{
    const struct theme_files known = source.theme->files[kind];
    struct nearest nearest = {.typed = name};
    for (int i = 0; i < known.count && source.problems->count < SUGGESTIONS_MAX; i++)
        nearest_offer(&nearest, known.items[i].name);
    problems_add(source.problems, "%s: there is no %s \"%s\"%s", path, KINDS[kind].noun, name,
                 nearest.name ? text_format("; did you mean %s?", nearest.name).chars : "");
}

static bool pack_has_maps(struct source source)
{
    const struct text prefix = text_format("%s/", source.pack);
    const struct theme_files maps = source.theme->files[THEME_MAP];
    const int first = theme_place_of(source.theme, THEME_MAP, prefix.chars);
    return first < maps.count &&
           strncmp(maps.items[first].name, prefix.chars, strlen(prefix.chars)) == 0;
}

static bool admit_slide(struct source source, const char *name, const char *path)
{
    struct error error;
    const bool has_room = source.theme->files[THEME_SLIDE].count < THEME_SLIDES_MAX ||
                          theme_find_file(source.theme, THEME_SLIDE, name);
    if (!has_room)
        problems_add(source.problems, "%s: a theme can have at most %d slides", path,
                     THEME_SLIDES_MAX);
    else if (!picture_check(path, &error))
        problems_add(source.problems, "%s", error.message);
    else
        return true;
    return false;
}

// Takes a picture that has none of our names.
static bool admit_new_art(struct source source, const char *name, const char *path)
{
    const struct map_files *maps = source.map_files;
    if (names_find(&maps->placed, name) >= 0)
        return true;
    if (names_find(&maps->listed, name) >= 0)
        source_pass_over(source, path, "it is in a tileset, but on no map");
    else if (maps->incomplete && pack_has_maps(source))
        source_pass_over(source, path, "no map that could be read uses it");
    else
        report_unknown(source, THEME_ART, name, path);
    return false;
}

// Says whether an owner's file would have any effect, and reports it if not.
static bool admit(struct source source, enum theme_kind kind, const char *name, const char *path)
{
    if (kind == THEME_SLIDE)
        return admit_slide(source, name, path);
    if (theme_find_file(source.theme, kind, name) || (kind == THEME_MAP && pack_has_maps(source)))
        return true;
    if (kind == THEME_ART)
        return admit_new_art(source, name, path);
    if (kind == THEME_MAP)
        problems_add(source.problems, "%s: %s has no maps", path, source.pack);
    else
        report_unknown(source, kind, name, path);
    return false;
}

static bool is_newer(const char *path, const char *than)
{
    struct stat a, b;
    return stat(path, &a) == 0 && stat(than, &b) == 0 &&
           (a.st_mtime != b.st_mtime ? a.st_mtime > b.st_mtime
                                     : a.st_mtim.tv_nsec > b.st_mtim.tv_nsec);
}

static void pass_over_source(struct source source, const struct entry *entry,
                             const struct entry *export)
{
    if (is_newer(entry->path, export->path))
        theme_note(source.theme,
                   "%s: is newer than %s, which is read in its place; if you have changed it, "
                   "export it again%s",
                   entry->path, export->file,
                   entry->rank == NO_RANK ? "" : text_format(" or delete %s", export->file).chars);
    else
        source_pass_over(source, entry->path,
                         text_format("%s is read in its place", export->file).chars);
}

static bool could_serve_a_map(const struct entry *entry)
{
    return map_file_type(entry->path) != MAP_FILE_OTHER ||
           rank_of(THEME_ART, entry->path, entry->file) != NO_RANK;
}

static void report_unread(struct source source, enum theme_kind kind, const char *path)
{
    struct stat status;
    if (stat(path, &status) == 0 && S_ISDIR(status.st_mode))
        problems_add(source.problems, "%s: is not used; move its files to the folder above", path);
    else
        problems_add(source.problems, "%s: is not used; save it as %s", path, KINDS[kind].formats);
}

static void read_entry(struct source source, enum theme_kind kind, const struct entry *entry,
                       const struct entry *best)
{
    const struct text name = name_of(source, kind, entry->file);
    if (entry->rank != NO_RANK && entry->rank == best->rank) {
        if (source.is_ours || admit(source, kind, name.chars, entry->path))
            theme_add_file(source.theme, kind, name.chars, entry->path);
    } else if (source.is_ours || source_is_used_by_a_map(source, entry->path)) {
        return;
    } else if (kind == THEME_MAP && entry->rank == NO_RANK && could_serve_a_map(entry)) {
        source_pass_over(source, entry->path, "no map uses it");
    } else if (best->rank != NO_RANK) {
        pass_over_source(source, entry, best);
    } else {
        report_unread(source, kind, entry->path);
    }
}

void source_read_files(struct source source, enum theme_kind kind, const struct listing *listing)
{
    struct names stems = {0};
    struct entry *entries = allocate(listing->count + 1, sizeof *entries);
    int *best = allocate(listing->count + 1, sizeof *best); // for each stem
    for (int i = 0; i < listing->count; i++) {
        const char *path = listing->paths[i], *file = listing_name(listing, i);
        const int stem_count = stems.count, stem = names_add(&stems, file_name_stem(file).chars);
        entries[i] = (struct entry){path, file, stem, rank_of(kind, path, file)};
        if (stem == stem_count || entries[i].rank < entries[best[stem]].rank)
            best[stem] = i;
    }
    for (int i = 0; i < listing->count; i++)
        read_entry(source, kind, &entries[i], &entries[best[entries[i].stem]]);
    names_finish(&stems);
    free(entries);
    free(best);
}
