// Rigid bodies in a plane, in a game's own units and seconds. This is the only module that knows
// Chipmunk2D. Nothing calls back: what touched during a step is read after it, as data. The same
// calls in the same order give the same motion, bit for bit. With TRIG_PORTABLE that holds
// across C libraries, and across builds of Chipmunk as far as docs/replays.md says.
//
// A step moves bodies and then looks for overlaps. So step often enough that nothing moves further
// than its own radius, and move what is faster than that with `physics_sweep`.
#pragma once

#include "base/trig.h"

enum { PHYSICS_CORNERS_MAX = 16, PHYSICS_CONTACTS_MAX = 512 };

struct physics;
struct body;

struct physics_options {
    enum trig trig;
    vec2 gravity;
    int iterations;      // of the solver: more make stacks firmer; zero means 10
    float sleep_speed;   // touching bodies that stay slower than this ...
    float sleep_seconds; // ... for this long sleep until disturbed; zero means never
    float cell; // if not zero, the cell size of a spatial hash, which suits thousands of bodies
};

// A collision shape around a body's centre of mass: the convex hull of the corners, grown by the
// radius.
struct hull {
    int corner_count; // zero for a circle
    vec2 corners[PHYSICS_CORNERS_MAX];
    float radius;
};

struct motion {
    vec2 at;
    float angle;
    vec2 velocity;
    float spin; // radians a second
};

struct body_spec {
    struct hull hull;
    struct motion motion;
    float mass;      // zero for scenery, which never moves
    float friction;  // multiplied by the other body's
    float bounce;    // restitution, multiplied likewise
    float spin_drag; // the rate at which it loses spin, per second
    int tag;         // what contacts and sweeps call it
};

// Two bodies that touched during the last step.
struct contact {
    int tags[2];
    vec2 at;
    vec2 normal; // from the first body into the second
    float speed; // at which they were closing, before they bounced; never negative
    float depth; // of their overlap
    bool began;  // they were apart in the step before
};

struct contacts {
    const struct contact *items;
    int count;
};

// Where a sweep was stopped.
struct sweep_hit {
    int tag;
    vec2 at;        // on the body's surface
    float fraction; // of the way; zero if it began inside
};

struct hull hull_circle(float radius);
struct hull hull_box(float width, float height);

// Takes 3 to PHYSICS_CORNERS_MAX corners in any order, and uses their convex hull.
struct hull hull_polygon(const vec2 *corners, int count);

struct physics *physics_create(struct physics_options options);

// Also destroys its bodies. Takes NULL.
void physics_destroy(struct physics *physics);

// Advances time, and returns the first PHYSICS_CONTACTS_MAX touching pairs that are awake. They
// stay valid until the next step, even if bodies are destroyed.
struct contacts physics_step(struct physics *physics, float seconds);

// Moves a circle along a line, and says whether a body stops it.
bool physics_sweep(struct physics *physics, vec2 from, vec2 to, float radius,
                   struct sweep_hit *hit);

struct body *body_create(struct physics *physics, const struct body_spec *spec);

// Takes it out of its world and wakes what it touched.
void body_destroy(struct body *body);

struct motion body_motion(const struct body *body);
bool body_is_asleep(const struct body *body);

// Puts it somewhere else at once.
void body_place(struct body *body, vec2 at, float angle);

void body_set_velocity(struct body *body, vec2 velocity, float spin);
void body_set_drag(struct body *body, float drag, float spin_drag);

// Applies an impulse at a point in world coordinates.
void body_apply_impulse(struct body *body, vec2 impulse, vec2 at);

// Folds a motion into a hash.
uint64_t motion_hash(uint64_t hash, struct motion motion);
