// Serves the socket by which the cabinet and the commands reach the link; link/client.h lists its
// messages. A client is sent only what has changed, and nothing while it is not reading.
#pragma once

#include "link/channel.h"
#include "linkd/hub.h"
#include "linkd/uplink.h"

enum { LOCAL_CLIENTS_MAX = 8, LOCAL_POLLFDS = LOCAL_CLIENTS_MAX + 1 };

struct local_client {
    struct local *local;
    struct channel channel;
    bool is_cabinet;
    int64_t commands;
    struct text refusal;

    // What it has been sent.
    int64_t commands_answered, version, fleet_version;
    struct text state;
    struct shared_boards boards;
    uint64_t *cabinet_hashes; // NULL until it has had any
    nanos cabinets_due;
};

// Set the first three, and zero the rest.
struct local {
    int listener;
    struct uplink *uplink;
    struct hub *hub; // or NULL
    struct local_client clients[LOCAL_CLIENTS_MAX];
};

void local_finish(struct local *local);
void local_pollfds(const struct local *local, struct pollfd watched[LOCAL_POLLFDS]);
void local_serve(struct local *local, const struct pollfd watched[LOCAL_POLLFDS]);

// Sends each client what is new.
void local_tick(struct local *local, nanos now);
