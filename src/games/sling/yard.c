#include "games/sling/yard.h"

#include "base/hash.h"
#include "games/sling/yard_parts.h"

enum { SOLVER_ITERATIONS = 14, REST_TICKS = 15, CRACK_POINTS = 10 };

static const vec2 GROUND_SIZE = {24000, 400};

// Speeds, in units a second.
static const float HARMLESS_SPEED = 90;
static const float REST_SPEED = 24;
static const float SLEEP_SPEED = 8;
static const float DASH_SPEED = 2200;
// Once it has hit, a bird stops soon, and a bomb stays near where it was put.
static const float SPENT_DRAG[BIRD_COUNT] = {0.35f, 0.35f, 1.3f};
static const float SPENT_SPIN_DRAG = 7;

// The ground is kinder to blocks than a blow is, or no fort would leave any rubble.
static const float FALL_SHARE = 0.45f;

static void add_thing(struct sling_yard *yard, int index, struct sling_placing placing)
{
    struct body_spec spec = sling_piece_body(placing.piece, placing.size);
    spec.motion = (struct motion){.at = placing.at, .angle = placing.angle};
    spec.tag = index;
    yard->things[index] = (struct sling_thing){
        .piece = placing.piece,
        .body = body_create(yard->physics, &spec),
        .motion = spec.motion,
        .before = spec.motion,
        .size = placing.size,
        .mass = spec.mass,
    };
    yard->robots += placing.piece->stuff == STUFF_ROBOT;
}

void sling_yard_init(struct sling_yard *yard, const struct sling_level *level)
{
    *yard = (struct sling_yard){0};
    yard->physics = physics_create((struct physics_options){
        .gravity = {0, SLING_GRAVITY},
        .iterations = SOLVER_ITERATIONS,
        .sleep_speed = SLEEP_SPEED,
        .sleep_seconds = 0.25f,
    });
    add_thing(yard, THING_GROUND,
              (struct sling_placing){.piece = sling_piece_named("ledge"),
                                     .at = {0, GROUND_SIZE.y / 2},
                                     .size = GROUND_SIZE});
    for (int i = 0; i < level->placing_count; i++)
        add_thing(yard, i, level->placings[i]);
}

void sling_yard_finish(struct sling_yard *yard)
{
    physics_destroy(yard->physics);
    yard->physics = NULL;
}

// Bumps and sparks come by the dozen, so they leave half of the list to what matters more.
void sling_yard_report(struct sling_yard *yard, struct sling_event event)
{
    const bool minor = event.type == SLING_BUMP || event.type == SLING_SPARK;
    yard->points += event.points;
    if (yard->event_count < (minor ? SLING_EVENTS_MAX / 2 : SLING_EVENTS_MAX))
        yard->events[yard->event_count++] = event;
}

int sling_thing_cracks(const struct sling_thing *thing)
{
    return (thing->wear > 0.25f) + (thing->wear > 0.6f);
}

void sling_yard_hurt(struct sling_yard *yard, int index, float speed, float mass, vec2 at)
{
    struct sling_thing *thing = &yard->things[index];
    const float toughness = sling_piece_toughness(thing->piece);
    if (toughness == 0 || speed <= HARMLESS_SPEED)
        return;
    const float of_ground = thing->piece->stuff == STUFF_ROBOT ? 0.7f : FALL_SHARE;
    const float share = mass > 0 ? mass / (mass + thing->mass) : of_ground;
    const int cracks = sling_thing_cracks(thing);
    thing->wear += (speed - HARMLESS_SPEED) * share / toughness;
    if (thing->wear < 1 && sling_thing_cracks(thing) > cracks)
        sling_yard_report(yard, (struct sling_event){SLING_CRACK, index, at, speed, CRACK_POINTS});
}

static void remove_thing(struct sling_yard *yard, int index)
{
    struct sling_thing *thing = &yard->things[index];
    body_destroy(thing->body);
    thing->body = NULL;
    yard->robots -= thing->piece->stuff == STUFF_ROBOT;
}

