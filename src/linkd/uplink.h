// This machine's cabinet on the link: publishes what it last said of itself, and keeps what the hub
// has said. The hub's machine has one too.
#pragma once

#include "linkd/mqtt.h"

struct uplink {
    const struct link_config *config;
    struct path node_file;
    char node[NODE_SIZE];
    struct text run; // random; tells this process from another with the same node
    struct text secret, online_topic;
    struct mqtt *mqtt;

    char *status, *scores; // as JSON, or NULL
    bool status_due, scores_due, online_due, node_is_taken;
    bool online;     // the cabinet's process is connected
    nanos now, left; // when it last was
    nanos repeat_due;

    bool hub_heard; // at any time
    bool hub_online;
    struct text hub_run, page;
    struct link_event event;
    nanos event_began;
    struct shared_boards boards;
    int64_t version; // grows whenever the hub has said something
};

// The node's name is kept in the folder.
void uplink_init(struct uplink *uplink, const struct link_config *config, const char *folder);
void uplink_finish(struct uplink *uplink);

void uplink_tick(struct uplink *uplink, nanos now);

// Each takes a message from the cabinet, and returns false if it is wrong.
bool uplink_set_status(struct uplink *uplink, const json_t *message);
bool uplink_set_scores(struct uplink *uplink, const json_t *message);
void uplink_set_online(struct uplink *uplink, bool online);

struct mqtt_status uplink_status(const struct uplink *uplink);
