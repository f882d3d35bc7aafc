// The cabinet's end of the socket to flapcade-link, which the commands use too.
//
// To the link:    status, scores     the cabinet's own; whoever sends these is the cabinet
//                 look               for the hub's page
//                 command            from the hub's operator
// From the link:  link               its state, the event, and which tables there are
//                 table              each that has changed
//                 cabinets, cabinet  on the hub: how many there are, and each that has changed
//                 ready              ends a batch, and counts the commands that it reflects
#pragma once

#include "link/channel.h"
#include "link/view.h"

struct link_client {
    struct channel channel;
    struct link_view view; // set its config first; it is not whole in mid-batch
    int64_t event_age;     // in seconds, when the event was last heard of
    bool mid_batch;
    bool outdated; // the process that answers still runs with the last config
    bool changed;  // since the caller last cleared this
    int64_t commands_sent, commands_done;
    struct text refusal; // of the last command, or empty
};

// Connects, if the link is on. The view is LINK_STARTING until flapcade-link has answered.
void link_client_connect(struct link_client *client, const char *state);
void link_client_finish(struct link_client *client);

// Sends what is queued and takes in what has come, without waiting.
void link_client_exchange(struct link_client *client);

void link_client_command(struct link_client *client, const struct hub_command *command);

// For commands and exports: reads link.conf, and waits a few seconds at most for a whole view. It
// fails only if the file is wrong. Finish the client either way.
bool link_client_open(struct link_client *client, const char *state, struct error *error);

// Waits that long at most for the next whole view that reflects every command.
bool link_client_await(struct link_client *client, int milliseconds);
