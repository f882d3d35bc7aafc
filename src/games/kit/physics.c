#include "games/kit/physics.h"

#include <chipmunk/chipmunk.h>
#include <chipmunk/chipmunk_structs.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/queue.h>

#include "base/hash.h"

enum { GRID_BUCKETS = 8192 };

struct body {
    LIST_ENTRY(body) link;
    cpBody *chipmunk;
    cpShape *shape;
    float drag, spin_drag;
    int tag;
};

struct physics {
    cpSpace *space;
    LIST_HEAD(, body) bodies;
    int contact_count;
    struct contact contacts[PHYSICS_CONTACTS_MAX];
};

// Debian's Chipmunk prints a banner on standard output when it makes its first space. So make that
// space before `main`, while no other thread can be printing, and discard the output.
__attribute__((constructor)) static void silence_banner(void)
{
    FILE *const sink = fopencookie(NULL, "w", (cookie_io_functions_t){0});
    if (!sink)
        abort();
    FILE *const output = stdout;
    stdout = sink;
    cpSpaceFree(cpSpaceNew());
    stdout = output;
    fclose(sink);
}

static cpVect to_cpv(vec2 v)
{
    return cpv(v.x, v.y);
}

static vec2 from_cpv(cpVect v)
{
    return vec((float)v.x, (float)v.y);
}

static int tag_of(const cpShape *shape)
{
    const struct body *body = cpShapeGetUserData(shape);
    return body->tag;
}

struct hull hull_circle(float radius)
{
    return (struct hull){.radius = radius};
}

struct hull hull_box(float width, float height)
{
    const float x = width / 2, y = height / 2;
    return (struct hull){.corner_count = 4, .corners = {{-x, -y}, {x, -y}, {x, y}, {-x, y}}};
}

struct hull hull_polygon(const vec2 *corners, int count)
{
    assert(count >= 3 && count <= PHYSICS_CORNERS_MAX);
    struct hull hull = {.corner_count = count};
    memcpy(hull.corners, corners, count * sizeof *corners);
    return hull;
}

// Runs before the solver, in an order that depends on no address. Chipmunk's callback for parting
// bodies does depend on addresses, which is why partings are not reported.
static cpBool record_contact(cpArbiter *arbiter, cpSpace *space, void *data)
{
    (void)space;
    struct physics *physics = data;
    if (physics->contact_count == PHYSICS_CONTACTS_MAX)
        return cpTrue;

    CP_ARBITER_GET_SHAPES(arbiter, first, second);
    const cpContactPointSet set = cpArbiterGetContactPointSet(arbiter);
    struct contact contact = {
        .tags = {tag_of(first), tag_of(second)},
        .at = from_cpv(set.points[0].pointA),
        .normal = from_cpv(set.normal),
        .began = cpArbiterIsFirstContact(arbiter),
    };
    for (int i = 0; i < set.count; i++) {
        const cpVect at = set.points[i].pointA;
        const cpVect closing = cpvsub(cpBodyGetVelocityAtWorldPoint(cpShapeGetBody(first), at),
                                      cpBodyGetVelocityAtWorldPoint(cpShapeGetBody(second), at));
        const float speed = (float)cpvdot(closing, set.normal);
        if (speed > contact.speed) {
            contact.speed = speed;
            contact.at = from_cpv(at);
        }
        contact.depth = fmaxf(contact.depth, (float)-set.points[i].distance);
    }
    physics->contacts[physics->contact_count++] = contact;
    return cpTrue;
}

struct physics *physics_create(struct physics_options options)
{
    struct physics *physics = allocate(1, sizeof *physics);
    cpSpace *space = physics->space = cpSpaceNew();
    cpSpaceSetGravity(space, to_cpv(options.gravity));
    if (options.iterations > 0)
        cpSpaceSetIterations(space, options.iterations);
    if (options.cell > 0)
        cpSpaceUseSpatialHash(space, options.cell, GRID_BUCKETS);
    if (options.sleep_seconds > 0) {
        cpSpaceSetIdleSpeedThreshold(space, options.sleep_speed);
        cpSpaceSetSleepTimeThreshold(space, options.sleep_seconds);
    }
    cpCollisionHandler *handler = cpSpaceAddDefaultCollisionHandler(space);
    handler->preSolveFunc = record_contact;
    handler->userData = physics;
    return physics;
}

void physics_destroy(struct physics *physics)
{
    if (!physics)
        return;
    // One by one, which wakes them: freeing a space with sleeping bodies leaks their contacts.
    for (struct body *body = LIST_FIRST(&physics->bodies), *next; body; body = next) {
        next = LIST_NEXT(body, link);
        body_destroy(body);
    }
    cpSpaceFree(physics->space);
    free(physics);
}

struct contacts physics_step(struct physics *physics, float seconds)
{
    physics->contact_count = 0;
    cpSpaceStep(physics->space, seconds);
    return (struct contacts){physics->contacts, physics->contact_count};
}

struct sweep {
    cpVect from, to;
    cpFloat radius;
    cpSegmentQueryInfo nearest;
};

static void sweep_shape(cpShape *shape, void *data)
{
    struct sweep *sweep = data;
    cpSegmentQueryInfo info;
    if (cpShapeSegmentQuery(shape, sweep->from, sweep->to, sweep->radius, &info) &&
        info.alpha < sweep->nearest.alpha)
        sweep->nearest = info;
}

