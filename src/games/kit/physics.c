#include "games/kit/physics.h"

#include <chipmunk/chipmunk.h>
#include <chipmunk/chipmunk_structs.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/queue.h>

#include "base/hash.h"

enum { GRID_BUCKETS = 8192 };

// The steps, to a unit, to which portable physics rounds what Chipmunk has worked out.
enum { LINEAR_STEPS = 8192, ANGULAR_STEPS = 256 * LINEAR_STEPS };

struct body {
    LIST_ENTRY(body) link;
    cpBody *chipmunk;
    cpShape *shape;
    cpBB fat_box; // see `moving_box`
    float drag, spin_drag;
    int tag;
};

struct physics {
    cpSpace *space;
    bool portable;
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

// The last bits of Chipmunk's results depend on how it was compiled, so they are rounded away
// before they can grow. The threshold is off one half, where the mean of two rounded values lies.
static cpFloat round_off(const struct physics *physics, cpFloat value, int steps)
{
    return physics->portable ? floor(value * steps + 0.5137) / steps : value;
}

static cpVect round_vector(const struct physics *physics, cpVect v, int steps)
{
    return cpv(round_off(physics, v.x, steps), round_off(physics, v.y, steps));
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
        .at = from_cpv(round_vector(physics, set.points[0].pointA, LINEAR_STEPS)),
        .normal = from_cpv(round_vector(physics, set.normal, ANGULAR_STEPS)),
        .began = cpArbiterIsFirstContact(arbiter),
    };
    for (int i = 0; i < set.count; i++) {
        const cpVect at = set.points[i].pointA;
        const cpVect closing = cpvsub(cpBodyGetVelocityAtWorldPoint(cpShapeGetBody(first), at),
                                      cpBodyGetVelocityAtWorldPoint(cpShapeGetBody(second), at));
        const float speed = (float)round_off(physics, cpvdot(closing, set.normal), LINEAR_STEPS);
        if (speed > contact.speed) {
            contact.speed = speed;
            contact.at = from_cpv(round_vector(physics, at, LINEAR_STEPS));
        }
        contact.depth = fmaxf(contact.depth, (float)-set.points[i].distance);
    }
    physics->contacts[physics->contact_count++] = contact;
    return cpTrue;
}

// Chipmunk's tree of bounding boxes compares areas that are often equal, and the outcome orders the
// contacts. On this grid an area is exact, however it is worked out.
static cpBB grid_box(cpBB box)
{
    enum { STEPS = 1024 };
    return cpBBNew(floor(box.l * STEPS) / STEPS, floor(box.b * STEPS) / STEPS,
                   ceil(box.r * STEPS) / STEPS, ceil(box.t * STEPS) / STEPS);
}

// For scenery and sleeping bodies.
static cpBB resting_box(void *object)
{
    const cpShape *shape = object;
    struct body *body = cpShapeGetUserData(shape);
    body->fat_box = (cpBB){0};
    return grid_box(shape->bb);
}

// The tree keeps a box with room to move in, until the body leaves it. Chipmunk would add that
// room itself, but off the grid.
static cpBB moving_box(void *object)
{
    const cpShape *shape = object;
    struct body *body = cpShapeGetUserData(shape);
    const cpBB box = shape->bb;
    if (!cpBBContainsBB(body->fat_box, box)) {
        const cpVect room = cpvmult(cpv(box.r - box.l, box.t - box.b), 0.1f);
        const cpVect travel = cpvmult(body->chipmunk->v, 0.1f);
        body->fat_box =
            grid_box(cpBBNew(box.l + fmin(-room.x, travel.x), box.b + fmin(-room.y, travel.y),
                             box.r + fmax(room.x, travel.x), box.t + fmax(room.y, travel.y)));
    }
    return body->fat_box;
}

