#include "games/sling/rules/sim.h"

#include "base/hash.h"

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

// A fall does less damage than a blow, or no fort would leave any rubble.
static const float FALL_SHARE = 0.45f;

static void add_entity(struct sling_sim *sim, int index, struct sling_placement placement)
{
    struct body_spec spec = sling_piece_body(placement.piece, placement.size);
    spec.motion = (struct motion){.at = placement.at, .angle = placement.angle};
    spec.tag = index;
    sim->entities[index] = (struct sling_entity){
        .piece = placement.piece,
        .body = body_create(sim->physics, &spec),
        .motion = spec.motion,
        .before = spec.motion,
        .size = placement.size,
        .mass = spec.mass,
    };
    sim->robots += placement.piece->material == MATERIAL_ROBOT;
}

void sling_sim_init(struct sling_sim *sim, const struct sling_level *level)
{
    *sim = (struct sling_sim){.trig = level->trig};
    sim->physics = physics_create((struct physics_options){
        .trig = level->trig,
        .gravity = {0, SLING_GRAVITY},
        .iterations = SOLVER_ITERATIONS,
        .sleep_speed = SLEEP_SPEED,
        .sleep_seconds = 0.25f,
    });
    add_entity(sim, ENTITY_GROUND,
               (struct sling_placement){.piece = sling_piece_named("ledge"),
                                        .at = {0, GROUND_SIZE.y / 2},
                                        .size = GROUND_SIZE});
    for (int i = 0; i < level->placement_count; i++)
        add_entity(sim, i, level->placements[i]);
}

void sling_sim_finish(struct sling_sim *sim)
{
    physics_destroy(sim->physics);
    sim->physics = NULL;
}

// Adds an event to the tick's list, and its points to the tick's.
// Bumps and sparks come by the dozen, so they leave half of the list to what matters more.
static void add_event(struct sling_sim *sim, struct sling_event event)
{
    const bool minor = event.type == SLING_BUMP || event.type == SLING_SPARK;
    sim->points += event.points;
    if (sim->event_count < (minor ? SLING_EVENTS_MAX / 2 : SLING_EVENTS_MAX))
        sim->events[sim->event_count++] = event;
}

int sling_entity_cracks(const struct sling_entity *entity)
{
    return (entity->damage > 0.25f) + (entity->damage > 0.6f);
}

// Damages an entity by a blow from `mass`, or from the ground if that is zero. The damage follows
// the change of speed that the blow would give it if it stood free.
static void apply_damage(struct sling_sim *sim, int index, float speed, float mass, vec2 at)
{
    struct sling_entity *entity = &sim->entities[index];
    const float toughness = sling_piece_toughness(entity->piece);
    if (toughness == 0 || speed <= HARMLESS_SPEED)
        return;
    const float of_ground = entity->piece->material == MATERIAL_ROBOT ? 0.7f : FALL_SHARE;
    const float share = mass > 0 ? mass / (mass + entity->mass) : of_ground;
    const int cracks = sling_entity_cracks(entity);
    entity->damage += (speed - HARMLESS_SPEED) * share / toughness;
    if (entity->damage < 1 && sling_entity_cracks(entity) > cracks)
        add_event(sim, (struct sling_event){SLING_CRACK, index, at, speed, CRACK_POINTS});
}

// A blast is a ring of fragments, each of which strikes the first entity in its way.
static const float FRAGMENT_SPEED = 1300;

static const float FRAGMENT_RADIUS = 4;
static const float FRAGMENT_MASS = 0.9f;
static const float FRAGMENT_DRAG = 2.6f; // per second

// With the pool full, a new fragment takes the place of the oldest.
static struct sling_fragment *take_fragment(struct sling_sim *sim)
{
    struct sling_fragment *oldest = sim->fragments;
    for (int i = 1; i < SLING_FRAGMENTS_MAX && oldest->steps_left > 0; i++)
        if (sim->fragments[i].steps_left < oldest->steps_left)
            oldest = &sim->fragments[i];
    return oldest;
}

void sling_sim_blast(struct sling_sim *sim, int entity, vec2 at)
{
    for (int i = 0; i < SLING_BLAST_FRAGMENTS; i++)
        *take_fragment(sim) = (struct sling_fragment){
            .at = at,
            .before = at,
            .velocity =
                trig_polar(sim->trig, (i + 0.5f) * TAU / SLING_BLAST_FRAGMENTS, FRAGMENT_SPEED),
            .steps_left = SLING_FRAGMENT_TICKS * SLING_SUBSTEPS,
        };
    sim->calm_ticks = 0;
    add_event(sim, (struct sling_event){SLING_BLAST, entity, at, FRAGMENT_SPEED, 0});
}

