// Walks a theme's folder. Names match in any letter case.
#include <dirent.h>
#include <errno.h>
#include <fnmatch.h>
#include <limits.h>
#include <stdlib.h>
#include <string.h>

#include "base/nearest.h"
#include "theme/state.h"

// What systems and editors leave behind, and what an owner keeps for people to read.
static const char IGNORED[] = "@([._]*|*~|*.bak|*.swp|*.tiled-*|thumbs.db|desktop.ini|readme*|*.md|"
                              "licen[cs]e*|copying*|ofl*|" THEME_ORIGINALS ")";

static const char PICTURE_ENDINGS[] = " png jpg jpeg svg ";
static const char PICTURE_FORMATS[] = "PNG, JPEG or SVG";

// All that libsndfile reads, but for raw samples, which do not give their rate.
static const char SOUND_ENDINGS[] =
    " wav ogg flac opus oga mp3 mp2 mp1 m1a aiff aif aifc caf au snd "
    "w64 rf64 bwf wave voc iff svx 8svx sf ircam nist sph avr htk "
    "mat mpc paf pvf sd2 sds wve xi ";
static const char SOUND_FORMATS[] = "WAV, Ogg, Opus, FLAC, MP3 or AIFF";

// Of files that differ only in their endings, the one listed first is read: an export wins over
// the drawing or recording that it was made from.
static const struct {
    const char *folder, *endings, *formats;
} KINDS[] = {
    [THEME_ART] = {"art", PICTURE_ENDINGS, PICTURE_FORMATS},
    [THEME_SOUND] = {"sounds", SOUND_ENDINGS, SOUND_FORMATS},
    [THEME_MUSIC] = {"music", SOUND_ENDINGS, SOUND_FORMATS},
    [THEME_MAP] = {"maps", " tmj ", "Tiled JSON (.tmj, or .tsj for a tileset)"},
    [THEME_SLIDE] = {"slides", PICTURE_ENDINGS, PICTURE_FORMATS},
};

struct listing {
    struct dirent **entries;
    int count;
};

static bool matches(const char *name, const char *pattern)
{
    return fnmatch(pattern, name, FNM_EXTMATCH | FNM_CASEFOLD) == 0;
}

static int is_wanted(const struct dirent *entry)
{
    return !matches(entry->d_name, IGNORED);
}

static const char *advice_on(struct source source, int cause)
{
    if (cause == EACCES)
        return "; the cabinet's user must be able to read it";
    return source.is_ours || *source.pack ? "" : " (ours are deutsch and sweets)";
}

static struct listing list(struct source source, const char *path)
{
    struct listing listing = {0};
    listing.count = scandir(path, &listing.entries, is_wanted, alphasort);
    if (listing.count < 0)
        problems_add(source.problems, "%s: cannot be read as a theme's folder: %m%s", path,
                     advice_on(source, errno));
    return listing;
}

static void listing_finish(struct listing *listing)
{
    for (int i = 0; i < listing->count; i++)
        free(listing->entries[i]);
    free(listing->entries);
}

static struct text stem_of(const char *file)
{
    const char *ending = strrchr(file, '.');
    return text_lower(text_format("%.*s", ending ? (int)(ending - file) : INT16_MAX, file).chars);
}

// Returns how far down its kind's list a file's ending is, or INT_MAX if it is not there.
static int rank_of(const char *file, enum theme_kind kind)
{
    const char *ending = strrchr(file, '.'), *endings = KINDS[kind].endings;
    const char *found = ending ? strcasestr(endings, text_format(" %s ", ending + 1).chars) : NULL;
    return found ? (int)(found - endings) : INT_MAX;
}

static bool has_export(const struct listing *listing, const char *file, enum theme_kind kind)
{
    const struct text stem = stem_of(file);
    for (int i = 0; i < listing->count; i++) {
        const char *other = listing->entries[i]->d_name;
        if (text_equal(stem_of(other).chars, stem.chars) &&
            rank_of(other, kind) < rank_of(file, kind))
            return true;
    }
    return false;
}

