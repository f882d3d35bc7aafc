#include "app/transfer/import_settings.h"

#include <libgen.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>

#include "app/imported.h"
#include "base/tree.h"
#include "theme/file_names.h"
#include "theme/theme.h"

#define THEMES_PREFIX "themes/"

static void set(const struct present *present, const struct setting *setting, const char *value,
                struct import_preview *preview)
{
    struct error error;
    if (text_equal(value, setting_format(setting, &preview->after).chars))
        return;
    if (config_is_overridden(&present->config, setting))
        problems_add(&preview->faults, "%s is fixed by --set, and stays as it is", setting->name);
    else if (!setting_parse(setting, value, &preview->after, &error))
        problems_add(&preview->faults, "%s", error.message);
}

static bool is_listed(const char *list, const char *name)
{
    while (*list)
        if (strcasecmp(config_take_folder(&list).chars, name) == 0)
            return true;
    return false;
}

static void append(struct path *list, const char *name)
{
    if (!is_listed(list->chars, name))
        *list = path_format("%s%s%s", list->chars, list->chars[0] ? ", " : "", name);
}

static const char *theme_name(const struct offered_item *item)
{
    const size_t length = strlen(THEMES_PREFIX);
    return strncmp(item->to, THEMES_PREFIX, length) == 0 ? item->to + length : NULL;
}

static bool is_imported_theme(const struct present *present, const char *name)
{
    return !strchr(name, '/') &&
           tree_is_folder(path_format("%s/%s", imported_themes(present->options->state).chars,
                                      text_lower(name).chars)
                              .chars);
}

// A path is never taken, so a stick cannot have the cabinet read a folder of its choosing.
static bool can_name_theme(const struct present *present, const struct offer *offer,
                           const char *name)
{
    if (is_listed(present->settings.theme.dir.chars, name))
        return true;
    if (strchr(name, '/') || *name == '.')
        return false;
    for (int i = 0; i < offer->count; i++)
        if (theme_name(&offer->items[i]) && !strcasecmp(theme_name(&offer->items[i]), name))
            return true;
    struct path file = path_format("%s", present->options->config);
    char *folder = theme_locate(name, dirname(file.chars), present->options->share);
    folder[strcspn(folder, "\n")] = '\0';
    const bool found = is_imported_theme(present, name) || path_exists(folder);
    free(folder);
    return found;
}

// The themes that come with an import are switched on, unless its file says which are to be.
static void take_themes(const struct present *present, const struct offer *offer, const char *given,
                        struct import_preview *preview)
{
    const char *before = present->settings.theme.dir.chars;
    struct path list = path_format("%s", given ? "" : before);
    bool all_found = true;
    for (const char *rest = given ? given : ""; *rest;) {
        const struct text name = config_take_folder(&rest);
        if (!name.chars[0])
            continue;
        append(&list, name.chars);
        if (can_name_theme(present, offer, name.chars))
            continue;
        all_found = false;
        problems_add(&preview->faults,
                     "%s: theme.dir is left as it is; put the theme \"%s\" beside this file, and "
                     "give only its name",
                     offer->settings, name.chars);
    }
    if (!all_found)
        list = path_format("%s", before);
    for (int i = 0; i < offer->count && !(given && *given && all_found); i++)
        if (theme_name(&offer->items[i]) && !offer->items[i].is_from_backup)
            append(&list, theme_name(&offer->items[i]));
    set(present, SETTING(theme.dir), list.chars, preview);
}

static bool offer_named_logo(const char *folder, struct offer *offer, const char *name)
{
    char *inside = realpath(folder, NULL);
    char *path = realpath(path_format("%s/%s", folder, name).chars, NULL);
    const bool found = inside && path && *name != '/' && tree_is_file(path) &&
                       strncmp(path, inside, strlen(inside)) == 0 && path[strlen(inside)] == '/';
    if (found)
        offer_set_logo(offer, path);
    free(inside);
    free(path);
    return found;
}

// brand.logo is never given a path. The picture is imported, and the setting left to find it.
static void take_logo(const struct present *present, const char *folder, struct offer *offer,
                      const char *given, struct import_preview *preview)
{
    const struct setting *setting = SETTING(brand.logo);
    const bool names_file = given && !file_name_matches(given, "?(auto|off)");
    if (names_file && !offer_named_logo(folder, offer, given) &&
        !text_equal(given, present->settings.brand.logo.chars))
        problems_add(&preview->faults, "%s: brand.logo is left out; put \"%s\" beside this file",
                     offer->settings, given);
    if (given && !names_file)
        set(present, setting, given, preview);
    else if (offer_has_logo(offer))
        set(present, setting, setting->fallback, preview);
}

// A device's name becomes part of a path, and ALSA's plug-ins can write files and run commands.
static bool reaches_outside(const struct setting *setting, const char *value)
{
    if (setting == SETTING(audio.device))
        return strpbrk(value, "/|{\\") || file_name_matches(value, "?(*[!a-z])@(file|tee)[:.]*");
    return setting->type == SETTING_TEXT && file_name_matches(value, "?(*/)../*");
}

void import_settings_take(const struct present *present, const char *folder, struct offer *offer,
                          struct import_preview *preview)
{
    struct config given;
    const bool is_file = offer->settings && tree_is_file(offer->settings);
    if (offer->settings && !is_file)
        problems_add(&preview->faults, "%s: is left out; it is a link or a folder, not a file",
                     offer->settings);
    config_load_with(&given, is_file ? offer->settings : NULL,
                     (struct config_extra){link_import_takes, link_import_read, &preview->link},
                     &preview->faults);
    link_import_settle(&preview->link, present->options->state, &preview->faults);
    const char *themes = NULL, *logo = NULL;
    for (int i = 0; i < settings_count(); i++) {
        const struct setting *setting = settings_at(i);
        const struct text value = setting_format(setting, &given.file);
        if (!given.given[i])
            continue;
        if (setting == SETTING(theme.dir))
            themes = given.file.theme.dir.chars;
        else if (setting == SETTING(brand.logo))
            logo = given.file.brand.logo.chars;
        else if (reaches_outside(setting, value.chars))
            problems_add(&preview->faults, "%s: %s is left out; it cannot name a file",
                         offer->settings, setting->name);
        else
            set(present, setting, value.chars, preview);
    }
    take_themes(present, offer, themes, preview);
    take_logo(present, folder, offer, logo, preview);
}

void import_settings_undo(const struct present *present, const char *path,
                          struct import_preview *preview)
{
    struct config given;
    config_load(&given, path, &preview->faults);
    for (int i = 0; i < settings_count(); i++)
        if (given.given[i])
            set(present, settings_at(i), setting_format(settings_at(i), &given.file).chars,
                preview);
}

void import_settings_drop_themes(const struct present *present, struct import_preview *preview)
{
    struct path list = {""};
    bool dropped = false;
    for (const char *rest = present->settings.theme.dir.chars; *rest;) {
        const struct text name = config_take_folder(&rest);
        if (is_imported_theme(present, name.chars))
            dropped = true;
        else
            append(&list, name.chars);
    }
    if (dropped)
        set(present, SETTING(theme.dir), list.chars, preview);
}