static void break_thing(struct sling_yard *yard, int index)
{
    const struct sling_thing *thing = &yard->things[index];
    const vec2 at = body_motion(thing->body).at;
    remove_thing(yard, index);
    sling_yard_report(
        yard, (struct sling_event){SLING_BREAK, index, at, 0, sling_piece_points(thing->piece)});
    if (thing->piece->stuff == STUFF_FUEL)
        sling_yard_blast(yard, index, at);
}

static void note_bird_hit(struct sling_yard *yard, vec2 at)
{
    yard->bird_has_hit = true;
    body_set_drag(yard->things[THING_BIRD].body, SPENT_DRAG[yard->bird], SPENT_SPIN_DRAG);
    if (yard->bird == BIRD_BOMB) {
        yard->fuse_ticks = SLING_FUSE_TICKS;
        sling_yard_report(yard,
                          (struct sling_event){.type = SLING_FUSE, .thing = THING_BIRD, .at = at});
    }
}

// The solver has bounced the bird off something that has turned out to break. Give it back its
// speed, and the more of it the more easily the thing broke.
static void burst_through(struct body *bird, struct motion arriving, float ease)
{
    const struct motion bounced = body_motion(bird);
    const vec2 velocity = vec_lerp(bounced.velocity, arriving.velocity, lerp(0.3f, 0.85f, ease));
    body_set_velocity(bird, velocity, bounced.spin);
}

static void collide(struct sling_yard *yard, const struct contact *contact, struct motion arriving)
{
    for (int side = 0; side < 2; side++) {
        const int index = contact->tags[side], other = contact->tags[!side];
        if (index == THING_BIRD && !yard->bird_has_hit)
            note_bird_hit(yard, contact->at);
        if (contact->speed <= HARMLESS_SPEED || yard->things[index].mass == 0)
            continue;
        sling_yard_report(yard,
                          (struct sling_event){SLING_BUMP, index, contact->at, contact->speed, 0});
        const float wear = yard->things[index].wear;
        sling_yard_hurt(yard, index, contact->speed, yard->things[other].mass, contact->at);
        const float worn = yard->things[index].wear;
        if (other == THING_BIRD && wear < 1 && worn >= 1)
            burst_through(yard->things[THING_BIRD].body, arriving, (worn - 1) / (worn - wear));
    }
}

static void step(struct sling_yard *yard)
{
    const struct body *bird = yard->things[THING_BIRD].body;
    const struct motion arriving = bird ? body_motion(bird) : (struct motion){0};
    const struct contacts contacts = physics_step(yard->physics, SLING_STEP_SECONDS);
    for (int i = 0; i < contacts.count; i++)
        collide(yard, &contacts.items[i], arriving);
    sling_yard_fly_fragments(yard);
    for (int i = 0; i < SLING_PIECES_MAX; i++)
        if (yard->things[i].body && yard->things[i].wear >= 1)
            break_thing(yard, i);
}

// A robot that cannot be seen is beaten. Other things go once no screen could show them.
static void cull(struct sling_yard *yard, int index)
{
    const struct sling_thing *thing = &yard->things[index];
    const float beyond =
        fabsf(thing->motion.at.x - rect_centre(SLING_FIELD).x) - SLING_FIELD.width / 2;
    if (thing->piece->stuff == STUFF_ROBOT && beyond > 0)
        break_thing(yard, index);
    else if (beyond > SLING_FIELD.width / 3 && !(index == THING_BIRD && yard->fuse_ticks > 0))
        remove_thing(yard, index);
}

