#include "games/race/rules/rules.h"

enum {
    PHYSICS_STEPS = 2, // a tick, so that a boosted rover moves less than its corner radius
    LAP_OF_HONOUR_TICKS = TICKS_FROM_MS(3000),
    TIME_LIMIT_TICKS = 600 * TICKS_PER_SECOND,
};

static const float ROVER_BOUNCE = 0.6f, KNOCK_SPIN_SHARE = 0.15f;
static const float BUMP_SPEED_MIN = 60;
static const float SHIELD_SHOVE = 260;

static void add_racer(struct race *race, int index, int slot)
{
    const struct racing_line *line = &race->track->line;
    const vec2 at = race->track->starts[slot];
    struct racer *racer = &race->racers[index];
    racer->progress = progress_start(line, at);
    racer->furthest = progress_value(&racer->progress, line);
    racer->terrain = track_terrain(race->track, at);
    racer->autopilot = (struct autopilot){.lane = racer->progress.place.offset, .cornering = 1};
    race_set_speed(race, index, slot);

    const vec2 along = line_waypoint(line, racer->progress.place.distance)->along;
    racer->before = racer->rover.motion = (struct motion){.at = at, .angle = vec_angle(along)};
    racer->body = body_create(race->physics, &(struct body_spec){.hull = rover_hull(),
                                                                 .motion = racer->rover.motion,
                                                                 .mass = 1,
                                                                 .bounce = ROVER_BOUNCE,
                                                                 .tag = index});
    racer->place = slot + 1;
}

void race_init(struct race *race, const struct game_setup *setup, const struct track *track)
{
    assert(setup->players >= 1 && setup->players <= RACE_PLAYERS_MAX);
    *race = (struct race){
        .track = track,
        .setup = *setup,
        .physics = track_create_physics(track, (struct physics_options){.cell = 0}),
        .rng = rng_seeded(setup->seed, 0),
        .closing_tick = TIME_LIMIT_TICKS,
    };
    // The rivals line up in any order, with the players behind them.
    const int rivals = RACERS - setup->players;
    for (int slot = 0; slot < RACERS; slot++) {
        const int other = slot < rivals ? rng_int(&race->rng, 0, slot) : slot;
        race->order[slot] = race->order[other];
        race->order[other] = (slot + setup->players) % RACERS;
    }
    for (int slot = 0; slot < RACERS; slot++)
        add_racer(race, race->order[slot], slot);
}

void race_finish(struct race *race)
{
    physics_destroy(race->physics);
}

void race_add_event(struct race *race, enum race_event_kind kind, int racer)
{
    if (race->event_count < RACE_EVENTS_MAX)
        race->events[race->event_count++] =
            (struct race_event){kind, racer, race->racers[racer].rover.motion.at, 0};
}

float race_progress(const struct race *race, int racer)
{
    return progress_value(&race->racers[racer].progress, &race->track->line);
}

static void drive(struct race *race, int index)
{
    struct racer *racer = &race->racers[index];
    racer->terrain = track_terrain(race->track, racer->rover.motion.at);
    racer->rover.top_speed = racer->own_top_speed * race_pace(race, index);
    if (rover_drive(&racer->rover, racer->controls, racer->terrain))
        race_add_event(race, RACE_EVENT_SKID_BOOST, index);
    body_set_velocity(racer->body, racer->rover.motion.velocity, racer->rover.motion.spin);
}

static void bump(struct race *race, const struct contact *contact)
{
    if (!contact->began)
        return;
    const int first = MIN(contact->tags[0], contact->tags[1]);
    if (contact->speed > BUMP_SPEED_MIN && race->event_count < RACE_EVENTS_MAX / 2)
        race->events[race->event_count++] =
            (struct race_event){RACE_EVENT_BUMP, first, contact->at, contact->speed};
    if (MAX(contact->tags[0], contact->tags[1]) >= RACERS)
        return;
    for (int side = 0; side < 2; side++) {
        const struct racer *struck = &race->racers[contact->tags[1 - side]];
        if (race->racers[contact->tags[side]].rover.shield_ticks && !struck->rover.shield_ticks)
            body_apply_impulse(struck->body,
                               vec_scale(contact->normal, side ? -SHIELD_SHOVE : SHIELD_SHOVE),
                               struck->rover.motion.at);
    }
}

// Knocks turn a rover only a little. Otherwise two that rub together could not steer apart.
static void take_motion(struct racer *racer)
{
    struct motion motion = body_motion(racer->body);
    motion.spin = lerp(racer->rover.motion.spin, motion.spin, KNOCK_SPIN_SHARE);
    body_set_velocity(racer->body, motion.velocity, motion.spin);
    racer->rover.motion = motion;
}

