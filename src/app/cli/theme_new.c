// `flapcade theme new DIR`. What it writes overrides nothing yet, so that whatever the owner leaves
// alone goes on following ours.
#include <dirent.h>
#include <errno.h>
#include <fnmatch.h>
#include <stdlib.h>
#include <string.h>

#include "app/cli/commands.h"
#include "app/theme_words.h"
#include "base/file.h"
#include "base/log.h"
#include "base/path.h"
#include "base/text.h"

enum { COPIED_MAX_BYTES = 64 << 20 };

static const char README[] =
    "This is a flapcade theme. It changes nothing yet, and what you leave alone stays ours.\n\n"
    "Logo             Save it as GAME/art/logo.png, .jpg or .svg, as in flap/art/logo.jpg.\n"
    "Slides           Put up to 20 pictures or photographs in cabinet/slides. Attract mode\n"
    "                 shows them between the games.\n"
    "Music            Save it as GAME/music/theme.mp3, or as WAV, Ogg, Opus, FLAC or AIFF.\n"
    "Words, colours   In PACK/words.ini or colours.ini, take the # off a line and change it.\n"
    "                 Words may be in any script, and may have hashtags.\n"
    "Art and effects  Find ours in originals/PACK/art or sounds. Save yours under the same\n"
    "                 name in PACK/art or sounds, in any of the formats above.\n"
    "Font             Save it as kit/font.ttf or kit/font.otf. Letters that it lacks come\n"
    "                 from ours, or from an installed font such as fonts-noto-core.\n"
    "Levels, tracks   Open a map of originals/sling/maps or originals/race/maps in Tiled, and\n"
    "                 use Save As to put it in sling/maps or race/maps, as .tmx or .tmj. A\n"
    "                 track's own pictures go in race/art.\n\n"
    "A GAME is flap, hop, sling or race, and a PACK is any folder here but originals.\n"
    "Nothing in originals overrides ours, nor does a file whose name begins with _,\n"
    "except a camera's _DSC0412.jpg.\n\n"
    "In this folder, check and preview it with:\n\n"
    "    flapcade check --set theme.dir=.\n"
    "    flapcade render --set theme.dir=. --seconds 60 --every 120 --frames _preview\n";

// A file to write. Its bytes end in a zero, and a writer may modify them.
struct theme_copy {
    const char *name; // "sling/maps/pieces.tsj"
    char *bytes;
    size_t size;
};

typedef void copy_writer(FILE *file, struct theme_copy copy);

static void write_same(FILE *file, struct theme_copy copy)
{
    fwrite(copy.bytes, 1, copy.size, file);
}

static void write_readme(FILE *file, struct theme_copy copy)
{
    (void)copy;
    fputs(README, file);
}

static void write_commented(FILE *file, struct theme_copy copy)
{
    fputs("; To change a line, take the # off its front. Save this file as UTF-8.\n\n", file);
    while (*copy.bytes) {
        const char *line = file_take_line(&copy.bytes);
        fprintf(file, "%s%s\n", *line && *line != ';' ? "#" : "", line);
    }
    if (text_equal(copy.name, "service/words.ini"))
        theme_words_print_settings(file);
}

// Points a tileset's pictures at originals/, so that a map copied next to it opens in Tiled.
static void write_tileset(FILE *file, struct theme_copy copy)
{
    static const char ART[] = "../art/";
    for (char *found; (found = strstr(copy.bytes, ART)); copy.bytes = found + strlen(ART))
        fprintf(file, "%.*s../../" THEME_ORIGINALS "/%.*s/art/", (int)(found - copy.bytes),
                copy.bytes, (int)strcspn(copy.name, "/"), copy.name);
    fputs(copy.bytes, file);
}

static bool create_file(const char *folder, struct theme_copy copy, copy_writer *writer,
                        struct error *error)
{
    const struct path path = path_format("%s/%s", folder, copy.name);
    FILE *file = fopen(path.chars, "wxe");
    if (file)
        writer(file, copy);
    const bool failed = !file || ferror(file);
    return !((file && fclose(file)) || failed) || failure(error, "%s: %m", path.chars);
}

static bool create_folder(const char *folder, const char *name, struct error *error)
{
    return file_make_folders(path_format("%s/%s", folder, name).chars, error);
}

// Our files, and the two folders that they are copied into.
struct theme_folders {
    const char *share, *theme, *originals;
};

static bool copy_file(const struct theme_folders *folders, const char *path, const char *name,
                      struct error *error)
{
    struct theme_copy copy = {.name = name};
    copy.bytes = file_read(path, COPIED_MAX_BYTES, &copy.size, error);
    const bool copied =
        copy.bytes && (fnmatch("*.ini", name, 0) == 0
                           ? create_file(folders->theme, copy, write_commented, error)
                           : create_file(folders->originals, copy, write_same, error) &&
                                 (fnmatch("*.tsj", name, 0) ||
                                  create_file(folders->theme, copy, write_tileset, error)));
    free(copy.bytes);
    return copied;
}

static int is_of_a_pack(const struct dirent *entry)
{
    return fnmatch("@(.*|" THEME_NOT_PACKS ")", entry->d_name, FNM_EXTMATCH) != 0;
}

// Not by fts, which in a 32-bit glibc can take a folder for empty and say nothing.
static bool copy_tree(const struct theme_folders *folders, const char *name, struct error *error)
{
    const struct path path = path_format("%s/%s", folders->share, name);
    struct dirent **entries = NULL;
    const int count = scandir(path.chars, &entries, is_of_a_pack, alphasort);
    bool copied;
    if (count >= 0)
        copied = create_folder(folders->theme, name, error) &&
                 create_folder(folders->originals, name, error);
    else if (errno == ENOTDIR)
        copied = copy_file(folders, path.chars, name, error);
    else
        copied = failure(error, "%s: %m", path.chars);
    for (int i = 0; i < count; i++) {
        const struct path inner = path_format("%s%s%s", name, *name ? "/" : "", entries[i]->d_name);
        copied = copied && copy_tree(folders, inner.chars, error);
        free(entries[i]);
    }
    free(entries);
    return copied;
}

static bool is_vacant(const char *folder, struct error *error)
{
    DIR *listing = opendir(folder);
    bool vacant = true;
    for (const struct dirent *entry; listing && (entry = readdir(listing));)
        vacant &= entry->d_name[0] == '.';
    if (listing)
        closedir(listing);
    return vacant || failure(error, "%s already has files in it; name a new folder", folder);
}

int command_theme(const struct options *options)
{
    const char *folder = options->arguments[1];
    if (!text_equal(options->arguments[0], "new") || !*folder) {
        log_message("usage: flapcade theme new DIR");
        return STATUS_USAGE;
    }
    if (strchr(folder, ',')) {
        log_message("%s: a theme's name cannot have a comma, which theme.dir puts between names",
                    folder);
        return STATUS_FAILURE;
    }
    struct error error;
    const struct theme_copy readme = {.name = "README.txt"};
    const struct path originals = path_format("%s/" THEME_ORIGINALS, folder);
    if (!is_vacant(folder, &error) ||
        !copy_tree(&(struct theme_folders){options->share, folder, originals.chars}, "", &error) ||
        !create_folder(folder, "cabinet/slides", &error) ||
        !create_file(folder, readme, write_readme, &error)) {
        log_message("%s", error.message);
        return STATUS_FAILURE;
    }
    printf("Started a theme in %s. Its README.txt says what goes where.\n", folder);
    return STATUS_OK;
}