// A fragment is swept along its whole step, so nothing is too thin to stop it.
static void fly_fragment(struct sling_sim *sim, struct sling_fragment *fragment)
{
    const vec2 to = vec_add(fragment->at, vec_scale(fragment->velocity, SLING_STEP_SECONDS));
    struct sweep_hit hit;
    if (!physics_sweep(sim->physics, fragment->at, to, FRAGMENT_RADIUS, &hit)) {
        fragment->at = to;
        fragment->velocity = vec_scale(fragment->velocity, 1 - FRAGMENT_DRAG * SLING_STEP_SECONDS);
        fragment->steps_left--;
        return;
    }
    fragment->steps_left = 0;
    const float speed = vec_length(fragment->velocity);
    add_event(sim, (struct sling_event){SLING_SPARK, hit.tag, hit.at, speed, 0});
    const struct sling_entity *entity = &sim->entities[hit.tag];
    if (entity->mass == 0)
        return;
    const float share = entity->mass / (entity->mass + FRAGMENT_MASS);
    body_apply_impulse(entity->body, vec_scale(fragment->velocity, FRAGMENT_MASS * share), hit.at);
    apply_damage(sim, hit.tag, speed, FRAGMENT_MASS, hit.at);
}

// Moves every fragment on by a step.
static void fly_fragments(struct sling_sim *sim)
{
    for (int i = 0; i < SLING_FRAGMENTS_MAX; i++)
        if (sim->fragments[i].steps_left > 0)
            fly_fragment(sim, &sim->fragments[i]);
}

static void remove_entity(struct sling_sim *sim, int index)
{
    struct sling_entity *entity = &sim->entities[index];
    body_destroy(entity->body);
    entity->body = NULL;
    sim->robots -= entity->piece->material == MATERIAL_ROBOT;
}

static void break_entity(struct sling_sim *sim, int index)
{
    const struct sling_entity *entity = &sim->entities[index];
    const vec2 at = body_motion(entity->body).at;
    remove_entity(sim, index);
    add_event(sim,
              (struct sling_event){SLING_BREAK, index, at, 0, sling_piece_points(entity->piece)});
    if (entity->piece->material == MATERIAL_FUEL)
        sling_sim_blast(sim, index, at);
}

static void note_bird_hit(struct sling_sim *sim, vec2 at)
{
    sim->bird_has_hit = true;
    body_set_drag(sim->entities[ENTITY_BIRD].body, SPENT_DRAG[sim->bird], SPENT_SPIN_DRAG);
    if (sim->bird == BIRD_BOMB) {
        sim->fuse_ticks = SLING_FUSE_TICKS;
        add_event(sim, (struct sling_event){.type = SLING_FUSE, .entity = ENTITY_BIRD, .at = at});
    }
}

// The solver has bounced the bird off an entity that then broke. Give the bird back some of its
// speed: more if the entity broke more easily.
static void burst_through(struct body *bird, struct motion arriving, float ease)
{
    const struct motion bounced = body_motion(bird);
    const vec2 velocity = vec_lerp(bounced.velocity, arriving.velocity, lerp(0.3f, 0.85f, ease));
    body_set_velocity(bird, velocity, bounced.spin);
}

static void collide(struct sling_sim *sim, const struct contact *contact, struct motion arriving)
{
    for (int side = 0; side < 2; side++) {
        const int index = contact->tags[side], other = contact->tags[!side];
        if (index == ENTITY_BIRD && !sim->bird_has_hit)
            note_bird_hit(sim, contact->at);
        if (contact->speed <= HARMLESS_SPEED || sim->entities[index].mass == 0)
            continue;
        add_event(sim, (struct sling_event){SLING_BUMP, index, contact->at, contact->speed, 0});
        const float damage = sim->entities[index].damage;
        apply_damage(sim, index, contact->speed, sim->entities[other].mass, contact->at);
        const float damaged = sim->entities[index].damage;
        if (other == ENTITY_BIRD && damage < 1 && damaged >= 1)
            burst_through(sim->entities[ENTITY_BIRD].body, arriving,
                          (damaged - 1) / (damaged - damage));
    }
}

static void step(struct sling_sim *sim)
{
    const struct body *bird = sim->entities[ENTITY_BIRD].body;
    const struct motion arriving = bird ? body_motion(bird) : (struct motion){0};
    const struct contacts contacts = physics_step(sim->physics, SLING_STEP_SECONDS);
    for (int i = 0; i < contacts.count; i++)
        collide(sim, &contacts.items[i], arriving);
    fly_fragments(sim);
    for (int i = 0; i < SLING_PIECES_MAX; i++)
        if (sim->entities[i].body && sim->entities[i].damage >= 1)
            break_entity(sim, i);
}

