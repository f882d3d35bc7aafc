#include "controls/profile.h"

#include <dirent.h>
#include <fnmatch.h>
#include <stdlib.h>
#include <string.h>

#include "base/ini_file.h"

static bool read_input_code(const char *name, int *code, struct error *error)
{
    *code = input_code_parse(name);
    return *code >= 0 ||
           failure(error, "\"%s\" is not a key such as KEY_A or an axis such as ABS_X-", name);
}

static bool read_input_codes(bool codes[INPUT_CODE_COUNT], const char *list, struct error *error)
{
    struct text names = text_format("%s", list);
    char *rest;
    for (char *name = strtok_r(names.chars, ", \t", &rest); name;
         name = strtok_r(NULL, ", \t", &rest)) {
        int code;
        if (!read_input_code(name, &code, error))
            return false;
        codes[code] = true;
    }
    return true;
}

static bool read_device_entry(struct profile *profile, const char *key, const char *value,
                              struct error *error)
{
    const struct {
        const char *key;
        struct text *text;
    } texts[] = {{"title", &profile->title},
                 {"note", &profile->note},
                 {"usb", &profile->usb},
                 {"name", &profile->name}};
    for (int i = 0; i < COUNT_OF(texts); i++) {
        if (text_equal(key, texts[i].key)) {
            TEXT_COPY(texts[i].text->chars, value);
            return true;
        }
    }
    if (text_equal(key, "has"))
        return read_input_codes(profile->needs, value, error);
    if (text_equal(key, "lacks"))
        return read_input_codes(profile->lacks, value, error);
    if (!text_equal(key, "players"))
        return failure(
            error, "\"%s\" is not one of title, note, usb, name, has, lacks, like, players", key);
    profile->map.by_port = strcasecmp(value, "by-port") == 0;
    return profile->map.by_port || strcasecmp(value, "fixed") == 0 ||
           failure(error, "players is fixed or by-port, not \"%s\"", value);
}

static bool read_map_entry(void *context, const struct ini_entry *entry, struct error *error)
{
    struct keymap *map = context;
    int code;
    enum action action;
    if (!text_equal(entry->section, "map"))
        return true;
    if (!read_input_code(entry->key, &code, error))
        return false;
    if (!action_parse(entry->value, &action))
        return failure(error, "\"%s\" is not an action such as p1.a or coin1", entry->value);
    map->actions[code] = action;
    return true;
}

struct profile_reader {
    struct profile *profile;
    const char *folder;
};

// The other profile's mistakes are reported when it is read for itself.
static bool copy_keymap(const struct profile_reader *reader, const char *name, struct error *error)
{
    char *path = allocate_text("%s/%s", reader->folder, name);
    const bool read =
        ini_file_read(path, read_map_entry, &reader->profile->map, &(struct problems){0});
    free(path);
    return read || failure(error, "there is no profile \"%s\" beside this one", name);
}

static bool read_entry(void *context, const struct ini_entry *entry, struct error *error)
{
    const struct profile_reader *reader = context;
    if (text_equal(entry->section, "map")) {
        ini_entry_sets(entry, entry->key);
        return read_map_entry(&reader->profile->map, entry, error);
    }
    if (!text_equal(entry->section, "device"))
        return failure(error, "\"%s\" is outside [device] and [map]", entry->key);
    if (text_equal(entry->key, "like"))
        return copy_keymap(reader, entry->value, error);
    return read_device_entry(reader->profile, entry->key, entry->value, error);
}

// Ids say more than a name, a name more than keys, and more keys more than fewer. 0 is for a
// profile that says nothing.
static int precision(const struct profile *profile)
{
    int keys = 0;
    for (int code = 0; code < INPUT_CODE_COUNT; code++)
        keys += profile->needs[code];
    return (2 * !!*profile->usb.chars + !!*profile->name.chars) * (INPUT_CODE_COUNT + 1) + keys;
}

static int is_profile(const struct dirent *entry)
{
    return fnmatch("*.ini", entry->d_name, FNM_PERIOD | FNM_CASEFOLD) == 0;
}

void profiles_init(struct profiles *profiles, const char *folder, struct problems *problems)
{
    *profiles = (struct profiles){0};
    struct dirent **files;
    const int count = scandir(folder, &files, is_profile, alphasort);
    if (count < 0) {
        problems_add(problems, "%s: %m", folder);
        return;
    }
    *profiles = (struct profiles){allocate(count, sizeof(struct profile)), count};
    for (int i = 0; i < count; i++) {
        struct profile *profile = &profiles->items[i];
        TEXT_COPY(profile->title.chars, files[i]->d_name);
        char *path = allocate_text("%s/%s", folder, files[i]->d_name);
        if (ini_file_read(path, read_entry, &(struct profile_reader){profile, folder}, problems) &&
            !precision(profile))
            problems_add(problems, "%s: [device] needs usb, name or has", path);
        free(path);
        free(files[i]);
    }
    free(files);
}

void profiles_finish(struct profiles *profiles)
{
    free(profiles->items);
}

static bool fits_any(struct text patterns, const char *text)
{
    bool fitting = !*patterns.chars;
    char *rest;
    for (char *pattern = strtok_r(patterns.chars, ", \t", &rest); pattern;
         pattern = strtok_r(NULL, ", \t", &rest))
        fitting |= fnmatch(pattern, text, FNM_CASEFOLD) == 0;
    return fitting;
}

static bool describes(const struct profile *profile, const struct device_info *info)
{
    for (int code = 0; code < INPUT_CODE_COUNT; code++)
        if ((input_code_exists(info, code) ? profile->lacks : profile->needs)[code])
            return false;
    return (!*profile->name.chars || fnmatch(profile->name.chars, info->name, FNM_CASEFOLD) == 0) &&
           fits_any(profile->usb, text_format("%04x:%04x", info->vendor, info->product).chars);
}

const struct profile *profiles_match(const struct profiles *profiles,
                                     const struct device_info *info)
{
    const struct profile *best = NULL;
    for (int i = 0; i < profiles->count; i++) {
        const struct profile *profile = &profiles->items[i];
        if (precision(profile) > (best ? precision(best) : 0) && describes(profile, info))
            best = profile;
    }
    return best;
}
