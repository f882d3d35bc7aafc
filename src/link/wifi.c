#include "link/wifi.h"

#include <ctype.h>
#include <glob.h>
#include <string.h>

#include "link/messages.h"

enum { PASSPHRASE_MIN = 8, PASSPHRASE_MAX = 63, RAW_KEY_DIGITS = 64 };

bool wifi_is_available(void)
{
    glob_t found = {0};
    const bool available =
        path_exists(WIFI_SOCKET) && glob("/sys/class/ieee80211/*", GLOB_NOSORT, NULL, &found) == 0;
    globfree(&found);
    return available;
}

static bool has_control(const char *text)
{
    while (*text && !iscntrl((unsigned char)*text))
        text++;
    return *text;
}

bool wifi_set_network(struct wifi_request *request, const char *name, struct error *error)
{
    if (!*name || strlen(name) >= WIFI_NAME_SIZE || has_control(name) || !text_is_utf8(name))
        return failure(error, "a network's name is 1 to %d letters", WIFI_NAME_SIZE - 1);
    TEXT_COPY(request->network, name);
    return true;
}

bool wifi_set_password(struct wifi_request *request, const char *password, struct error *error)
{
    const size_t length = strlen(password);
    const bool is_raw_key =
        length == RAW_KEY_DIGITS && strspn(password, "0123456789abcdefABCDEF") == length;
    const bool fits =
        !length || is_raw_key || (length >= PASSPHRASE_MIN && length <= PASSPHRASE_MAX);
    if (!fits || has_control(password) || !text_is_utf8(password))
        return failure(error, "a Wi-Fi password is %d to %d letters", PASSPHRASE_MIN,
                       PASSPHRASE_MAX);
    TEXT_COPY(request->password, password);
    return true;
}

json_t *wifi_message_of_request(const struct wifi_request *request)
{
    return json_pack("{si ss ss sI}", "action", request->action, "network", request->network,
                     "password", request->password, "import", (json_int_t)request->import);
}

struct channel wifi_ask(const struct wifi_request *request, struct wifi_status *status)
{
    struct channel channel = channel_connect(WIFI_SOCKET);
    channel_send(&channel, "request", wifi_message_of_request(request));
    status->result = channel.open ? WIFI_WORKING : WIFI_FAILED;
    return channel;
}

bool wifi_read_request(struct wifi_request *request, const json_t *message)
{
    const char *network = json_string_value(json_object_get(message, "network"));
    const char *password = json_string_value(json_object_get(message, "password"));
    int64_t action, import;
    struct error error;
    if (!network || !password || !message_read_number(&action, message, "action", WIFI_UNDO) ||
        !message_read_number(&import, message, "import", UINT32_MAX))
        return false;
    *request = (struct wifi_request){.action = (enum wifi_action)action, .import = import};
    return action == WIFI_SCAN || (wifi_set_network(request, network, &error) &&
                                   wifi_set_password(request, password, &error));
}

json_t *wifi_message_of_status(const struct wifi_status *status)
{
    json_t *networks = json_array();
    for (int i = 0; i < status->count; i++) {
        const struct wifi_network *network = &status->networks[i];
        json_array_append_new(networks,
                              json_pack("{so si sb sb sb}", "name", message_text(network->name),
                                        "signal", network->signal_dbm, "secured", network->secured,
                                        "saved", network->saved, "joined", network->joined));
    }
    return json_pack("{si so}", "result", status->result, "networks", networks);
}

static void receive(void *context, const char *topic, json_t *message)
{
    (void)topic;
    struct wifi_status *status = context;
    const json_t *networks = json_object_get(message, "networks");
    int64_t result;
    const bool known = message_read_number(&result, message, "result", WIFI_FAILED);
    status->result = known ? (enum wifi_result)result : WIFI_FAILED;
    status->count = (int)MIN(json_array_size(networks), WIFI_NETWORKS_MAX);
    for (int i = 0; i < status->count; i++) {
        const json_t *item = json_array_get(networks, i);
        struct wifi_network *network = &status->networks[i];
        MESSAGE_READ_TEXT(network->name, item, "name");
        network->signal_dbm = (int)json_integer_value(json_object_get(item, "signal"));
        network->secured = json_is_true(json_object_get(item, "secured"));
        network->saved = json_is_true(json_object_get(item, "saved"));
        network->joined = json_is_true(json_object_get(item, "joined"));
    }
}

void wifi_exchange(struct channel *channel, struct wifi_status *status)
{
    channel_exchange(channel, receive, status);
    if (status->result != WIFI_WORKING)
        channel_close(channel);
    else if (!channel->open)
        status->result = WIFI_FAILED;
}