// A robot that leaves the field is beaten. Other entities are removed once no screen could show
// them.
static void cull(struct sling_sim *sim, int index)
{
    const struct sling_entity *entity = &sim->entities[index];
    const float beyond =
        fabsf(entity->motion.at.x - rect_centre(SLING_FIELD).x) - SLING_FIELD.width / 2;
    if (entity->piece->material == MATERIAL_ROBOT && beyond > 0)
        break_entity(sim, index);
    else if (beyond > SLING_FIELD.width / 3 && !(index == ENTITY_BIRD && sim->fuse_ticks > 0))
        remove_entity(sim, index);
}

void sling_sim_tick(struct sling_sim *sim)
{
    sim->event_count = sim->points = 0;
    if (sim->fuse_ticks > 0 && --sim->fuse_ticks == 0) {
        remove_entity(sim, ENTITY_BIRD);
        sling_sim_blast(sim, ENTITY_BIRD, sim->entities[ENTITY_BIRD].motion.at);
    }
    bool calm = sim->fuse_ticks == 0;
    for (int i = 0; i < SLING_FRAGMENTS_MAX; i++) {
        sim->fragments[i].before = sim->fragments[i].at;
        calm &= sim->fragments[i].steps_left == 0;
    }
    for (int i = 0; i < SLING_SUBSTEPS; i++)
        step(sim);
    for (int i = 0; i < ENTITY_GROUND; i++) {
        struct sling_entity *entity = &sim->entities[i];
        if (!entity->body)
            continue;
        entity->before = entity->motion;
        entity->motion = body_motion(entity->body);
        const float rim_speed = fabsf(entity->motion.spin) * entity->size.x / 2;
        calm &= fmaxf(vec_length(entity->motion.velocity), rim_speed) < REST_SPEED;
        cull(sim, i);
    }
    sim->calm_ticks = calm ? MIN(sim->calm_ticks + 1, REST_TICKS) : 0;
}

void sling_sim_launch(struct sling_sim *sim, enum sling_bird bird, struct sling_aim aim)
{
    assert(!sim->entities[ENTITY_BIRD].body);
    const struct sling_piece *piece = sling_bird_piece(bird);
    add_entity(sim, ENTITY_BIRD, (struct sling_placement){piece, SLING_POUCH, piece->size, 0});
    struct sling_entity *entity = &sim->entities[ENTITY_BIRD];
    entity->motion.velocity = trig_polar(sim->trig, -aim.angle * DEGREE, sling_aim_speed(aim));
    body_set_velocity(entity->body, entity->motion.velocity, 0);
    sim->bird = bird;
    sim->bird_has_hit = sim->bird_has_dashed = false;
    sim->calm_ticks = 0;
}

bool sling_sim_can_dash(const struct sling_sim *sim)
{
    return sim->entities[ENTITY_BIRD].body && sim->bird == BIRD_DASHER && !sim->bird_has_hit &&
           !sim->bird_has_dashed;
}

void sling_sim_dash(struct sling_sim *sim)
{
    if (!sling_sim_can_dash(sim))
        return;
    const struct sling_entity *bird = &sim->entities[ENTITY_BIRD];
    body_set_velocity(bird->body, vec_scale(vec_unit(bird->motion.velocity), DASH_SPEED), 0);
    sim->bird_has_dashed = true;
    add_event(sim, (struct sling_event){SLING_DASH, ENTITY_BIRD, bird->motion.at, DASH_SPEED, 0});
}

void sling_sim_retire_bird(struct sling_sim *sim)
{
    if (sim->entities[ENTITY_BIRD].body)
        break_entity(sim, ENTITY_BIRD);
    sim->fuse_ticks = 0;
}

bool sling_sim_is_at_rest(const struct sling_sim *sim)
{
    return sim->calm_ticks == REST_TICKS;
}

bool sling_sim_is_asleep(const struct sling_sim *sim)
{
    for (int i = 0; i < ENTITY_GROUND; i++) {
        const struct sling_entity *entity = &sim->entities[i];
        if (entity->body && entity->mass > 0 && !body_is_asleep(entity->body))
            return false;
    }
    return sim->calm_ticks > 0;
}

uint64_t sling_sim_hash(const struct sling_sim *sim, uint64_t hash)
{
    for (int i = 0; i < ENTITY_GROUND; i++) {
        const struct sling_entity *entity = &sim->entities[i];
        if (entity->body)
            hash = hash_float(motion_hash(hash_add(hash, i), entity->motion), entity->damage);
    }
    for (int i = 0; i < SLING_FRAGMENTS_MAX; i++) {
        const struct sling_fragment *fragment = &sim->fragments[i];
        if (fragment->steps_left > 0)
            hash = motion_hash(hash_add(hash, fragment->steps_left),
                               (struct motion){.at = fragment->at, .velocity = fragment->velocity});
    }
    hash = hash_add(hash, sim->bird_has_hit + 2 * sim->bird_has_dashed);
    return hash_add(hash_add(hash, sim->fuse_ticks), sim->calm_ticks);
}