struct physics *physics_create(struct physics_options options)
{
    struct physics *physics = allocate(1, sizeof *physics);
    cpSpace *space = physics->space = cpSpaceNew();
    physics->portable = options.trig == TRIG_PORTABLE;
    cpSpaceSetUserData(space, physics);
    cpSpaceSetGravity(space, to_cpv(options.gravity));
    if (options.iterations > 0)
        cpSpaceSetIterations(space, options.iterations);
    if (options.cell > 0) {
        cpSpaceUseSpatialHash(space, options.cell, GRID_BUCKETS);
    } else if (physics->portable) {
        space->staticShapes->bbfunc = resting_box;
        space->dynamicShapes->bbfunc = moving_box;
        cpBBTreeSetVelocityFunc(space->dynamicShapes, NULL);
    }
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

static void round_velocity(const struct physics *physics, cpBody *chipmunk)
{
    chipmunk->v = round_vector(physics, chipmunk->v, LINEAR_STEPS);
    chipmunk->v_bias = round_vector(physics, chipmunk->v_bias, LINEAR_STEPS);
    chipmunk->w = round_off(physics, chipmunk->w, ANGULAR_STEPS);
    chipmunk->w_bias = round_off(physics, chipmunk->w_bias, ANGULAR_STEPS);
}

// Rounds all that the solver leaves for the next step: velocities, and the impulses that it will
// start from.
static void round_solution(const struct physics *physics)
{
    const cpArray *bodies = physics->space->dynamicBodies, *arbiters = physics->space->arbiters;
    for (int i = 0; i < bodies->num; i++)
        round_velocity(physics, bodies->arr[i]);
    for (int i = 0; i < arbiters->num; i++) {
        const cpArbiter *arbiter = arbiters->arr[i];
        for (int j = 0; j < arbiter->count; j++) {
            struct cpContact *contact = &arbiter->contacts[j];
            contact->jnAcc = round_off(physics, contact->jnAcc, LINEAR_STEPS);
            contact->jtAcc = round_off(physics, contact->jtAcc, LINEAR_STEPS);
        }
    }
}

struct contacts physics_step(struct physics *physics, float seconds)
{
    physics->contact_count = 0;
    cpSpaceStep(physics->space, seconds);
    round_solution(physics);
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
    const cpVect point = round_vector(physics, sweep.nearest.point, LINEAR_STEPS);
    *hit = (struct sweep_hit){
        .tag = tag_of(sweep.nearest.shape),
        .at = sweep.nearest.alpha > 0 ? from_cpv(point) : from,
        .fraction = (float)round_off(physics, sweep.nearest.alpha, ANGULAR_STEPS),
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

// Chipmunk would work this out with the C library's sine and cosine.
static void set_portable_transform(cpBody *chipmunk)
{
    const struct sincos turn = trig_sincos(chipmunk->a);
    chipmunk->transform =
        cpTransformNew(turn.cos, turn.sin, -turn.sin, turn.cos, chipmunk->p.x, chipmunk->p.y);
}

// Stands in for `cpBodyUpdatePosition`. The bias velocities push overlapping bodies apart.
static void move_portably(cpBody *chipmunk, cpFloat seconds)
{
    chipmunk->p = cpvadd(chipmunk->p, cpvmult(cpvadd(chipmunk->v, chipmunk->v_bias), seconds));
    chipmunk->a += (chipmunk->w + chipmunk->w_bias) * seconds;
    chipmunk->v_bias = cpvzero;
    chipmunk->w_bias = 0;
    set_portable_transform(chipmunk);
}

static void set_pose(const struct physics *physics, cpBody *chipmunk, vec2 at, float angle)
{
    cpBodySetPosition(chipmunk, to_cpv(at));
    cpBodySetAngle(chipmunk, angle);
    if (physics->portable)
        set_portable_transform(chipmunk);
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
    set_pose(physics, body->chipmunk, spec->motion.at, spec->motion.angle);
    if (physics->portable)
        cpBodySetPositionUpdateFunc(body->chipmunk, move_portably);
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
    cpSpace *space = cpBodyGetSpace(body->chipmunk);
    set_pose(cpSpaceGetUserData(space), body->chipmunk, at, angle);
    cpSpaceReindexShapesForBody(space, body->chipmunk);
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
    round_velocity(cpSpaceGetUserData(cpBodyGetSpace(body->chipmunk)), body->chipmunk);
}

uint64_t motion_hash(uint64_t hash, struct motion motion)
{
    const float parts[] = {motion.at.x,       motion.at.y,       motion.angle,
                           motion.velocity.x, motion.velocity.y, motion.spin};
    for (int i = 0; i < COUNT_OF(parts); i++)
        hash = hash_float(hash, parts[i]);
    return hash;
}
