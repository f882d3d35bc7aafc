// Finding the hub by DNS-SD, through Avahi. The service is named after the link's public id, so a
// cabinet finds the hub that has its key, however many others there are.
#pragma once

#include "base/time.h"
#include "link/address.h"

struct advert;

// Advertises a hub for as long as it exists and is ticked, even if Avahi starts late or restarts.
struct advert *advert_create(const char *public_id, int port);
void advert_destroy(struct advert *advert);
void advert_tick(struct advert *advert, nanos now);

// Sets the host and the port. It waits for up to five seconds.
bool discovery_find(const char *public_id, struct link_address *address, struct error *error);

// Returns this machine's IPv4 address on its network, or nothing.
struct text discovery_own_address(void);
