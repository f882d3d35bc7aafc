// The physics simulation of one level: its pieces, the flying bird, damage and blasts. It knows
// nothing of players or turns. Each tick leaves a list of events for the rules, effects and sounds.
#pragma once

#include "games/sling/rules/level.h"

enum {
    SLING_SUBSTEPS = 3, // keeps the fastest bird to under half its radius a step
    SLING_SHOT_TICKS_MAX = 6 * TICKS_PER_SECOND,
    SLING_FUSE_TICKS = 2 * TICKS_PER_SECOND,
    SLING_FRAGMENT_TICKS = TICKS_PER_SECOND,
    SLING_BLAST_FRAGMENTS = 48,
    SLING_FRAGMENTS_MAX = 4 * SLING_BLAST_FRAGMENTS,
    SLING_EVENTS_MAX = 64,
};

#define SLING_STEP_SECONDS (TICK_SECONDS / SLING_SUBSTEPS)

// Indices of entities. The level's own pieces come first.
enum { ENTITY_BIRD = SLING_PIECES_MAX, ENTITY_GROUND, ENTITY_COUNT };

struct sling_entity {
    const struct sling_piece *piece;
    struct body *body; // NULL when it is not there
    struct motion motion, before;
    vec2 size;
    float mass;
    float damage; // from 0, whole, to 1, broken
};

struct sling_fragment {
    vec2 at, before, velocity;
    int steps_left; // zero in a free slot
};

enum sling_event_type {
    SLING_BUMP,  // `entity` was hit
    SLING_CRACK, // `entity` shows a new crack
    SLING_BREAK, // `entity` broke, left the field (a robot) or was retired (a bird)
    SLING_DASH,
    SLING_FUSE, // the bomb was lit
    SLING_BLAST,
    SLING_SPARK, // a fragment hit `entity`
};

struct sling_event {
    enum sling_event_type type;
    int entity;
    vec2 at;
    float speed;
    int points;
};

struct sling_sim {
    struct physics *physics;
    enum trig trig;
    struct sling_entity entities[ENTITY_COUNT];
    int robots; // still standing
    enum sling_bird bird;
    bool bird_has_hit, bird_has_dashed;
    int fuse_ticks; // left until the blast, or zero if no bomb is lit
    int calm_ticks; // for which nothing has moved to speak of
    struct sling_fragment fragments[SLING_FRAGMENTS_MAX];

    // Of the last tick. The points are all there even when the list is full.
    struct sling_event events[SLING_EVENTS_MAX];
    int event_count;
    int points;
};

void sling_sim_init(struct sling_sim *sim, const struct sling_level *level);

// Is safe to call on a zeroed simulation.
void sling_sim_finish(struct sling_sim *sim);

void sling_sim_tick(struct sling_sim *sim);

// Call these between ticks; they add to the last tick's events. A bird has no body until it is
// launched, so it hits nothing while in the sling.
void sling_sim_launch(struct sling_sim *sim, enum sling_bird bird, struct sling_aim aim);
void sling_sim_dash(struct sling_sim *sim);
void sling_sim_retire_bird(struct sling_sim *sim);
void sling_sim_blast(struct sling_sim *sim, int entity, vec2 at);

bool sling_sim_can_dash(const struct sling_sim *sim);

// "At rest" is slow enough to end a shot. "Asleep" is frozen by the physics until the next hit.
bool sling_sim_is_at_rest(const struct sling_sim *sim);
bool sling_sim_is_asleep(const struct sling_sim *sim);

// Returns 0 for an entity that looks whole, 1 for cracked and 2 for badly cracked.
int sling_entity_cracks(const struct sling_entity *entity);

uint64_t sling_sim_hash(const struct sling_sim *sim, uint64_t hash);