bool physics_sweep(struct physics *physics, vec2 from, vec2 to, float radius, struct sweep_hit *hit)
{
    // Chipmunk's own sweep picks its candidates along a line of no width, and so misses grazes.
    struct sweep sweep = {to_cpv(from), to_cpv(to), radius, {.alpha = INFINITY}};
    const cpBB area =
        cpBBMerge(cpBBNewForCircle(sweep.from, radius), cpBBNewForCircle(sweep.to, radius));
    cpSpaceBBQuery(physics->space, area, CP_SHAPE_FILTER_ALL, sweep_shape, &sweep);
    if (!sweep.nearest.shape)
        return false;
    *hit = (struct sweep_hit){
        .tag = tag_of(sweep.nearest.shape),
        .at = sweep.nearest.alpha > 0 ? from_cpv(sweep.nearest.point) : from,
        .fraction = (float)sweep.nearest.alpha,
    };
    return true;
}

// Writes the fields, since Chipmunk's setters would keep the body from ever sleeping.
static void apply_drag(cpBody *chipmunk, cpVect gravity, cpFloat damping, cpFloat seconds)
{
    const struct body *body = cpBodyGetUserData(chipmunk);
    chipmunk->v = cpvmult(chipmunk->v, 1 / (1 + body->drag * seconds));
    chipmunk->w /= 1 + body->spin_drag * seconds;
    cpBodyUpdateVelocity(chipmunk, gravity, damping, seconds);
}

static cpShape *create_shape(cpBody *chipmunk, const struct hull *hull)
{
    if (hull->corner_count == 0)
        return cpCircleShapeNew(chipmunk, hull->radius, cpvzero);
    cpVect corners[PHYSICS_CORNERS_MAX];
    for (int i = 0; i < hull->corner_count; i++)
        corners[i] = to_cpv(hull->corners[i]);
    return cpPolyShapeNew(chipmunk, hull->corner_count, corners, cpTransformIdentity, hull->radius);
}

static cpFloat moment_of(const cpShape *shape, const struct hull *hull, float mass)
{
    if (hull->corner_count == 0)
        return cpMomentForCircle(mass, 0, hull->radius, cpvzero);
    cpVect corners[PHYSICS_CORNERS_MAX];
    const int count = cpPolyShapeGetCount(shape);
    for (int i = 0; i < count; i++)
        corners[i] = cpPolyShapeGetVert(shape, i);
    return cpMomentForPoly(mass, count, corners, cpvzero, hull->radius);
}

struct body *body_create(struct physics *physics, const struct body_spec *spec)
{
    struct body *body = allocate(1, sizeof *body);
    body->tag = spec->tag;
    body->spin_drag = spec->spin_drag;
    body->chipmunk = spec->mass > 0 ? cpBodyNew(spec->mass, 1) : cpBodyNewStatic();
    body->shape = create_shape(body->chipmunk, &spec->hull);
    cpBodySetUserData(body->chipmunk, body);
    cpBodySetPosition(body->chipmunk, to_cpv(spec->motion.at));
    cpBodySetAngle(body->chipmunk, spec->motion.angle);
    if (spec->mass > 0) {
        cpBodySetMoment(body->chipmunk, moment_of(body->shape, &spec->hull, spec->mass));
        cpBodySetVelocityUpdateFunc(body->chipmunk, apply_drag);
        body_set_velocity(body, spec->motion.velocity, spec->motion.spin);
    }
    cpShapeSetUserData(body->shape, body);
    cpShapeSetFriction(body->shape, spec->friction);
    cpShapeSetElasticity(body->shape, spec->bounce);
    cpSpaceAddBody(physics->space, body->chipmunk);
    cpSpaceAddShape(physics->space, body->shape);
    LIST_INSERT_HEAD(&physics->bodies, body, link);
    return body;
}

void body_destroy(struct body *body)
{
    cpSpace *space = cpBodyGetSpace(body->chipmunk);
    cpSpaceRemoveShape(space, body->shape);
    cpSpaceRemoveBody(space, body->chipmunk);
    LIST_REMOVE(body, link);
    cpShapeFree(body->shape);
    cpBodyFree(body->chipmunk);
    free(body);
}

struct motion body_motion(const struct body *body)
{
    return (struct motion){
        .at = from_cpv(cpBodyGetPosition(body->chipmunk)),
        .angle = (float)cpBodyGetAngle(body->chipmunk),
        .velocity = from_cpv(cpBodyGetVelocity(body->chipmunk)),
        .spin = (float)cpBodyGetAngularVelocity(body->chipmunk),
    };
}

bool body_is_asleep(const struct body *body)
{
    return cpBodyIsSleeping(body->chipmunk);
}

void body_place(struct body *body, vec2 at, float angle)
{
    cpBodySetPosition(body->chipmunk, to_cpv(at));
    cpBodySetAngle(body->chipmunk, angle);
    cpSpaceReindexShapesForBody(cpBodyGetSpace(body->chipmunk), body->chipmunk);
}

void body_set_velocity(struct body *body, vec2 velocity, float spin)
{
    cpBodySetVelocity(body->chipmunk, to_cpv(velocity));
    cpBodySetAngularVelocity(body->chipmunk, spin);
}

void body_set_drag(struct body *body, float drag, float spin_drag)
{
    body->drag = drag;
    body->spin_drag = spin_drag;
}

void body_apply_impulse(struct body *body, vec2 impulse, vec2 at)
{
    cpBodyApplyImpulseAtWorldPoint(body->chipmunk, to_cpv(impulse), to_cpv(at));
}

uint64_t motion_hash(uint64_t hash, struct motion motion)
{
    const float parts[] = {motion.at.x,       motion.at.y,       motion.angle,
                           motion.velocity.x, motion.velocity.y, motion.spin};
    for (int i = 0; i < COUNT_OF(parts); i++)
        hash = hash_float(hash, parts[i]);
    return hash;
}
