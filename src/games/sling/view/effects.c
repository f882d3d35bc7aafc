#include "games/sling/view/effects.h"

#include <stdlib.h>

// Sounds.

enum { BUMP_COOLDOWN_TICKS = 5, CREAK_EVERY = 7 };

static const float QUIETEST_BUMP_SPEED = 140, LOUDEST_BUMP_SPEED = 900;

static const struct {
    const char *bump, *broken;
} MATERIAL_SOUNDS[MATERIAL_COUNT] = {
    [MATERIAL_WOOD] = {"sling/knock", "sling/splinter"},
    [MATERIAL_GLASS] = {"sling/clink", "sling/shatter"},
    [MATERIAL_STONE] = {"sling/thud", "sling/crumble"},
    [MATERIAL_FUEL] = {"sling/clank", "sling/clank"},
    [MATERIAL_ROBOT] = {"sling/clank", "sling/scrapped"},
    [MATERIAL_BIRD] = {"sling/oof", "sling/poof"},
};

// The same sound twice in a tick would only be louder.
static void add_sound(struct cues *cues, const char *name, float volume, float pitch, float x)
{
    for (int i = 0; i < cues->shot_count; i++)
        if (cues->shots[i].name == name)
            return;
    const float pan = (x - rect_centre(SLING_FIELD).x) / SLING_FIELD.width;
    cues_add(cues, (struct cue){name, volume, pitch, CLAMP(pan, -0.5f, 0.5f)});
}

static void hear_event(struct sling_sounds *sounds, const struct sling_sim *sim,
                       const struct sling_event *event, struct cues *cues)
{
    const struct sling_entity *entity = &sim->entities[event->entity];
    const enum sling_material material = entity->piece->material;
    const float pitch = 1.2f - entity->size.x / 640; // longer is deeper
    const float x = event->at.x;
    if (event->type == SLING_BREAK) {
        add_sound(cues, MATERIAL_SOUNDS[material].broken, 0.85f, pitch, x);
    } else if (event->type == SLING_BLAST) {
        add_sound(cues, "sling/blast", 1, event->entity == ENTITY_BIRD ? 1 : 1.15f, x);
    } else if (event->type == SLING_DASH) {
        add_sound(cues, "sling/dash", 0.9f, 1, x);
    } else if (event->type == SLING_BUMP && event->speed > QUIETEST_BUMP_SPEED &&
               sounds->cooldown_ticks[material] == 0) {
        sounds->cooldown_ticks[material] = BUMP_COOLDOWN_TICKS;
        add_sound(cues, MATERIAL_SOUNDS[material].bump,
                  0.8f * fminf(1, event->speed / LOUDEST_BUMP_SPEED), pitch, x);
    }
}

static void hear_aiming(struct sling_sounds *sounds, const struct sling_aiming *aiming,
                        struct cues *cues)
{
    const struct sling_aim aim = aiming->aim;
    if (aiming->mode == AIM_POWER && sounds->mode == AIM_ANGLE)
        add_sound(cues, "sling/tick", 0.7f, 1.3f, 0);
    sounds->mode = aiming->mode;
    if (aiming->mode == AIM_NONE || aiming->mode == AIM_ANGLE)
        return;
    if (abs(aim.power - sounds->aim.power) + abs(aim.angle - sounds->aim.angle) / 2 >=
        CREAK_EVERY) {
        add_sound(cues, "sling/creak", 0.3f, 0.7f + aim.power / 120.0f, 0);
        sounds->aim = aim;
    }
}

static void hear_phase(const struct sling_rules *rules, struct cues *cues)
{
    static const char *const CRIES[BIRD_COUNT] = {"sling/hoot", "sling/trill", "sling/honk"};
    const float middle = rect_centre(SLING_FIELD).x;
    const int star = rules->phase_ticks / SLING_STAR_EVERY_TICKS;
    if (rules->phase == PHASE_WON && rules->phase_ticks % SLING_STAR_EVERY_TICKS == 0 &&
        star <= rules->stars)
        add_sound(cues, star ? "sling/star" : "sling/cleared", 0.8f, powf(1.26f, MAX(star - 1, 0)),
                  middle);
    if (rules->phase_ticks > 0)
        return;
    if (rules->phase == PHASE_FLIGHT) {
        add_sound(cues, "sling/twang", 0.9f, 0.8f + rules->last_aim.power / 300.0f, 0);
        add_sound(cues, CRIES[rules->sim.bird], 0.6f, 1, 0);
    } else if (rules->phase == PHASE_LOST) {
        add_sound(cues, "sling/giggle", 0.8f, 1, middle);
    }
}

static void add_sounds(struct sling_sounds *sounds, const struct sling_rules *rules,
                       struct cues *cues)
{
    const struct sling_sim *sim = &rules->sim;
    if (rules->phase == PHASE_OVER)
        return;
    for (int i = 0; i < MATERIAL_COUNT; i++)
        sounds->cooldown_ticks[i] = MAX(sounds->cooldown_ticks[i] - 1, 0);
    hear_phase(rules, cues);
    if (rules->phase == PHASE_AIM)
        hear_aiming(sounds, &rules->aimings[rules->turn], cues);
    for (int i = 0; i < sim->event_count; i++)
        hear_event(sounds, sim, &sim->events[i], cues);

    const int beep_every = sim->fuse_ticks > SLING_FUSE_TICKS / 2 ? 20 : 10;
    if (sim->fuse_ticks > 0 && sim->fuse_ticks % beep_every == 0)
        add_sound(cues, "sling/beep", 0.45f, 1.5f - 0.5f * sim->fuse_ticks / SLING_FUSE_TICKS,
                  sim->entities[ENTITY_BIRD].motion.at.x);
    if (rules->bonus_awarded)
        add_sound(cues, "sling/bonus", 0.6f, 1, 0);
    const int left = rules->last_tick - rules->ticks;
    if (left <= SLING_HURRY_TICKS && left % TICKS_PER_SECOND == 0)
        add_sound(cues, "sling/tick", 0.7f, 1, rect_centre(SLING_FIELD).x);
}

// Particles, pop-ups and the trail.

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
    add_sounds(&effects->sounds, rules, cues);
}
