// Remembers where each loose thing was in the last frame and how it looked, so that it can look
// the same for another frame while its new stamp is made. Things have no identity in a draw list,
// so they are told apart by kind, place and size.
#pragma once

#include "base/geometry.h"

// A stamp, and where it is drawn from the thing's anchor. A key of zero is none.
struct guise {
    uint64_t key;
    int x, y;
};

struct sighting {
    uint64_t family; // only its own family can stand in for it
    bool is_sprite;
    vec2 anchor;
    float reach; // its size, and how far it may have moved
    struct guise shown, awaited;
    int waited; // frames since that was ordered
};

struct sightings {
    struct sighting_list {
        struct sighting *items;
        int count, room;
    } last, next;
};

void sightings_finish(struct sightings *sightings);

// Starts a frame: what was added since the last call is now the last frame.
void sightings_turn(struct sightings *sightings);

// Forgets all that has been added.
void sightings_forget(struct sightings *sightings);

void sightings_add(struct sightings *sightings, struct sighting sighting);

// Returns the same thing in the last frame, or NULL if it is new.
const struct sighting *sightings_find(const struct sightings *sightings,
                                      const struct sighting *thing);

// Says whether a new sprite seems to take the place of another, and would leave a gap if late.
bool sightings_replace(const struct sightings *sightings, const struct sighting *thing);
