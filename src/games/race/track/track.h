// Builds a track from a Tiled map, and checks that it can be raced. A track has props (pictures),
// colliders, a racing line, start places and power-ups. Its units are the map's pixels, which are
// also those of the art. It never changes, and all sessions share it.
#pragma once

#include "games/race/track/props.h"
#include "games/race/track/racing_line.h"
#include "theme/theme.h"
#include "theme/tiled/tilemap.h"

enum { RACERS = 8, TRACK_SIDE_MAX = 49152, TRACK_PICKUPS_MAX = 64 };

enum power { POWER_BOOST, POWER_SHIELD, POWER_OIL, POWER_COUNT };

struct pickup {
    enum power power;
    vec2 at;
    struct line_place place;
};

// A hull that rovers cannot pass.
struct collider {
    struct hull hull;
    vec2 at;
};

struct track {
    enum trig trig; // with which it was built
    struct rect area;
    struct prop ground; // the fill: tiled behind everything, beyond the area too
    const char *emblem; // a sprite for its card, or NULL
    struct props props;
    struct collider *colliders;
    int collider_count;
    struct racing_line line;
    vec2 starts[RACERS]; // pole position first
    struct pickup pickups[TRACK_PICKUPS_MAX];
    int pickup_count;
};

// Returns NULL and the cause for a map that is not a valid track. The theme must outlive the track.
struct track *track_create(const struct tilemap *map, const struct theme *theme,
                           struct error *error);
void track_destroy(struct track *track);

// Adds warnings about what Tiled shows of a track but the game ignores.
void track_note(struct tilemap *map, const struct theme *theme);

struct terrain track_terrain(const struct track *track, vec2 at);

// Returns a physics world that holds the colliders, each tagged with RACERS plus its index.
struct physics *track_create_physics(const struct track *track, struct physics_options options);
