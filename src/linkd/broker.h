// The hub's broker: Debian's Mosquitto, run as our child with a configuration of ours. So it needs
// no root, ends when the link does, and leaves the machine's own mosquitto.service alone.
#pragma once

#include "base/time.h"
#include "link/config.h"

// A pre-shared key needs no certificate, whose dates would fail on a machine with no clock.
#define BROKER_CIPHERS "ECDHE-PSK-CHACHA20-POLY1305"

enum { BROKER_PACKET_BYTES_MAX = 512 << 10 };

struct broker {
    struct path config_file;
    pid_t process; // or zero
    nanos due;
    bool failing; // it has stopped by itself, and not yet run for long since
};

static inline bool broker_is_ours(const struct link_config *config)
{
    return config->role == LINK_ROLE_HUB && !config->address.chars[0];
}

// Writes its files into the folder. Only whoever has `hub_secret` may publish as the hub.
bool broker_init(struct broker *broker, const struct link_config *config, const char *hub_secret,
                 const char *folder, struct error *error);
void broker_finish(struct broker *broker);

// Starts it, and starts it again if it has stopped.
void broker_tick(struct broker *broker, nanos now);