static void read_kind(struct source source, enum theme_kind kind, const char *pack_path,
                      const char *folder)
{
    struct listing listing = list(source, folder);
    for (int i = 0; i < listing.count; i++) {
        const char *file = listing.entries[i]->d_name;
        char *path = allocate_text("%s/%s", folder, file);
        const struct text name =
            text_format("%s/%s", kind == THEME_SLIDE ? "slides" : source.pack, stem_of(file).chars);
        struct error error;
        const bool is_source = !source.is_ours && has_export(&listing, file, kind);
        if (is_source || rank_of(file, kind) == INT_MAX) {
            if (!source.is_ours && !is_source &&
                !(kind == THEME_MAP && matches(file, "*.@(tsj|tsx|png)")))
                problems_add(source.problems, "%s: is not used; save it as %s", path,
                             KINDS[kind].formats);
        } else if (source.is_ours ||
                   source_admit(source, kind, name.chars, path, pack_path, &error)) {
            theme_add_file(source.theme, kind, name.chars, path);
        } else {
            problems_add(source.problems, "%s", error.message);
        }
        free(path);
    }
    listing_finish(&listing);
}

// Returns advice on an entry that is none of a theme's parts.
static struct text what_was_meant(struct source source, const char *file)
{
    static const char *const FILES[] = {"words.ini", "colours.ini", "font.ttf", "font.otf"};
    if (matches(file, "*.@(ttf|otf|woff|woff2|ttc)"))
        return text_format("a font is read from font.ttf or font.otf");
    if (matches(file, "*.@(png|jpg|jpeg|svg|wav|ogg|flac|mp3|tmj)"))
        return text_format("it belongs in a folder such as flap/art, flap/sounds or sling/maps");

    struct nearest nearest = {.typed = file};
    for (int i = 0; i < COUNT_OF(FILES); i++) {
        if (strncasecmp(file, FILES[i], strlen(FILES[i])) == 0)
            return text_format("did you mean %s?", FILES[i]);
        if (strchr(file, '.'))
            nearest_offer(&nearest, FILES[i]);
    }
    for (int i = 0; *source.pack && i < COUNT_OF(KINDS); i++)
        nearest_offer(&nearest, KINDS[i].folder);
    for (int i = 0; !*source.pack && i < source.theme->packs.count; i++)
        nearest_offer(&nearest, source.theme->packs.by_index[i]);
    return text_format("did you mean %s? To keep it here, begin its name with _", nearest.name);
}

// Returns false if the entry is no part of a theme.
static bool read_entry(struct source source, const char *folder, const char *file, const char *path)
{
    for (int kind = 0; kind < COUNT_OF(KINDS); kind++) {
        if (matches(file, KINDS[kind].folder) && (*source.pack || kind == THEME_SLIDE)) {
            read_kind(source, kind, folder, path);
            return true;
        }
    }
    const struct text pack = text_lower(file);
    if (matches(file, "words.ini")) {
        source_read_words(source, path);
    } else if (matches(file, "colo?(u)rs.ini")) {
        source_read_colours(source, path);
    } else if (matches(file, "font.@(ttf|otf)")) {
        theme_add_file(source.theme, THEME_FONT, "kit/font", path);
    } else if (!*source.pack &&
               (source.is_ours ? !matches(file, "@(profiles|themes|*.*)")
                               : names_find(&source.theme->packs, pack.chars) >= 0)) {
        names_add(&source.theme->packs, pack.chars);
        source.pack = pack.chars;
        source_read_folder(source, path);
    } else {
        return false;
    }
    return true;
}

void source_read_folder(struct source source, const char *path)
{
    struct listing listing = list(source, path);
    for (int i = 0; i < listing.count; i++) {
        const char *file = listing.entries[i]->d_name;
        char *inner = allocate_text("%s/%s", path, file);
        if (!read_entry(source, path, file, inner) && !source.is_ours)
            problems_add(source.problems, "%s: is not used; %s", inner,
                         what_was_meant(source, file).chars);
        free(inner);
    }
    listing_finish(&listing);
}