void sling_yard_tick(struct sling_yard *yard)
{
    yard->event_count = yard->points = 0;
    if (yard->fuse_ticks > 0 && --yard->fuse_ticks == 0) {
        remove_thing(yard, THING_BIRD);
        sling_yard_blast(yard, THING_BIRD, yard->things[THING_BIRD].motion.at);
    }
    bool calm = yard->fuse_ticks == 0;
    for (int i = 0; i < SLING_FRAGMENTS_MAX; i++) {
        yard->fragments[i].before = yard->fragments[i].at;
        calm &= yard->fragments[i].steps_left == 0;
    }
    for (int i = 0; i < SLING_SUBSTEPS; i++)
        step(yard);
    for (int i = 0; i < THING_GROUND; i++) {
        struct sling_thing *thing = &yard->things[i];
        if (!thing->body)
            continue;
        thing->before = thing->motion;
        thing->motion = body_motion(thing->body);
        const float rim_speed = fabsf(thing->motion.spin) * thing->size.x / 2;
        calm &= fmaxf(vec_length(thing->motion.velocity), rim_speed) < REST_SPEED;
        cull(yard, i);
    }
    yard->calm_ticks = calm ? MIN(yard->calm_ticks + 1, REST_TICKS) : 0;
}

void sling_yard_launch(struct sling_yard *yard, enum sling_bird bird, struct sling_aim aim)
{
    assert(!yard->things[THING_BIRD].body);
    const struct sling_piece *piece = sling_bird_piece(bird);
    add_thing(yard, THING_BIRD, (struct sling_placing){piece, SLING_POUCH, piece->size, 0});
    struct sling_thing *thing = &yard->things[THING_BIRD];
    thing->motion.velocity = sling_aim_velocity(aim);
    body_set_velocity(thing->body, thing->motion.velocity, 0);
    yard->bird = bird;
    yard->bird_has_hit = yard->bird_has_dashed = false;
    yard->calm_ticks = 0;
}

bool sling_yard_can_dash(const struct sling_yard *yard)
{
    return yard->things[THING_BIRD].body && yard->bird == BIRD_DASHER && !yard->bird_has_hit &&
           !yard->bird_has_dashed;
}

void sling_yard_dash(struct sling_yard *yard)
{
    if (!sling_yard_can_dash(yard))
        return;
    const struct sling_thing *bird = &yard->things[THING_BIRD];
    body_set_velocity(bird->body, vec_scale(vec_unit(bird->motion.velocity), DASH_SPEED), 0);
    yard->bird_has_dashed = true;
    sling_yard_report(yard,
                      (struct sling_event){SLING_DASH, THING_BIRD, bird->motion.at, DASH_SPEED, 0});
}

void sling_yard_retire_bird(struct sling_yard *yard)
{
    if (yard->things[THING_BIRD].body)
        break_thing(yard, THING_BIRD);
    yard->fuse_ticks = 0;
}

bool sling_yard_is_at_rest(const struct sling_yard *yard)
{
    return yard->calm_ticks == REST_TICKS;
}

bool sling_yard_is_asleep(const struct sling_yard *yard)
{
    for (int i = 0; i < THING_GROUND; i++) {
        const struct sling_thing *thing = &yard->things[i];
        if (thing->body && thing->mass > 0 && !body_is_asleep(thing->body))
            return false;
    }
    return yard->calm_ticks > 0;
}

uint64_t sling_yard_hash(const struct sling_yard *yard, uint64_t hash)
{
    for (int i = 0; i < THING_GROUND; i++) {
        const struct sling_thing *thing = &yard->things[i];
        if (thing->body)
            hash = hash_float(motion_hash(hash_add(hash, i), thing->motion), thing->wear);
    }
    for (int i = 0; i < SLING_FRAGMENTS_MAX; i++) {
        const struct sling_fragment *fragment = &yard->fragments[i];
        if (fragment->steps_left > 0)
            hash = motion_hash(hash_add(hash, fragment->steps_left),
                               (struct motion){.at = fragment->at, .velocity = fragment->velocity});
    }
    hash = hash_add(hash, yard->bird_has_hit + 2 * yard->bird_has_dashed);
    return hash_add(hash_add(hash, yard->fuse_ticks), yard->calm_ticks);
}
