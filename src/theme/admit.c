// Decides whether a file of an owner's would ever be used.
#include <glob.h>
#include <stdlib.h>
#include <string.h>

#include "base/file.h"
#include "base/nearest.h"
#include "gfx/picture.h"
#include "theme/state.h"

enum { SEARCHED_MAX_BYTES = 8 << 20 };

// A map may bring pictures of its own.
static bool is_on_a_map(const char *pack_path, const char *name)
{
    char *pattern = allocate_text("%s/[Mm][Aa][Pp][Ss]/*.[Tt][MmSs][Jj]", pack_path);
    const char *stem = strchr(name, '/') + 1;
    const struct text as_image = text_format("%s.png\"", stem);
    const struct text as_property = text_format("\"%s\"", stem);
    glob_t maps = {0};
    glob(pattern, 0, NULL, &maps);
    bool found = false;
    for (size_t i = 0; i < maps.gl_pathc && !found; i++) {
        struct error reported_on_loading;
        char *text = file_read(maps.gl_pathv[i], SEARCHED_MAX_BYTES, NULL, &reported_on_loading);
        found = text && (strcasestr(text, as_image.chars) || strcasestr(text, as_property.chars));
        free(text);
    }
    globfree(&maps);
    free(pattern);
    return found;
}

static bool has_name(struct theme_files files, const char *name)
{
    for (int i = 0; i < files.count; i++)
        if (text_equal(files.items[i].name, name))
            return true;
    return false;
}

bool source_admit(struct source source, enum theme_kind kind, const char *name, const char *path,
                  const char *pack_path, struct error *error)
{
    const struct theme_files known = source.theme->files[kind];
    if (kind == THEME_SLIDE && known.count == THEME_SLIDES_MAX)
        return failure(error, "%s: a theme can have at most %d slides", path, THEME_SLIDES_MAX);
    if (kind == THEME_SLIDE)
        return picture_check(path, error);
    if (has_name(known, name))
        return true;

    struct nearest nearest = {.typed = name};
    bool pack_has_kind = false;
    for (int i = 0; i < known.count; i++) {
        nearest_offer(&nearest, known.items[i].name);
        pack_has_kind |= strncmp(known.items[i].name, name, strlen(source.pack) + 1) == 0;
    }
    if (kind == THEME_MAP)
        return pack_has_kind || failure(error, "%s: %s has no maps", path, source.pack);
    if (kind == THEME_ART && is_on_a_map(pack_path, name))
        return true;
    return failure(error, "%s: there is no %s \"%s\"; did you mean %s?", path,
                   kind == THEME_ART ? "picture" : (kind == THEME_SOUND ? "sound" : "music"), name,
                   nearest.name ? nearest.name : "another folder");
}
