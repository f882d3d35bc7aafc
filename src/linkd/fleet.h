// The hub's copy of what each cabinet last published. It is kept on the disk, so that the scores of
// a cabinet that is switched off outlast a restart of the hub and of the broker.
#pragma once

#include "link/messages.h"
#include "linkd/mqtt.h"
#include "store/sql/sql.h"

enum snapshot_kind { SNAPSHOT_STATUS, SNAPSHOT_SCORES, SNAPSHOT_KINDS };

struct member {
    struct linked_cabinet cabinet;
    struct scores_snapshot scores;
    nanos expected_by; // it is down if silent until then; zero if this process has not heard it
    int64_t seen_saved;
    uint64_t status_hash;

    // Only the newest of each kind waits to be read, which bounds the work that a flood can cause.
    struct {
        char *payload; // or NULL
        bool retained;
        uint64_t hash; // of the last that was taken
    } snapshots[SNAPSHOT_KINDS];
};

struct fleet {
    struct sql sql;
    bool unsaved; // the last commit failed
    int count;
    struct member **members; // by node
    bool scores_changed;     // since the caller last cleared this
    int64_t version;         // grows whenever a cabinet's state changes
};

// With `afresh`, it forgets what the folder holds.
void fleet_init(struct fleet *fleet, const char *folder, bool afresh);
void fleet_finish(struct fleet *fleet);

// Takes a message from one of the cabinets' topics. Returns whether it asks for the event.
bool fleet_receive(struct fleet *fleet, const struct mqtt_message *message, nanos now,
                   int64_t calendar);

// Reads and saves the snapshots that have come, and gives up on cabinets that have been silent.
void fleet_update(struct fleet *fleet, nanos now, int64_t calendar);

// Gives each cabinet only a few seconds to be heard from, as after a new connection.
void fleet_expect_all(struct fleet *fleet, nanos now);

// Moves the dates on which cabinets were seen, when the hub's clock has been set.
void fleet_shift_dates(struct fleet *fleet, int64_t seconds);

// Returns the merged tables of that event, for the caller to finish.
struct shared_boards fleet_merge(const struct fleet *fleet, const char *event, int64_t calendar);

void fleet_forget(struct fleet *fleet, int index);
