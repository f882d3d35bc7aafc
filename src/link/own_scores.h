// Reads a cabinet's own part of the shared tables from its store, so that only saved scores are
// ever published. An event is cut off by a play's number, which no change of the clock can move.
#pragma once

#include "link/messages.h"

// Where the ledger keeps `own_scores.record`.
#define LINK_EVENT_KEY "link.event"

struct own_scores {
    struct scores_snapshot snapshot;
    struct link_event event;    // the hub's, or else the one that the store remembers
    char record[KV_VALUE_SIZE]; // that event, and the last play before it
};

// What the hub has said, with dates by the cabinet's own clock.
struct heard_event {
    const struct link_event *event; // NULL if the hub has not been heard
    int64_t began, now;
};

// It waits for the disk. A failure leaves `own` as it was.
bool own_scores_read(struct own_scores *own, const char *state, const char *name,
                     struct heard_event heard);
