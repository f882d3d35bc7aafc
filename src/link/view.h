// What a cabinet tells the link about itself, and what it knows of the link, as plain values.
#pragma once

#include "link/config.h"
#include "link/event.h"
#include "link/wifi.h"

enum { NODE_SIZE = 13, STATUS_FAULTS_MAX = 4, LINKED_CABINETS_MAX = 2000 };

enum link_state {
    LINK_OFF,
    LINK_STARTING,    // flapcade-link has not answered
    LINK_SEARCHING,   // no hub with this key has been found on the network
    LINK_UNREACHABLE, // nothing answers at the address
    LINK_REFUSED,     // the key, the password or the certificate is wrong
    LINK_NO_HUB,      // the broker answers, but the hub does not
    LINK_UP,
    LINK_STATES,
};

enum activity {
    ACTIVITY_ATTRACT,
    ACTIVITY_PLAYING,
    ACTIVITY_SERVICE,
    ACTIVITY_ASLEEP,
    ACTIVITIES,
};

struct cabinet_status {
    char id[CABINET_ID_SIZE], name[CABINET_NAME_SIZE], version[24];
    enum activity activity;
    char currency[CURRENCY_CODE_SIZE];   // empty if none is set
    struct amount takings, coins, plays; // takings are in the currency's minor units
    int64_t tickets_owed;
    int fault_count; // of all; the first few are listed
    struct text faults[STATUS_FAULTS_MAX];
};

struct linked_cabinet {
    char node[NODE_SIZE]; // names its machine in the topics
    bool online;
    int64_t seen; // the hub's date when it was last online
    struct cabinet_status status;
};

enum hub_command_kind { HUB_NEW_EVENT, HUB_COURSE, HUB_HIDE, HUB_UNHIDE, HUB_FORGET };

struct hub_command {
    enum hub_command_kind kind;
    struct text name; // a player's, or a cabinet's name or node
    int course;
};

struct link_view {
    struct link_config config;
    bool installed; // this machine has flapcade-link
    enum link_state state;
    struct text detail;  // why it is not up, in English; may be empty
    struct text address; // of the hub, as others would type it; may be empty
    struct text page;    // the web address of the hub's page; may be empty

    struct text refusal; // why the operator's last request failed, or empty
    bool has_wifi;
    struct wifi_status wifi;

    struct link_event event;
    bool has_tables; // the hub has been heard since the link started
    struct shared_boards boards;

    // Only on the hub.
    int cabinet_count;
    struct linked_cabinet *cabinets;
};

// Each returns the name that the topics and the theme's words use.
const char *link_state_name(enum link_state state);
const char *activity_name(enum activity activity);

// Copies one, with all that it points to.
struct link_view link_view_copy(const struct link_view *view);
void link_view_finish(struct link_view *view);
