#include "settings/config.h"

#include <stdlib.h>
#include <string.h>

#include "base/ini_file.h"

static int index_of(const struct setting *setting)
{
    return (int)(setting - settings_at(0));
}

static struct text trimmed(const char *start, const char *end)
{
    while (start < end && strchr(" \t\"'", *start))
        start++;
    while (end > start && strchr(" \t\"'", end[-1]))
        end--;
    return text_format("%.*s", (int)(end - start), start);
}

struct text config_take_folder(const char **list)
{
    const char *start = *list, *end = strchrnul(start, ',');
    *list = end + (*end == ',');
    return trimmed(start, end);
}

static bool has_folder(const char *list, const char *folder)
{
    while (*list)
        if (text_equal(config_take_folder(&list).chars, folder))
            return true;
    return false;
}

char *config_join_folders(const char *earlier, const char *later)
{
    if (!*earlier)
        return allocate_text("%s", later);
    const struct text first = config_take_folder(&earlier);
    char *rest = config_join_folders(earlier, later);
    if (has_folder(later, first.chars))
        return rest;
    char *joined = allocate_text("%s, %s", first.chars, rest);
    free(rest);
    return joined;
}

// Themes are layered, so a second theme.dir line extends the list.
static bool adds_up(const struct setting *setting, const struct ini_entry *entry)
{
    return setting == SETTING(theme.dir) && *entry->value;
}

static bool parse_entry(const struct setting *setting, const struct ini_entry *entry,
                        struct settings *settings, struct error *error)
{
    if (adds_up(setting, entry)) {
        char *folders = config_join_folders(settings->theme.dir.chars, entry->value);
        const bool parsed = setting_parse(setting, folders, settings, error);
        free(folders);
        return parsed;
    }
    // A share.url with spaces holds a message, which may end in a hashtag.
    const bool is_sentence = setting == SETTING(share.url) && strchr(entry->value, ' ');
    return setting_parse(setting, is_sentence ? ini_entry_sentence(entry) : entry->value, settings,
                         error);
}

struct config_loader {
    struct config *config;
    struct config_extra extra;
};

static bool read_entry(void *context, const struct ini_entry *entry, struct error *error)
{
    const struct config_loader *loader = context;
    struct config *config = loader->config;
    if (loader->extra.takes && loader->extra.takes(entry))
        return loader->extra.read(loader->extra.context, entry, error);
    // A full name, as --set and the docs write it, works under any section.
    const struct text name = strchr(entry->key, '.') || !*entry->section
                                 ? text_format("%s", entry->key)
                                 : text_format("%s.%s", entry->section, entry->key);
    const struct setting *setting = settings_find(name.chars, error);
    struct settings changed = config->file;
    if (!setting || !parse_entry(setting, entry, &changed, error))
        return false;
    if (!adds_up(setting, entry))
        ini_entry_sets(entry, setting->name);
    config->file = changed;
    config->given[index_of(setting)] = true;
    return true;
}

bool config_load(struct config *config, const char *path, struct problems *problems)
{
    return config_load_with(config, path, (struct config_extra){0}, problems);
}

bool config_load_with(struct config *config, const char *path, struct config_extra extra,
                      struct problems *problems)
{
    assert(settings_count() <= SETTINGS_MAX);
    *config = (struct config){.file = settings_defaults()};
    const int problems_before = problems->count;
    const bool read =
        !path || ini_file_read(path, read_entry, &(struct config_loader){config, extra}, problems);

    // A mistyped name or heading could have meant any setting that the file does not give. None of
    // those may fall back to its default, or a typo would turn a paid cabinet free.
    for (int i = 0; i < settings_count(); i++)
        config->wrong[i] = problems->count > problems_before && !config->given[i];
    return read;
}

bool config_override(struct config *config, const char *assignment, struct error *error)
{
    const char *equals = strchr(assignment, '=');
    if (!equals)
        return failure(error, "\"%s\" is not of the form section.key=value", assignment);
    const struct setting *setting = settings_find(trimmed(assignment, equals).chars, error);
    const struct text value = trimmed(equals + 1, strchr(equals, '\0'));
    // `value` is truncated if too long, so pass the original and let the parser refuse it.
    const bool cut = strlen(equals + 1) >= sizeof value.chars;
    if (!setting ||
        !setting_parse(setting, cut ? equals + 1 : value.chars, &config->overrides, error))
        return false;
    config->overridden[index_of(setting)] = true;
    return true;
}

static struct text key_for(const char *source, const struct setting *setting)
{
    return text_format("%s:%s", source, setting->name);
}

// A stored value that this version no longer accepts is ignored.
static void apply(const struct setting *setting, const char *value, struct settings *settings)
{
    struct error error;
    if (value)
        setting_parse(setting, value, settings, &error);
}

static const char *stored(const struct config_storage *storage, const char *source,
                          const struct setting *setting)
{
    return storage ? storage->get(storage->context, key_for(source, setting).chars) : NULL;
}

static struct settings resolve(const struct config *config, const struct config_storage *storage,
                               bool with_menu)
{
    struct settings settings = config->file;
    for (int i = 0; i < settings_count(); i++) {
        const struct setting *setting = settings_at(i);
        if (config->wrong[i])
            apply(setting, stored(storage, "file", setting), &settings);
        if (with_menu)
            apply(setting, stored(storage, "menu", setting), &settings);
        if (config->overridden[i])
            apply(setting, setting_format(setting, &config->overrides).chars, &settings);
    }
    return settings;
}

struct settings config_resolve(const struct config *config, const struct config_storage *storage)
{
    return resolve(config, storage, true);
}

struct settings config_resolve_without_menu(const struct config *config,
                                            const struct config_storage *storage)
{
    return resolve(config, storage, false);
}

void config_store_menu_value(const struct setting *setting, const char *value,
                             const struct config_storage *storage)
{
    storage->set(storage->context, key_for("menu", setting).chars, value);
}

// The id is stored last, so an import that a power cut interrupts is stored again in full.
static void store_import(const struct config *config, const struct config_storage *storage)
{
    const struct config_import *import = &config->import;
    const char *last = storage->get(storage->context, IMPORT_KEY);
    if (!import->id.chars[0] || (last && text_equal(last, import->id.chars)))
        return;
    for (int i = 0; i < settings_count(); i++) {
        const struct setting *setting = settings_at(i);
        const struct text value = setting_format(setting, &import->values);
        const bool as_in_file =
            !config->wrong[i] &&
            text_equal(value.chars, setting_format(setting, &config->file).chars);
        if (import->given[i])
            config_store_menu_value(setting, as_in_file ? NULL : value.chars, storage);
    }
    storage->set(storage->context, IMPORT_KEY, import->id.chars);
}

void config_store_file_values(const struct config *config, const struct config_storage *storage)
{
    for (int i = 0; i < settings_count(); i++) {
        const struct setting *setting = settings_at(i);
        const char *last = stored(storage, "file", setting);
        const struct text now = setting_format(setting, &config->file);
        if (config->wrong[i] || text_equal(now.chars, last ? last : setting->fallback))
            continue;
        config_store_menu_value(setting, NULL, storage);
        // A value that is the default is not stored.
        storage->set(storage->context, key_for("file", setting).chars,
                     text_equal(now.chars, setting->fallback) ? NULL : now.chars);
    }
    store_import(config, storage);
}

bool config_is_overridden(const struct config *config, const struct setting *setting)
{
    return config->overridden[index_of(setting)];
}
