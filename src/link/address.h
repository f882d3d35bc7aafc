// Where the broker is, as people type it: a hub's "192.168.1.20" or "stand.local:18883", or their
// own broker's "mqtts://user:password@example.org:8883/prefix".
#pragma once

#include "base/error.h"
#include "base/text.h"

enum link_transport {
    TRANSPORT_HUB,   // TLS, with the link's key
    TRANSPORT_TLS,   // mqtts://, with a certificate that this machine trusts
    TRANSPORT_PLAIN, // mqtt://
};

struct link_address {
    enum link_transport transport;
    struct text host; // empty if the hub is to be found
    int port;
    struct text user, password;
    struct text prefix; // of every topic
};

bool link_address_parse(struct link_address *address, const char *typed, struct error *error);
bool link_address_parse_port(int *port, const char *typed, struct error *error);

// Returns an address as it may be shown: without its user and password.
struct text link_address_shown(const char *typed);
