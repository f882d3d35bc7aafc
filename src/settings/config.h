// Works out the settings in force. From weakest to strongest, a value comes from: the default; the
// settings file, or its last good value if its line is now wrong; the service menu; and --set.
// An import sets values as the menu does.
// The last good values and the menu's must outlive the program, so the caller supplies storage.
#pragma once

#include "base/ini_file.h"
#include "settings/settings.h"

enum { SETTINGS_MAX = 160 };

// Where the storage keeps the id of the last import whose values it took.
#define IMPORT_KEY "import"

struct config_import {
    struct text id; // empty if there is none
    struct settings values;
    bool given[SETTINGS_MAX];
};

struct config {
    struct settings file, overrides;
    struct config_import import;
    bool given[SETTINGS_MAX];      // by the file
    bool wrong[SETTINGS_MAX];      // the file failed to give this one
    bool overridden[SETTINGS_MAX]; // by --set
};

// A key-value store. `get` returns NULL for a missing key, and setting NULL erases one.
struct config_storage {
    void *context;
    const char *(*get)(void *context, const char *key);
    void (*set)(void *context, const char *key, const char *value);
};

// Reads the file, if `path` is not NULL, and reports each wrong line. Returns false if it cannot be
// read at all; the config can be used even so.
bool config_load(struct config *config, const char *path, struct problems *problems);

// Entries that are no settings, and who reads them.
struct config_extra {
    bool (*takes)(const struct ini_entry *entry);
    ini_entry_reader *read;
    void *context;
};

bool config_load_with(struct config *config, const char *path, struct config_extra extra,
                      struct problems *problems);

// Takes "section.key=value".
bool config_override(struct config *config, const char *assignment, struct error *error);

// Each returns the settings in force, and writes nothing. `storage` is NULL if there is none yet.
struct settings config_resolve(const struct config *config, const struct config_storage *storage);
struct settings config_resolve_without_menu(const struct config *config,
                                            const struct config_storage *storage);

// Stores each value that has changed in the file, and erases the menu's value for it, so that the
// later edit wins. Then it stores the import's values, once for each id. Call it before resolving.
void config_store_file_values(const struct config *config, const struct config_storage *storage);

// Stores a value chosen in the menu. NULL erases it, so that the file's applies again.
void config_store_menu_value(const struct setting *setting, const char *value,
                             const struct config_storage *storage);

bool config_is_overridden(const struct config *config, const struct setting *setting);

// Takes the first folder off a list with commas, such as theme.dir.
struct text config_take_folder(const char **list);

// Joins two such lists, for the caller to free. A folder that is in both keeps its later place.
char *config_join_folders(const char *earlier, const char *later);
