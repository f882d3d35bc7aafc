#include "games/race/view/sounds.h"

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
        const float pan = race->setup.players > 1 ? i - 0.5f : 0;
        cues->loops[ENGINE_LOOP + i] =
            (struct cue){"race/engine", racer->controls.throttle ? 0.34f : 0.22f,
                         engine_pitch(race, racer), pan};
        const float speed = vec_length(racer->rover.motion.velocity) / ROVER_TOP_SPEED;
        const bool charged = racer->rover.charge_ticks >= ROVER_CHARGE_TICKS;
        if (!racer->terrain.road)
            cues->loops[SKID_LOOP] = (struct cue){"race/rough", 0.6f * speed, 0.8f + speed, pan};
        else if (racer->rover.skidding)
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
