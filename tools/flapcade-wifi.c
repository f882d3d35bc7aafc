// Carries out one request of link/wifi.h, from its standard input, through iwd. It runs as root,
// since only root may write iwd's list of networks.

#include <stdlib.h>
#include <systemd/sd-bus.h>
#include <unistd.h>

#include "base/log.h"
#include "link/wifi_profiles.h"

#define PROFILES "/var/lib/iwd"
#define IWD "net.connman.iwd"
#define STATION IWD ".Station"
#define NETWORK IWD ".Network"

enum { STEP_MICROSECONDS = 250000, ADAPTER_STEPS = 20, SCAN_STEPS = 60, NOTICE_STEPS = 20 };
enum { REQUEST_MS = 5000, CONNECT_MICROSECONDS = 45000000 };

struct iwd {
    sd_bus *bus;
    struct text station;
    struct text paths[WIFI_NETWORKS_MAX]; // of the networks in the status
    struct wifi_status status;
};

static bool read_station(sd_bus_message *objects, struct text *station)
{
    sd_bus_message_enter_container(objects, 'a', "{oa{sa{sv}}}");
    while (sd_bus_message_enter_container(objects, 'e', "oa{sa{sv}}") > 0) {
        const char *path = "", *interface = "";
        sd_bus_message_read(objects, "o", &path);
        sd_bus_message_enter_container(objects, 'a', "{sa{sv}}");
        while (sd_bus_message_enter_container(objects, 'e', "sa{sv}") > 0) {
            sd_bus_message_read(objects, "s", &interface);
            if (text_equal(interface, STATION)) {
                *station = text_format("%s", path);
                return true;
            }
            sd_bus_message_skip(objects, "a{sv}");
            sd_bus_message_exit_container(objects);
        }
        sd_bus_message_exit_container(objects);
        sd_bus_message_exit_container(objects);
    }
    return false;
}

// iwd may have only just started.
static bool find_station(struct iwd *iwd)
{
    bool found = false;
    for (int step = 0; !found && step < ADAPTER_STEPS; step++) {
        sd_bus_message *objects = NULL;
        found = sd_bus_call_method(iwd->bus, IWD, "/", "org.freedesktop.DBus.ObjectManager",
                                   "GetManagedObjects", NULL, &objects, "") >= 0 &&
                read_station(objects, &iwd->station);
        sd_bus_message_unref(objects);
        if (!found)
            usleep(STEP_MICROSECONDS);
    }
    return found;
}

static bool flag(const struct iwd *iwd, const char *path, const char *interface, const char *name)
{
    int value = false;
    sd_bus_get_property_trivial(iwd->bus, IWD, path, interface, name, NULL, 'b', &value);
    return value;
}

static struct text network_text(const struct iwd *iwd, const char *path, const char *name)
{
    char *value = NULL;
    sd_bus_get_property_string(iwd->bus, IWD, path, NETWORK, name, NULL, &value);
    const struct text text = text_format("%s", value ? value : "");
    free(value);
    return text;
}

static bool is_known(const struct iwd *iwd, const char *path)
{
    sd_bus_message *value = NULL;
    const int result =
        sd_bus_get_property(iwd->bus, IWD, path, NETWORK, "KnownNetwork", NULL, &value, "o");
    sd_bus_message_unref(value);
    return result >= 0;
}

// Networks that need a user name or WEP are left out.
static void list(struct iwd *iwd)
{
    struct wifi_status *status = &iwd->status;
    sd_bus_message *networks = NULL;
    status->count = 0;
    if (sd_bus_call_method(iwd->bus, IWD, iwd->station.chars, STATION, "GetOrderedNetworks", NULL,
                           &networks, "") < 0)
        return;
    sd_bus_message_enter_container(networks, 'a', "(on)");
    const char *path;
    int16_t signal; // in hundredths of a dBm
    while (status->count < WIFI_NETWORKS_MAX &&
           sd_bus_message_read(networks, "(on)", &path, &signal) > 0) {
        const struct text type = network_text(iwd, path, "Type");
        struct wifi_network network = {.signal_dbm = signal / 100,
                                       .secured = text_equal(type.chars, "psk"),
                                       .saved = is_known(iwd, path),
                                       .joined = flag(iwd, path, NETWORK, "Connected")};
        TEXT_COPY(network.name, network_text(iwd, path, "Name").chars);
        if (network.secured || text_equal(type.chars, "open")) {
            iwd->paths[status->count] = text_format("%s", path);
            status->networks[status->count++] = network;
        }
    }
    sd_bus_message_unref(networks);
}

