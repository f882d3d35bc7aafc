#include "games/race/view/effects.h"

enum { EFFECTS_STREAM = 1, MARK_EVERY_TICKS = 2, PUFF_EVERY_TICKS = 3 };

static const vec2 REAR_TYRE = {-36, 30};
static const float LEAD_SECONDS = 0.3f, LEAD_STANDING = 150, LEAD_MAX = 260;
static const float LEAD_FOLLOW = 0.05f, SHAKE_KEPT = 0.85f; // a tick
static const float SHAKE_PER_SPEED = 0.022f;
static const float EFFECTS_RANGE = 1500; // of a camera; further off, effects would only fill pools

static const struct particle_style DUST = {
    .sprite = "race/puff",
    .life_seconds = {0.35f, 0.6f},
    .speed = {20, 90},
    .spread = TAU / 2,
    .scatter = 8,
    .drag = 0.9f,
    .scale = {0.62f, 0.12f},
    .colour = {0xe0ffffff, 0xb0ffffff, 0x50ffffff},
};

static const struct particle_style CHARGE = {
    .sprite = "race/spark",
    .life_seconds = {0.2f, 0.35f},
    .speed = {80, 260},
    .spread = 0.9f,
    .scale = {1, 0.3f},
    .colour = {0xffffffff, 0xff6de8ff, 0xff5c9dff},
};

static const struct particle_style EXHAUST = {
    .sprite = "race/puff",
    .life_seconds = {0.25f, 0.4f},
    .speed = {30, 110},
    .spread = 0.6f,
    .scale = {0.5f, 0.1f},
    .colour = {0xffffe680, 0xffff8a3d, 0xc0ff5a5f},
};

static const struct particle_style SPARKS = {
    .sprite = "race/spark",
    .life_seconds = {0.2f, 0.45f},
    .speed = {160, 520},
    .spread = TAU / 2,
    .drag = 0.95f,
    .scale = {1.2f, 0.3f},
    .colour = {0xffffffff, 0xffffd95a, 0xffff8a3d},
};

static const struct particle_style RING = {
    .sprite = "race/ring",
    .life_seconds = {0.3f, 0.3f},
    .scale = {0.5f, 1},
    .colour = {0xffffffff, 0xc0c2ecff, 0x005cc8ff},
};

static vec2 lead_of(const struct motion *motion)
{
    const vec2 lead = vec_add(vec_scale(motion->velocity, LEAD_SECONDS),
                              vec_polar(motion->angle, LEAD_STANDING / 2));
    return vec_scale(vec_unit(lead), CLAMP(vec_length(lead), LEAD_STANDING, LEAD_MAX));
}

void race_effects_init(struct race_effects *effects, const struct race *race)
{
    *effects = (struct race_effects){.rng = rng_seeded(race->setup.seed, EFFECTS_STREAM)};
    particles_init(&effects->dust, rng_next(&effects->rng));
    particles_init(&effects->sparks, rng_next(&effects->rng));
    for (int i = 0; i < race->setup.players; i++) {
        // It opens on the finish line, and glides back along the grid to the player.
        struct race_camera *camera = &effects->cameras[i];
        camera->at = camera->before = race->track->line.waypoints[0].at;
        camera->lead = vec_sub(camera->at, race->racers[i].rover.motion.at);
        effects->places[i] = race->racers[i].place;
    }
}

static bool is_near_camera(const struct race_effects *effects, const struct race *race, vec2 at)
{
    for (int i = 0; i < race->setup.players; i++)
        if (vec_distance(effects->cameras[i].at, at) < EFFECTS_RANGE)
            return true;
    return false;
}

static bool is_skidding(const struct racer *racer)
{
    return racer->rover.skidding || racer->one_button.scrubbing;
}

static bool is_charged(const struct racer *racer)
{
    return racer->rover.charge_ticks >= ROVER_CHARGE_TICKS ||
           racer->one_button.charge_ticks >= ONE_BUTTON_CHARGED_TICKS;
}

