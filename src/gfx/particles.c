#include "gfx/particles.h"

#include "base/time.h"
#include "gfx/draw.h"

enum { PARTICLE_STREAM = 0x70617274 };

// Particles are many and brief, so they share a few cached sizes and angles.
enum { SIZES = 8, ANGLES = 24 };

void particles_init(struct particles *particles, uint64_t seed)
{
    *particles = (struct particles){.rng = rng_seeded(seed, PARTICLE_STREAM)};
}

static float within(struct rng *rng, const float range[2])
{
    return rng_float(rng, range[0], range[1]);
}

void particles_emit(struct particles *particles, const struct particle_style *style, int count,
                    vec2 at, float direction, vec2 drift)
{
    struct rng *rng = &particles->rng;
    for (; count > 0 && particles->count < PARTICLES_MAX; count--) {
        // One random number to a statement, since C does not fix the order of evaluation.
        struct particle born = {.style = style};
        const float side = rng_float(rng, 0, TAU);
        born.at = vec_add(at, vec_polar(side, style->scatter * sqrtf(rng_float(rng, 0, 1))));
        const float heading = direction + rng_float(rng, -style->spread, style->spread);
        born.velocity = vec_add(drift, vec_polar(heading, within(rng, style->speed)));
        born.life = fmaxf(within(rng, style->life_seconds), TICK_SECONDS);
        born.swirl = within(rng, style->swirl);
        born.spin = within(rng, style->spin);
        born.angle = born.spin ? rng_float(rng, 0, TAU) : 0;
        particles->items[particles->count++] = born;
    }
}

void particles_tick(struct particles *particles)
{
    int alive = 0;
    for (int i = 0; i < particles->count; i++) {
        struct particle particle = particles->items[i];
        particle.age += TICK_SECONDS;
        if (particle.age >= particle.life)
            continue;
        const float kept = fmaxf(1 - particle.style->drag * TICK_SECONDS, 0);
        particle.velocity =
            vec_scale(vec_turn(particle.velocity, particle.swirl * TICK_SECONDS), kept);
        particle.velocity.y += particle.style->gravity * TICK_SECONDS;
        particle.at = vec_add(particle.at, vec_scale(particle.velocity, TICK_SECONDS));
        particle.angle += particle.spin * TICK_SECONDS;
        particles->items[alive++] = particle;
    }
    particles->count = alive;
}

void particles_draw(const struct particles *particles, const struct view *view, float blend)
{
    for (int i = 0; i < particles->count; i++) {
        const struct particle *particle = &particles->items[i];
        const struct particle_style *style = particle->style;
        const float back = fminf((1 - blend) * TICK_SECONDS, particle->age);
        const float t = (particle->age - back) / particle->life;
        const int half = t >= 0.5f;
        const struct pose pose = {
            .scale = pose_scale(lerp(style->scale[0], style->scale[1], roundf(t * SIZES) / SIZES)),
            .angle =
                roundf((particle->angle - particle->spin * back) / TAU * ANGLES) * TAU / ANGLES,
            .tint = colour_mix(style->colour[half], style->colour[half + 1], 2 * t - half),
            .additive = style->additive,
        };
        if (pose.tint)
            draw_sprite_posed(view, style->sprite,
                              vec_sub(particle->at, vec_scale(particle->velocity, back)), pose);
    }
}
