#include "link/import.h"

#include <stdlib.h>
#include <string.h>

#include "base/tree.h"
#include "link/messages.h"
#include "link/wifi_helper.h"

// A full name, such as link.key, works under any section.
static const char *key_in(const struct ini_entry *entry, const char *section)
{
    const char *dot = strchr(entry->key, '.');
    if (!dot)
        return text_equal(entry->section, section) ? entry->key : NULL;
    const struct text named = text_format("%.*s", (int)(dot - entry->key), entry->key);
    return text_equal(named.chars, section) ? dot + 1 : NULL;
}

bool link_import_takes(const struct ini_entry *entry)
{
    return key_in(entry, "link") || key_in(entry, "wifi");
}

static bool read_wifi(struct wifi_request *wifi, const char *key, const struct ini_entry *entry,
                      struct error *error)
{
    if (text_equal(key, "network") || text_equal(key, "ssid"))
        return wifi_set_network(wifi, ini_entry_sentence(entry), error);
    if (text_equal(key, "password"))
        return wifi_set_password(wifi, ini_entry_sentence(entry), error);
    return failure(error, "[wifi] has network and password, not %s", key);
}

bool link_import_read(void *context, const struct ini_entry *entry, struct error *error)
{
    struct link_import *import = context;
    const char *key = key_in(entry, "link");
    const bool good = key ? link_config_set(&import->after, key, entry->value, error)
                          : read_wifi(&import->wifi, key_in(entry, "wifi"), entry, error);
    import->gives_link |= key != NULL;
    import->gives_role |= key && text_equal(key, "role");
    *(key ? &import->link_is_wrong : &import->wifi_is_wrong) |= !good;
    return good;
}

static void settle_link(struct link_import *import, struct problems *faults)
{
    struct link_config *after = &import->after;
    struct error error;
    // One file can go round all the machines, and the hub stays the hub.
    const bool is_its_hub = !import->gives_role && import->before.role == LINK_ROLE_HUB &&
                            text_equal(after->key, import->before.key);
    if (!import->gives_role)
        after->role = LINK_ROLE_CABINET;
    if (after->role == LINK_ROLE_OFF)
        *after = (struct link_config){0};
    if (!import->gives_link || import->link_is_wrong || is_its_hub) {
        *after = import->before;
    } else if (!link_config_check(after, &error)) {
        problems_add(faults, "[link] is left out; %s", error.message);
        *after = import->before;
    }
}

void link_import_settle(struct link_import *import, const char *state, struct problems *faults)
{
    link_config_load(&import->before, link_config_path(state).chars, &(struct error){0});
    settle_link(import, faults);
    struct wifi_request *wifi = &import->wifi;
    const char *fault = import->wifi_is_wrong                    ? NULL
                        : wifi->password[0] && !wifi->network[0] ? "it names no network"
                        : wifi->network[0] && !wifi_helper_exists()
                            ? "only the images join Wi-Fi; here, use the system's own tools"
                            : NULL;
    if (fault)
        problems_add(faults, "[wifi] is left out; %s", fault);
    if (fault || import->wifi_is_wrong)
        *wifi = (struct wifi_request){0};
    wifi->action = WIFI_IMPORT;
    wifi->import = arc4random();
}

bool link_import_changes_link(const struct link_import *import)
{
    return link_config_hash(&import->before) != link_config_hash(&import->after);
}

struct link_import link_import_inverse(const struct link_import *import)
{
    struct link_import inverse = {.before = import->after,
                                  .after = import->before,
                                  .wifi = {.action = WIFI_UNDO, .import = import->wifi.import}};
    TEXT_COPY(inverse.wifi.network, import->wifi.network);
    return inverse;
}

static struct path wifi_path(const char *folder)
{
    return path_format("%s/wifi.json", folder);
}

bool link_import_write(const struct link_import *import, const char *folder)
{
    return (!link_import_changes_link(import) ||
            link_config_write(&import->after, link_config_path(folder).chars)) &&
           (!link_import_changes_wifi(import) ||
            message_save(wifi_path(folder).chars, wifi_message_of_request(&import->wifi)));
}

bool link_import_is_in(const char *folder)
{
    return tree_is_file(link_config_path(folder).chars) || tree_is_file(wifi_path(folder).chars);
}

struct link_import link_import_load(const char *folder, const char *state)
{
    struct link_import import = {0};
    const struct path link = link_config_path(folder);
    struct error ignored;
    link_config_load(&import.before, link_config_path(state).chars, &ignored);
    if (!tree_is_file(link.chars) || !link_config_load(&import.after, link.chars, &ignored))
        import.after = import.before;
    json_t *message = json_load_file(wifi_path(folder).chars, 0, NULL);
    if (!wifi_read_request(&import.wifi, message))
        import.wifi = (struct wifi_request){0};
    json_decref(message);
    return import;
}

static bool cross_off(const char *folder, const char *file, struct error *error)
{
    return (tree_remove(file) && tree_sync_names(folder)) || failure(error, "%s: %m", file);
}

bool link_import_apply(const char *folder, const char *state, struct error *error)
{
    if (!link_import_is_in(folder))
        return true;
    const struct link_import import = link_import_load(folder, state);
    return (!link_import_changes_link(&import) || link_config_save(&import.after, state, error)) &&
           cross_off(folder, link_config_path(folder).chars, error) &&
           (!link_import_changes_wifi(&import) || wifi_helper_save(&import.wifi) ||
            failure(error, "the Wi-Fi network is not saved yet; the cabinet will keep trying")) &&
           cross_off(folder, wifi_path(folder).chars, error);
}
