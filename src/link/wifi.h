// Wi-Fi on the images. The cabinet has no network and no root, so it asks flapcade-wifi, which
// systemd starts for each request. That answers once.
#pragma once

#include "base/error.h"
#include "base/text.h"
#include "link/channel.h"

#define WIFI_SOCKET "/run/flapcade-wifi.socket"

enum { WIFI_NETWORKS_MAX = 24, WIFI_NAME_SIZE = 33, WIFI_PASSWORD_SIZE = 65 };

enum wifi_action {
    // The answers to these list the networks in range.
    WIFI_SCAN,
    WIFI_JOIN,
    WIFI_FORGET,
    // These need no adapter.
    WIFI_SAVE,   // to be joined whenever it is in range, even if it hides its name
    WIFI_IMPORT, // the same, but what it replaces is kept
    WIFI_UNDO,   // puts that back
};

struct wifi_request {
    enum wifi_action action;
    char network[WIFI_NAME_SIZE];
    char password[WIFI_PASSWORD_SIZE]; // empty for an open network, or one that is saved
    int64_t import;                    // a number that pairs a WIFI_UNDO with its WIFI_IMPORT
};

enum wifi_result {
    WIFI_DONE,
    WIFI_SAVED,
    WIFI_WORKING,
    WIFI_NO_ADAPTER,
    WIFI_NOT_FOUND,
    WIFI_REFUSED, // most often for a wrong password
    WIFI_FAILED,
};

struct wifi_network {
    char name[WIFI_NAME_SIZE];
    int signal_dbm;
    bool secured, saved, joined;
};

struct wifi_status {
    enum wifi_result result; // of the last request
    int count;
    struct wifi_network networks[WIFI_NETWORKS_MAX]; // the strongest first
};

// Whether this machine has flapcade-wifi, and an adapter.
bool wifi_is_available(void);

// Each fails with the cause, and leaves the request as it was.
bool wifi_set_network(struct wifi_request *request, const char *name, struct error *error);
bool wifi_set_password(struct wifi_request *request, const char *password, struct error *error);

// Sends a request, and returns the channel on which the answer comes.
struct channel wifi_ask(const struct wifi_request *request, struct wifi_status *status);

// Takes in the answer, without waiting. The channel is closed once the result is known.
void wifi_exchange(struct channel *channel, struct wifi_status *status);

json_t *wifi_message_of_request(const struct wifi_request *request);
bool wifi_read_request(struct wifi_request *request, const json_t *message);
json_t *wifi_message_of_status(const struct wifi_status *status);