static void scan(struct iwd *iwd)
{
    sd_bus_call_method(iwd->bus, IWD, iwd->station.chars, STATION, "Scan", NULL, NULL, "");
    int steps = 0;
    do
        usleep(STEP_MICROSECONDS);
    while (++steps < SCAN_STEPS && flag(iwd, iwd->station.chars, STATION, "Scanning"));
    list(iwd);
}

static bool change_profiles(const struct wifi_request *request)
{
    const bool changed = wifi_profiles_change(PROFILES, request);
    if (!changed)
        log_message(PROFILES ": %m");
    return changed;
}

static enum wifi_result connect_to(const struct iwd *iwd, const char *path, bool secured)
{
    for (int step = 0; secured && step < NOTICE_STEPS && !is_known(iwd, path); step++)
        usleep(STEP_MICROSECONDS);
    sd_bus_error error = SD_BUS_ERROR_NULL;
    sd_bus_set_method_call_timeout(iwd->bus, CONNECT_MICROSECONDS);
    const bool connected =
        sd_bus_call_method(iwd->bus, IWD, path, NETWORK, "Connect", &error, NULL, "") >= 0;
    if (!connected)
        log_message("Wi-Fi: %s", error.message);
    sd_bus_error_free(&error);
    return connected ? WIFI_DONE : WIFI_REFUSED;
}

// Returns the network's place in the list, or -1.
static int find(const struct iwd *iwd, const struct wifi_request *request)
{
    for (int i = 0; i < iwd->status.count; i++) {
        const struct wifi_network *network = &iwd->status.networks[i];
        if (text_equal(network->name, request->network) &&
            (request->password[0] ? network->secured : network->saved || !network->secured))
            return i;
    }
    return -1;
}

// A password that fails is not kept, and the one before it is put back.
static enum wifi_result join(struct iwd *iwd, const struct wifi_request *request)
{
    list(iwd);
    if (find(iwd, request) < 0)
        scan(iwd);
    const int at = find(iwd, request);
    if (at < 0)
        return WIFI_NOT_FOUND;
    if (!request->password[0])
        return connect_to(iwd, iwd->paths[at].chars, false);
    // Otherwise iwd would join by itself as the profile appears, and we would not learn how it
    // went.
    sd_bus_call_method(iwd->bus, IWD, iwd->station.chars, STATION, "Disconnect", NULL, NULL, "");
    const struct wifi_profile before = wifi_profiles_read(PROFILES, request);
    const enum wifi_result result =
        change_profiles(request) ? connect_to(iwd, iwd->paths[at].chars, true) : WIFI_FAILED;
    if (result != WIFI_DONE)
        wifi_profiles_put_back(&before);
    free(before.bytes);
    return result;
}

static enum wifi_result carry_out(struct iwd *iwd, const struct wifi_request *request)
{
    if (request->action >= WIFI_SAVE)
        return change_profiles(request) ? WIFI_SAVED : WIFI_FAILED;
    if (request->action == WIFI_FORGET && !change_profiles(request))
        return WIFI_FAILED;
    if (sd_bus_open_system(&iwd->bus) < 0 || !find_station(iwd))
        return WIFI_NO_ADAPTER;
    if (request->action != WIFI_JOIN) {
        scan(iwd);
        return WIFI_DONE;
    }
    const enum wifi_result result = join(iwd, request);
    usleep(STEP_MICROSECONDS);
    list(iwd);
    return result;
}

static void receive(void *context, const char *topic, json_t *message)
{
    (void)topic;
    json_t **request = context;
    if (!*request)
        *request = json_incref(message);
}

static bool await(struct channel *channel, json_t **message)
{
    struct pollfd watched = channel_pollfd(channel);
    const bool ready = channel->open && poll(&watched, 1, REQUEST_MS) > 0;
    channel_exchange(channel, receive, (void *)message);
    return ready;
}

int main(void)
{
    static struct iwd iwd;
    struct channel channel = channel_of(STDIN_FILENO);
    json_t *message = NULL;
    while (!message && await(&channel, &message))
        continue;
    struct wifi_request request;
    const bool valid = wifi_read_request(&request, message);
    iwd.status.result = valid ? carry_out(&iwd, &request) : WIFI_FAILED;
    channel_send(&channel, "status", wifi_message_of_status(&iwd.status));
    while (channel_is_busy(&channel) && await(&channel, &message))
        continue;
    return valid ? EXIT_SUCCESS : EXIT_FAILURE;
}
