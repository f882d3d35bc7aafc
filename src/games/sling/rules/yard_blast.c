// A blast is a ring of fragments, each of which strikes the first thing in its way.
#include "games/sling/rules/yard_parts.h"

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
            .velocity = vec_polar((i + 0.5f) * TAU / SLING_BLAST_FRAGMENTS, FRAGMENT_SPEED),
            .steps_left = SLING_FRAGMENT_TICKS * SLING_SUBSTEPS,
        };
    sim->calm_ticks = 0;
    sling_sim_add_event(sim, (struct sling_event){SLING_BLAST, entity, at, FRAGMENT_SPEED, 0});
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
    sling_sim_add_event(sim, (struct sling_event){SLING_SPARK, hit.tag, hit.at, speed, 0});
    const struct sling_entity *entity = &sim->entities[hit.tag];
    if (entity->mass == 0)
        return;
    const float share = entity->mass / (entity->mass + FRAGMENT_MASS);
    body_apply_impulse(entity->body, vec_scale(fragment->velocity, FRAGMENT_MASS * share), hit.at);
    sling_sim_damage(sim, hit.tag, speed, FRAGMENT_MASS, hit.at);
}

void sling_sim_fly_fragments(struct sling_sim *sim)
{
    for (int i = 0; i < SLING_FRAGMENTS_MAX; i++)
        if (sim->fragments[i].steps_left > 0)
            fly_fragment(sim, &sim->fragments[i]);
}