static void trail_tyre(struct race_effects *effects, const struct race *race, int index, int side)
{
    const struct racer *racer = &race->racers[index];
    const struct motion motion = racer->rover.motion;
    const vec2 tyre = vec_add(
        motion.at, vec_turn(vec(REAR_TYRE.x, side ? REAR_TYRE.y : -REAR_TYRE.y), motion.angle));
    const bool quick = vec_length(motion.velocity) > ROVER_TOP_SPEED / 5;
    const bool off_road = quick && !racer->terrain.road;
    const bool sliding = is_skidding(racer) || (quick && racer->controls.brake);
    if (race->clock % MARK_EVERY_TICKS == 0 && (sliding || off_road)) {
        effects->marks[effects->next_mark] =
            (struct tyre_mark){tyre, vec_angle(motion.velocity), race->clock};
        effects->next_mark = (effects->next_mark + 1) % RACE_MARKS_MAX;
    }
    if ((race->clock + side + index) % PUFF_EVERY_TICKS != 0)
        return;
    const vec2 drift = vec_scale(motion.velocity, 0.2f);
    if (is_charged(racer))
        particles_emit(&effects->sparks, &CHARGE, 2, tyre, motion.angle + TAU / 2, drift);
    else if (is_skidding(racer) || off_road)
        particles_emit(&effects->dust, &DUST, 1, tyre, 0, drift);
}

static void trail(struct race_effects *effects, const struct race *race, int index)
{
    const struct rover *rover = &race->racers[index].rover;
    const struct motion motion = rover->motion;
    trail_tyre(effects, race, index, 0);
    trail_tyre(effects, race, index, 1);
    if (rover->boost_ticks > 0)
        particles_emit(&effects->dust, &EXHAUST, 1,
                       vec_sub(motion.at, vec_polar(motion.angle, ROVER_LENGTH)),
                       motion.angle + TAU / 2, vec_scale(motion.velocity, 0.3f));
}

static void burst(struct race_effects *effects, const struct race *race,
                  const struct race_event *event)
{
    const vec2 drift = vec_scale(race->racers[event->racer].rover.motion.velocity, 0.5f);
    if (event->kind == RACE_EVENT_BUMP) {
        const int count = MIN(2 + (int)(event->speed / 50), 14);
        particles_emit(&effects->sparks, &SPARKS, count, event->at, 0, drift);
    } else if (event->kind == RACE_EVENT_SPIN) {
        particles_emit(&effects->dust, &DUST, 10, event->at, 0, drift);
    } else if (event->kind <= RACE_EVENT_RESPAWN || event->kind == RACE_EVENT_FINISH) {
        particles_emit(&effects->sparks, &RING, 1, event->at, 0, drift);
        particles_emit(&effects->sparks, &SPARKS, 7, event->at, 0, drift);
    }
}

static void notify_player(struct race_effects *effects, const struct race *race,
                          const struct race_event *event)
{
    const struct race_notice notice = {event->kind, race->clock};
    struct race_camera *camera = &effects->cameras[event->racer];
    if (event->kind == RACE_EVENT_BUMP)
        camera->shake = fmaxf(camera->shake, event->speed * SHAKE_PER_SPEED);
    else if (event->kind <= RACE_EVENT_SKID_BOOST)
        effects->power_notices[event->racer] = notice;
    else if (event->kind >= RACE_EVENT_LAP)
        effects->lap_notices[event->racer] = notice;
    else if (event->kind == RACE_EVENT_RESPAWN)
        camera->lead = vec_sub(camera->at, event->at);
}

static void follow_player(struct race_effects *effects, const struct race *race, int player)
{
    const struct racer *racer = &race->racers[player];
    struct race_camera *camera = &effects->cameras[player];
    camera->before = camera->at;
    camera->lead = vec_lerp(camera->lead, lead_of(&racer->rover.motion), LEAD_FOLLOW);
    camera->shake *= SHAKE_KEPT;
    const vec2 jolt = vec_polar(rng_float(&effects->rng, 0, TAU), camera->shake);
    camera->at = vec_add(vec_add(racer->rover.motion.at, camera->lead), jolt);
    if (racer->place != effects->places[player])
        effects->place_ticks[player] = race->clock;
    effects->places[player] = racer->place;
}

void race_effects_tick(struct race_effects *effects, const struct race *race)
{
    particles_tick(&effects->dust);
    particles_tick(&effects->sparks);
    for (int i = 0; i < race->event_count; i++) {
        const struct race_event *event = &race->events[i];
        if (is_near_camera(effects, race, event->at))
            burst(effects, race, event);
        if (event->racer < race->setup.players)
            notify_player(effects, race, event);
    }
    for (int i = 0; i < RACERS && race->phase == RACE_RUNNING; i++)
        if (is_near_camera(effects, race, race->racers[i].rover.motion.at))
            trail(effects, race, i);
    for (int i = 0; i < race->setup.players; i++)
        follow_player(effects, race, i);
}

// Sounds, as heard from the players' rovers.

enum { GEARS = 3, ENGINE_LOOP = 0, SKID_LOOP = RACE_PLAYERS_MAX, RIVAL_LOOP };

static const float EARSHOT = 900;
static const float LOUDEST_BUMP_SPEED = 500;

