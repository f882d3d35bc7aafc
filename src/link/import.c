#include "link/import.h"

#include <string.h>

enum { WIFI_ANSWER_MS = 60000 };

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
                        : wifi->network[0] && !path_exists(WIFI_SOCKET)
                            ? "only the images join Wi-Fi; here, use the system's own tools"
                            : NULL;
    if (fault)
        problems_add(faults, "[wifi] is left out; %s", fault);
    if (fault || import->wifi_is_wrong)
        *wifi = (struct wifi_request){0};
    wifi->action = WIFI_SAVE;
}

bool link_import_changes_link(const struct link_import *import)
{
    return link_config_hash(&import->before) != link_config_hash(&import->after);
}

static bool save_wifi(const struct wifi_request *request, struct error *error)
{
    struct wifi_status status = {0};
    struct channel channel = wifi_ask(request, &status);
    while (channel.open) {
        struct pollfd watched = channel_pollfd(&channel);
        if (poll(&watched, 1, WIFI_ANSWER_MS) <= 0)
            break;
        wifi_exchange(&channel, &status);
    }
    channel_close(&channel);
    return status.result == WIFI_SAVED || failure(error, "the Wi-Fi network could not be saved");
}

bool link_import_commit(const struct link_import *import, const char *state, struct error *error)
{
    return (!link_import_changes_link(import) || link_config_save(&import->after, state, error)) &&
           (!link_import_changes_wifi(import) || save_wifi(&import->wifi, error));
}
