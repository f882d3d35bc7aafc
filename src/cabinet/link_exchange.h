// What passes between the cabinet and the thread that talks to flapcade-link. The cabinet gives a
// report and its operator's requests, and gets a view to show. From that it takes only the event.
#pragma once

#include "link/view.h"

struct cabinet;

struct link_report {
    struct cabinet_status status;
    int64_t calendar; // as the operator has corrected it
    int64_t saved;    // changes whenever the store does
};

struct link_request {
    enum { REQUEST_NOTHING, REQUEST_CONFIG, REQUEST_HUB, REQUEST_WIFI } kind;
    struct link_config config; // a hub with no key is given a new one
    struct hub_command command;
    struct wifi_request wifi;
};

// Returns false until the store has said who the cabinet is.
bool link_exchange_report(const struct cabinet *cabinet, struct link_report *report);

// Returns what the operator has asked for since the last call, if anything.
struct link_request link_exchange_take_request(struct cabinet *cabinet);

// The view becomes the cabinet's. `event_record` is for the store, and may be empty.
void link_exchange_set_view(struct cabinet *cabinet, const struct link_view *view,
                            const char *event_record);
const struct link_view *link_exchange_view(const struct cabinet *cabinet);
