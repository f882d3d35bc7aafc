#include "app/imported.h"

#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "base/file.h"
#include "theme/theme.h"

struct path imported_folder(const char *state)
{
    return path_format("%s/imported", state);
}

struct path imported_themes(const char *state)
{
    return path_format("%s/imported/themes", state);
}

struct text imported_id(const char *state)
{
    struct error error;
    char *bytes =
        file_read(path_format("%s/imported/id", state).chars, sizeof(struct text), NULL, &error);
    const struct text id = text_format("%s", bytes ? bytes : "");
    free(bytes);
    return id;
}

void imported_read_settings(const char *state, struct config_import *import)
{
    // The id is read first. If an import comes in between, the id is then seen to have changed.
    *import = (struct config_import){.id = imported_id(state)};
    if (!import->id.chars[0])
        return;
    struct config saved;
    config_load(&saved, path_format("%s/imported/" SETTINGS_FILE_NAME, state).chars,
                &(struct problems){0});
    import->values = saved.file;
    memcpy(import->given, saved.given, sizeof import->given);
}

static bool is_there(const char *path)
{
    return access(path, F_OK) == 0;
}

static char *locate_theme(const char *state, const char *name, const char *from, const char *ours)
{
    const struct path path =
        path_format("%s/%s", imported_themes(state).chars, text_lower(name).chars);
    const bool is_bare = *name && *name != '.' && !strchr(name, '/');
    // Someone who types a name beside a folder of that name means the folder.
    const bool is_at_hand = text_equal(from, ".") && is_there(name);
    return is_bare && !is_at_hand && is_there(path.chars) ? allocate_text("%s\n", path.chars)
                                                          : theme_locate(name, from, ours);
}

static char *join(char *first, char *second)
{
    char *both = allocate_text("%s%s", first, second);
    free(first);
    free(second);
    return both;
}

char *imported_locate(const char *state, const char *setting, const char *from, const char *ours)
{
    char *folders = allocate_text("%s", "");
    while (*setting)
        folders =
            join(folders, locate_theme(state, config_take_folder(&setting).chars, from, ours));
    const struct path brand = path_format("%s/imported/brand", state);
    return is_there(brand.chars) ? join(folders, allocate_text("%s\n", brand.chars)) : folders;
}
