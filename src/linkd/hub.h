// The hub: merges the cabinets' snapshots, and publishes the tables and the event. It does so in
// batches, so that its work grows in step with the number of cabinets. Unless the operator has
// named a broker, it also runs one and advertises it.
#pragma once

#include "linkd/broker.h"
#include "linkd/fleet.h"

struct hub {
    const struct hub_calls *calls;
    const struct link_config *config;
    struct path event_file, look_file;
    struct text secret, run;
    struct broker broker;
    struct advert *advert;
    struct page_server *page;
    struct text page_trouble; // why there is none
    struct mqtt *mqtt;
    struct fleet fleet;

    struct link_event event;
    int64_t event_began; // by this machine's calendar
    bool event_is_new;   // it began while this process ran
    int64_t calendar;
    struct text address;         // this machine's
    struct shared_boards boards; // as last published
    int64_t version;             // grows with each batch
    bool event_due, all_due;
    nanos now, update_due, publish_allowed, repeat_due, address_due;
};

// The hub is reached only through these. So a cabinet's flapcade-link is built without it, and
// saves the quarter of its memory that the web server's and the database's libraries would take.
struct hub_calls {
    // What must last goes into `folder`, and the broker's files into `scratch`.
    bool (*init)(struct hub *hub, const struct link_config *config, const char *folder,
                 const char *scratch, struct error *error);
    void (*finish)(struct hub *hub);
    void (*tick)(struct hub *hub, nanos now, int64_t calendar);

    // Returns once the change is on the disk.
    bool (*obey)(struct hub *hub, const struct hub_command *command, struct error *error);

    // Keeps the look of the page, and passes it on.
    void (*set_look)(struct hub *hub, const json_t *look);

    // Returns the event's message, which lists those tables.
    json_t *(*describe)(const struct hub *hub, const struct shared_boards *boards);

    // Returns what is wrong with the broker or the page, or nothing.
    struct text (*trouble)(const struct hub *hub);
};

extern const struct hub_calls hub_calls;
