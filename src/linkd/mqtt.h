// One connection to the broker, which is made again whenever it breaks. Topics are given without
// their prefix. Each message is signed with the link's key, and one that is not is ignored, so that
// even on a shared broker nobody joins without the key. Nothing is queued for later: the caller
// publishes its state again at each connection. No call waits.
#pragma once

#include <jansson.h>
#include <poll.h>

#include "base/time.h"
#include "link/view.h"

struct mqtt;

struct mqtt_message {
    const char *topic, *payload;
    size_t size;
    bool retained; // the broker had kept it, so it may be of any age
};

// What they point to must outlive the connection.
struct mqtt_options {
    const struct link_config *config;
    const char *identity, *secret; // for the hub's own broker
    const char *will_topic;        // gets {"online":false} when the connection breaks
    uint32_t packet_bytes_max;     // the broker holds back what is larger
    void *context;
    void (*connected)(void *context);
    void (*received)(void *context, const struct mqtt_message *message);
};

struct mqtt_status {
    enum link_state state; // LINK_UP says only that the broker is connected
    struct text detail, host;
};

struct mqtt *mqtt_create(const struct mqtt_options *options);

// The broker then publishes the will.
void mqtt_destroy(struct mqtt *mqtt);

struct pollfd mqtt_pollfd(const struct mqtt *mqtt);

// Reads and writes what `poll` found to be possible.
void mqtt_serve(struct mqtt *mqtt, short events);

// Connects, and keeps the connection alive. Call it several times a second.
void mqtt_tick(struct mqtt *mqtt, nanos now);

// Ends the connection without its will, and makes another.
void mqtt_reconnect(struct mqtt *mqtt);

const struct mqtt_status *mqtt_status(const struct mqtt *mqtt);

// Whether it is connected, and all that was published has been written.
bool mqtt_can_publish(const struct mqtt *mqtt);

void mqtt_subscribe(struct mqtt *mqtt, const char *topic, bool with_retained);

// Publishes a retained message, and takes the reference. NULL clears the topic.
void mqtt_publish(struct mqtt *mqtt, const char *topic, json_t *message);

// The same for JSON that is already text.
void mqtt_publish_text(struct mqtt *mqtt, const char *topic, const char *payload);