static void count_lap(struct race *race, int index)
{
    struct racer *racer = &race->racers[index];
    racer->last_lap = race->clock - racer->lap_start_tick;
    if (!racer->best_lap || racer->last_lap < racer->best_lap)
        racer->best_lap = racer->last_lap;
    race_add_event(race, RACE_EVENT_LAP, index);
    if (racer->progress.laps < RACE_LAPS)
        return;
    racer->finish_tick = race->clock;
    race->closing_tick = MIN(race->closing_tick, race->clock + RACE_CLOSING_TICKS);
    race_add_event(race, RACE_EVENT_FINISH, index);
}

static void follow(struct race *race, int index)
{
    struct racer *racer = &race->racers[index];
    const enum crossing crossing =
        progress_follow(&racer->progress, &race->track->line, racer->rover.motion.at);
    if (crossing == CROSSING_NONE || racer->finish_tick)
        return;
    if (crossing == CROSSING_SHORT_CUT)
        race_add_event(race, RACE_EVENT_SHORT_CUT, index);
    if (crossing == CROSSING_LAP)
        count_lap(race, index);
    racer->lap_start_tick = race->clock;
    race_add_event(race, RACE_EVENT_LAP_START, index);
}

static bool is_ahead(const struct race *race, int a, int b)
{
    const int finish_a = race->racers[a].finish_tick, finish_b = race->racers[b].finish_tick;
    if (finish_a == finish_b && (!finish_a || finish_a == race->clock))
        return race_progress(race, a) > race_progress(race, b);
    return finish_a && (!finish_b || finish_a < finish_b);
}

static void sort_places(struct race *race)
{
    for (int i = 1; i < RACERS; i++) {
        const int racer = race->order[i];
        int place = i;
        for (; place > 0 && is_ahead(race, racer, race->order[place - 1]); place--)
            race->order[place] = race->order[place - 1];
        race->order[place] = racer;
    }
    for (int i = 0; i < RACERS; i++)
        race->racers[race->order[i]].place = i + 1;
}

static void move_rovers(struct race *race)
{
    race->clock++;
    for (int i = 0; i < RACERS; i++)
        drive(race, i);
    for (int step = 0; step < PHYSICS_STEPS; step++) {
        const struct contacts contacts = physics_step(race->physics, TICK_SECONDS / PHYSICS_STEPS);
        for (int i = 0; i < contacts.count; i++)
            bump(race, &contacts.items[i]);
        for (int i = 0; i < RACERS; i++)
            take_motion(&race->racers[i]);
    }
    for (int i = 0; i < RACERS; i++)
        follow(race, i);
    for (int i = 0; i < RACERS; i++)
        race_respawn_if_stuck(race, i);
    race_tick_powers(race);
    sort_places(race);
}

static enum race_phase next_phase(struct race *race)
{
    if (race->phase == RACE_COUNTDOWN && race->phase_ticks == RACE_COUNTDOWN_TICKS)
        return RACE_RUNNING;
    if (race->phase != RACE_RUNNING)
        return race->phase;
    bool players_home = true;
    for (int i = 0; i < race->setup.players; i++)
        players_home &= race->racers[i].finish_tick > 0;
    if (players_home)
        race->closing_tick = MIN(race->closing_tick, race->clock + LAP_OF_HONOUR_TICKS);
    const bool has_winner = race->racers[race->order[0]].finish_tick;
    if (race->idle_ticks >= RACE_IDLE_TICKS && !has_winner)
        return RACE_ABANDONED;
    return race->clock >= race->closing_tick ? RACE_PODIUM : RACE_RUNNING;
}

void race_tick(struct race *race, const struct game_input *input)
{
    race->event_count = 0;
    race->phase_ticks++;
    race->idle_ticks += race->phase == RACE_RUNNING;
    for (int i = 0; i < RACERS; i++)
        race->racers[i].before = race->racers[i].rover.motion;
    if (race->phase > RACE_RUNNING)
        return;

    for (int i = 0; i < RACERS; i++) {
        struct racer *racer = &race->racers[i];
        if (i < race->setup.players && !racer->finish_tick)
            racer->controls = race_read_pad(race, i, input->players[i].pad);
        else if (race->phase == RACE_RUNNING)
            racer->controls = autopilot_drive(&racer->autopilot, race, i);
    }
    if (race->phase == RACE_RUNNING)
        move_rovers(race);
    const enum race_phase phase = next_phase(race);
    race->phase_ticks = phase == race->phase ? race->phase_ticks : 0;
    race->phase = phase;
}
