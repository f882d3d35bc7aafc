#include "games/sling/view/effects.h"

enum { TRAIL_EVERY_TICKS = 3, COUNT_EVERY_TICKS = 4 };

static const float UP = -TAU / 4;
static const float POINTS_REACH = 190;

// clang-format off
#define FADING {COLOUR_WHITE, COLOUR_WHITE, 0x00ffffff}
#define SOLID {COLOUR_WHITE, COLOUR_WHITE, COLOUR_WHITE}
// clang-format on

#define CHIPS(name) \
    { \
        .sprite = (name), .life_seconds = {0.5f, 0.9f}, .speed = {120, 480}, .spread = 1.5f, \
        .scatter = 14, .gravity = 1300, .spin = {-12, 12}, .scale = {1, 1}, .colour = FADING \
    }

static const struct particle_style WRECKAGE[MATERIAL_COUNT] = {
    [MATERIAL_WOOD] = CHIPS("sling/chip-wood"),
    [MATERIAL_GLASS] = CHIPS("sling/chip-glass"),
    [MATERIAL_STONE] = CHIPS("sling/chip-stone"),
    [MATERIAL_FUEL] = CHIPS("sling/chip-robot"),
    [MATERIAL_ROBOT] = CHIPS("sling/chip-robot"),
    [MATERIAL_BIRD] = {.sprite = "sling/feather",
                       .life_seconds = {0.7f, 1.2f},
                       .speed = {120, 340},
                       .spread = 2,
                       .scatter = 24,
                       .gravity = 320,
                       .drag = 3,
                       .spin = {-5, 5},
                       .scale = {1, 1},
                       .colour = FADING},
};

static const struct particle_style PUFF = {
    .sprite = "sling/smoke",
    .life_seconds = {0.35f, 0.6f},
    .speed = {120, 260},
    .spread = TAU / 2,
    .scatter = 18,
    .gravity = -120,
    .drag = 4,
    .scale = {0.85f, 0.1f},
    .colour = SOLID,
};

static const struct particle_style DUST = {
    .sprite = "sling/smoke",
    .life_seconds = {0.25f, 0.45f},
    .speed = {40, 150},
    .spread = 1.5f,
    .drag = 3,
    .scale = {0.42f, 0.1f},
    .colour = SOLID,
};

static const struct particle_style SOOT = {
    .sprite = "sling/soot",
    .life_seconds = {SLING_SMOKE_SECONDS, SLING_SMOKE_SECONDS},
    .speed = {80, 520},
    .spread = TAU / 2,
    .scatter = 30,
    .gravity = -260,
    .drag = 3.4f,
    .scale = {1.5f, 0.7f},
    .colour = FADING,
};

static const struct particle_style FLAME = {
    .sprite = "sling/flame",
    .life_seconds = {0.25f, 0.55f},
    .speed = {200, 760},
    .spread = TAU / 2,
    .drag = 5,
    .scale = {1.2f, 0.15f},
    .colour = SOLID,
};

static const struct particle_style EXHAUST = {
    .sprite = "sling/flame",
    .life_seconds = {0.2f, 0.32f},
    .speed = {10, 70},
    .spread = TAU / 2,
    .scale = {0.7f, 0.1f},
    .colour = SOLID,
};

static const struct particle_style SPARK = {
    .sprite = "sling/spark",
    .life_seconds = {0.25f, 0.55f},
    .speed = {140, 420},
    .spread = 1.4f,
    .gravity = 700,
    .scale = {1.2f, 0.3f},
    .colour = SOLID,
};

void sling_effects_init(struct sling_effects *effects, uint64_t seed)
{
    *effects = (struct sling_effects){.camera = sling_camera_make()};
    particles_init(&effects->smoke, seed);
    particles_init(&effects->debris, seed + 1);
    for (int i = 0; i < SLING_PLAYERS_MAX; i++)
        effects->score_ticks[i] = TICKS_PER_SECOND;
}

float sling_queue_x(const struct sling_rules *rules, int place)
{
    const int gaps = sling_rules_bird_count(rules) - 2;
    return -112 - place * fminf(96, 192.0f / MAX(gaps, 1));
}

static void emit(struct particles *pool, const struct particle_style *style, int count, vec2 at)
{
    particles_emit(pool, style, count, at, UP, vec(0, 0));
}

static void add_burst(struct sling_effects *effects, vec2 at, float size, float shake)
{
    effects->bursts[effects->next_burst] = (struct sling_burst){at, size, effects->ticks};
    effects->next_burst = (effects->next_burst + 1) % SLING_BURSTS_MAX;
    effects->shake = fmaxf(effects->shake, shake);
}

// A long block comes apart all along its length.
static void shatter(struct sling_effects *effects, const struct sling_entity *entity, vec2 at)
{
    const enum sling_material material = entity->piece->material;
    const int parts = (int)ceilf(entity->size.x / 56);
    for (int i = 0; i < parts; i++) {
        const float along = ((i + 0.5f) / parts - 0.5f) * entity->size.x;
        const vec2 part = vec_add(at, vec_polar(entity->motion.angle, along));
        particles_emit(&effects->debris, &WRECKAGE[material], 2, part, UP,
                       vec_scale(entity->motion.velocity, 0.3f));
        emit(&effects->smoke, &DUST, 1, part);
    }
    if (material == MATERIAL_ROBOT || material == MATERIAL_BIRD)
        emit(&effects->smoke, &PUFF, 9, at);
    if (material == MATERIAL_ROBOT) {
        emit(&effects->debris, &SPARK, 8, at);
        add_burst(effects, at, 0.6f, 6);
    }
}