static const struct {
    const char *name;
    bool carries; // a rival's can be heard nearby
} SHOTS[] = {
    [RACE_EVENT_BUMP] = {"race/bump", true},  [RACE_EVENT_BOOST] = {"race/boost", true},
    [RACE_EVENT_SHIELD] = {"race/shield"},    [RACE_EVENT_OIL] = {"race/oil", true},
    [RACE_EVENT_SKID_BOOST] = {"race/turbo"}, [RACE_EVENT_SPIN] = {"race/spin", true},
    [RACE_EVENT_RESPAWN] = {"kit/respawn"},   [RACE_EVENT_LAP] = {"race/lap"},
    [RACE_EVENT_SHORT_CUT] = {"race/wrong"},  [RACE_EVENT_FINISH] = {"race/finish"},
};

// Returns a cue with the volume and pan of a sound made at a point.
static struct cue heard_at(const struct race *race, vec2 at)
{
    struct cue cue = {.pitch = 1};
    for (int i = 0; i < race->setup.players; i++) {
        const vec2 away = vec_sub(at, race->racers[i].rover.motion.at);
        const float volume = 1 - vec_length(away) / EARSHOT;
        if (volume > cue.volume) {
            cue.volume = volume;
            cue.pan = away.x / EARSHOT;
        }
    }
    return cue;
}

// The note climbs with the speed, and drops back a little at each change of gear.
static float engine_pitch(const struct race *race, const struct racer *racer)
{
    if (race->phase == RACE_COUNTDOWN)
        return racer->controls.throttle ? 1.3f : 0.7f;
    const float speed = vec_length(racer->rover.motion.velocity) / ROVER_TOP_SPEED;
    const float gear = fminf(floorf(speed * GEARS), GEARS - 1);
    return 0.7f + 1.5f * speed - 0.16f * gear;
}

static void add_loops(const struct race *race, struct cues *cues)
{
    for (int i = 0; i < race->setup.players; i++) {
        const struct racer *racer = &race->racers[i];
        const float pan = race->setup.players > 1 ? i % 2 - 0.5f : 0;
        const float share = race->setup.players > 2 ? 0.7f : 1;
        cues->loops[ENGINE_LOOP + i] =
            (struct cue){"race/engine", share * (racer->controls.throttle ? 0.34f : 0.22f),
                         engine_pitch(race, racer), pan};
        const float speed = vec_length(racer->rover.motion.velocity) / ROVER_TOP_SPEED;
        const bool charged = is_charged(racer);
        if (!racer->terrain.road)
            cues->loops[SKID_LOOP] = (struct cue){"race/rough", 0.6f * speed, 0.8f + speed, pan};
        else if (is_skidding(racer))
            cues->loops[SKID_LOOP] = (struct cue){"race/skid", 0.3f, charged ? 1.2f : 1, pan};
    }
    for (int i = race->setup.players; i < RACERS; i++) {
        struct cue cue = heard_at(race, race->racers[i].rover.motion.at);
        cue.name = "race/engine";
        cue.volume *= 0.18f * cue.volume;
        cue.pitch = 1.12f * engine_pitch(race, &race->racers[i]);
        if (cue.volume > cues->loops[RIVAL_LOOP].volume)
            cues->loops[RIVAL_LOOP] = cue;
    }
}

static void add_shot(const struct race *race, const struct race_event *event, struct cues *cues)
{
    const bool own = event->racer < race->setup.players;
    struct cue cue = heard_at(race, event->at);
    cue.name = SHOTS[event->kind].name;
    cue.volume *= own ? 1 : 0.4f * SHOTS[event->kind].carries;
    if (event->kind == RACE_EVENT_BUMP) {
        const float force = fminf(event->speed / LOUDEST_BUMP_SPEED, 1);
        cue.volume *= lerp(0.35f, 1, force);
        cue.pitch = lerp(1.25f, 0.85f, force);
    }
    if (cue.name && cue.volume > 0)
        cues_add(cues, cue);
}

void race_sounds(const struct race *race, struct cues *cues)
{
    const int to_go = RACE_COUNTDOWN_TICKS - race->phase_ticks;
    if (race->phase == RACE_COUNTDOWN && to_go % TICKS_PER_SECOND == 0)
        cues_play(cues, "kit/ready");
    if (race->phase_ticks == 0 && race->phase != RACE_ABANDONED)
        cues_play(cues, race->phase == RACE_RUNNING ? "kit/go" : "race/podium");
    if (race->phase <= RACE_RUNNING)
        add_loops(race, cues);
    for (int i = 0; i < race->event_count; i++)
        add_shot(race, &race->events[i], cues);
}