static void show_bump(struct sling_effects *effects, const struct sling_event *event)
{
    if (event->speed > 260)
        emit(&effects->smoke, &DUST, 2, event->at);
    if (event->entity == ENTITY_BIRD && event->speed > 520) {
        emit(&effects->debris, &WRECKAGE[MATERIAL_BIRD], 3, event->at);
        add_burst(effects, event->at, 0.3f, 4);
    }
}

static void show_event(struct sling_effects *effects, const struct sling_entity *entity,
                       const struct sling_event *event)
{
    switch (event->type) {
    case SLING_BUMP:
        show_bump(effects, event);
        break;
    case SLING_CRACK:
        emit(&effects->debris, &WRECKAGE[entity->piece->material], 2, event->at);
        break;
    case SLING_BREAK:
        shatter(effects, entity, event->at);
        break;
    case SLING_DASH:
        emit(&effects->smoke, &PUFF, 7, event->at);
        break;
    case SLING_FUSE:
    case SLING_SPARK:
        emit(&effects->debris, &SPARK, 1, event->at);
        break;
    case SLING_BLAST:
        emit(&effects->smoke, &SOOT, 12, event->at);
        emit(&effects->debris, &FLAME, 16, event->at);
        add_burst(effects, event->at, 1.4f, 18);
        break;
    }
}

static void show_points(struct sling_effects *effects, const struct sling_event *event, bool robot)
{
    struct popup *popup =
        popups_add(&effects->popups, event->at, event->points, "kit/paper", POINTS_REACH);
    if (robot)
        popup->fill = "kit/gold";
}

static void follow_bird(struct sling_effects *effects, const struct sling_rules *rules)
{
    const struct sling_sim *sim = &rules->sim;
    const struct sling_entity *bird = &sim->entities[ENTITY_BIRD];
    if (rules->phase == PHASE_FLIGHT && rules->phase_ticks == 0)
        effects->trail_count = 0;
    if (!bird->body)
        return;
    if (sim->fuse_ticks > 0 && effects->ticks % 4 == 0)
        emit(&effects->debris, &SPARK, 1,
             vec_add(bird->motion.at, vec_polar(bird->motion.angle + UP, 50)));
    if (sim->bird_has_hit)
        return;
    if (sim->bird_has_dashed)
        emit(&effects->smoke, &EXHAUST, 2, vec_lerp(bird->motion.at, bird->before.at, 1.5f));
    if (rules->phase_ticks % TRAIL_EVERY_TICKS == TRAIL_EVERY_TICKS - 1 &&
        effects->trail_count < SLING_TRAIL_MAX)
        effects->trail[effects->trail_count++] = bird->before.at;
}

static void count_up(struct sling_effects *effects, const struct sling_rules *rules)
{
    for (int i = 0; i < rules->setup.players; i++) {
        const int owed = rules->scores[i] - effects->scores[i];
        if (effects->ticks % COUNT_EVERY_TICKS == 0)
            effects->scores[i] += MIN(owed, (owed / 20 + 1) * 10);
        effects->score_ticks[i] = owed > 0 ? 0 : effects->score_ticks[i] + 1;
    }
    if (rules->bonus_awarded) {
        const vec2 at = vec(sling_queue_x(rules, rules->birds_left), -44);
        emit(&effects->smoke, &PUFF, 6, at);
        emit(&effects->debris, &SPARK, 8, at);
        popups_add(&effects->popups, vec_add(at, vec(40, -60)), SLING_BIRD_BONUS, "kit/mint", 0);
    }
}

static void clear_for_level(struct sling_effects *effects)
{
    effects->smoke.count = effects->debris.count = effects->trail_count = 0;
    effects->popups = (struct popups){0};
    effects->camera = sling_camera_make();
}

void sling_effects_tick(struct sling_effects *effects, const struct sling_rules *rules,
                        struct cues *cues)
{
    const struct sling_sim *sim = &rules->sim;
    effects->ticks++;
    if (rules->level_ticks <= 1)
        clear_for_level(effects);
    particles_tick(&effects->smoke);
    particles_tick(&effects->debris);
    popups_tick(&effects->popups);
    for (int i = 0; i < sim->event_count; i++) {
        const struct sling_event *event = &sim->events[i];
        const struct sling_entity *entity = &sim->entities[event->entity];
        show_event(effects, entity, event);
        if (event->points > 0 && rules->phase != PHASE_OVER)
            show_points(effects, event, entity->piece->material == MATERIAL_ROBOT && !entity->body);
    }
    follow_bird(effects, rules);
    sling_camera_tick(&effects->camera, rules);
    effects->shake = effects->shake > 0.5f ? effects->shake * 0.86f : 0;
    count_up(effects, rules);
    sling_sounds_tick(&effects->sounds, rules, cues);
}
