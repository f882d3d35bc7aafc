#include "games/race/rules/rules.h"

#include "base/ease.h"
#include "base/hash.h"

// Adds an event at the racer's position, unless the tick's list is full.
static void add_event(struct race *race, enum race_event_kind kind, int racer)
{
    if (race->event_count < RACE_EVENTS_MAX)
        race->events[race->event_count++] =
            (struct race_event){kind, racer, race->racers[racer].rover.motion.at, 0};
}

// Returns laps and their fraction.
static float race_progress(const struct race *race, int racer)
{
    return progress_value(&race->racers[racer].progress, &race->track->line);
}

// Speeds: by difficulty, by rival, and from moment to moment.

static const float SELF_STEERING_SPEED = 0.94f; // one-button players need not steer, so are slower
static const float SLIPSTREAM_LENGTH = 420, SLIPSTREAM_GAIN = 0.05f;
static const float WAVE_PERIOD_SECONDS = 31, WAVE_AMPLITUDE = 0.06f;
static const float RUBBER_BAND_FROM = 600, RUBBER_BAND_TO = 2600; // a rival's lead over the players
static const float LAUNCH_SECONDS = 13, LAUNCH_LAG = 0.08f;

static const struct race_difficulty {
    float speed;            // of a player's rover, as a share of the standard
    float slowest, fastest; // the rivals, as shares of that
    float cornering;        // the share of a bend's top speed that rivals take it at
    float rubber_band;      // the most speed that a rival gives up when far ahead
} DIFFICULTIES[DIFFICULTY_COUNT] = {
    [DIFFICULTY_EASY] = {0.88f, 0.7f, 0.9f, 0.8f, 0.3f},
    [DIFFICULTY_NORMAL] = {1, 0.84f, 1.02f, 0.88f, 0.16f},
    [DIFFICULTY_HARD] = {1.08f, 0.86f, 0.99f, 0.93f, 0.06f},
};

// The front of the grid launches fastest, which spreads the rovers out before the first bend. Later
// their own top speeds take over, and the faster ones at the back overtake.
static void randomize_rival(struct race *race, struct racer *racer, int slot)
{
    static const int SPEED_RANKS[RACERS - 1] = {0, 4, 6, 3, 5, 2, 1};
    const struct race_difficulty params = DIFFICULTIES[race->setup.difficulty];
    const int rivals = RACERS - race->setup.players;
    // With fewer than six rivals, the ranks that are in use still reach six.
    const float rank = (SPEED_RANKS[slot] + rng_float(&race->rng, 0, 1)) / MAX(rivals, 6);
    const float speed = lerp(params.slowest, params.fastest, rank), back = slot / (rivals - 1.0f);
    racer->own_top_speed *= speed;
    racer->launch = lerp(params.fastest, params.slowest - LAUNCH_LAG, back) / speed;
    racer->rover.acceleration *= lerp(1.15f, 0.82f, back) * rng_float(&race->rng, 0.97f, 1.03f);
    racer->autopilot.cornering =
        params.cornering * lerp(0.93f, 1.03f, rank) * rng_float(&race->rng, 0.98f, 1.02f);
    racer->wave_seconds = rng_float(&race->rng, 0, WAVE_PERIOD_SECONDS);
    racer->autopilot.preferred_lane = rng_float(&race->rng, -45, 45);
}

// Sets the speed and driving style of the racer who starts from that slot of the grid.
static void set_speed(struct race *race, int index, int slot)
{
    struct racer *racer = &race->racers[index];
    racer->own_top_speed = ROVER_TOP_SPEED * DIFFICULTIES[race->setup.difficulty].speed;
    racer->rover.acceleration = ROVER_ACCELERATION;
    if (index >= race->setup.players)
        randomize_rival(race, racer, slot);
    else if (race->setup.styles[index] == STYLE_ONE_BUTTON)
        racer->own_top_speed *= SELF_STEERING_SPEED;
}

// Returns the share of its own top speed that a racer has now.
static float speed_factor(const struct race *race, int index)
{
    const struct racer *racer = &race->racers[index];
    const struct motion motion = racer->rover.motion;
    float pace = 1, lead = INFINITY;
    for (int other = 0; other < RACERS; other++) {
        const vec2 away =
            trig_turn(race->setup.trig, vec_sub(race->racers[other].rover.motion.at, motion.at),
                      -motion.angle);
        if (away.x > 0 && away.x < SLIPSTREAM_LENGTH && fabsf(away.y) < ROVER_WIDTH)
            pace = 1 + SLIPSTREAM_GAIN;
        if (other < race->setup.players)
            lead = fminf(lead, race_progress(race, index) - race_progress(race, other));
    }
    if (index < race->setup.players)
        return pace * one_button_pace(&racer->one_button);
    const float seconds = race->clock * TICK_SECONDS;
    const float far = ease_progress(lead * race->track->line.length, RUBBER_BAND_FROM,
                                    RUBBER_BAND_TO - RUBBER_BAND_FROM);
    const float phase = (seconds + racer->wave_seconds) * TAU / WAVE_PERIOD_SECONDS;
    const float wave = trig_polar(race->setup.trig, phase, WAVE_AMPLITUDE).y;
    const float settled = ease_in(ease_progress(seconds, 0, LAUNCH_SECONDS));
    return lerp(racer->launch, pace + wave, settled) -
           far * DIFFICULTIES[race->setup.difficulty].rubber_band;
}

// Turning a player's pad into the controls of their rover.

enum { TURNS = BUTTON_LEFT | BUTTON_RIGHT, PEDALS = BUTTON_A | BUTTON_B };

static const float STICK_LINEAR_SHARE = 0.45f; // the rest is squared, for fine control

// With the steering let go, a rover that is nearly straight lines itself up with the road, since
// buttons cannot make so fine a correction.
static const float ALIGN_WITHIN = 0.45f, ALIGN_GAIN = 0.9f, ALIGN_STEER_MAX = 0.16f;

// Of two opposed buttons that are both down, the later wins, so a palm on one blocks nothing.
static unsigned choose(struct racer *racer, struct pad pad, unsigned pair)
{
    if (pad.pressed & pair)
        racer->latest_buttons = (racer->latest_buttons & ~pair) | (pad.pressed & pair);
    const unsigned down = (pad.held | pad.pressed) & pair;
    return down == pair ? racer->latest_buttons & pair : down;
}

static float align(const struct race *race, const struct racer *racer)
{
    const struct waypoint *waypoint =
        line_waypoint(&race->track->line, racer->progress.place.distance + ROVER_LENGTH);
    const float error =
        angle_wrap(trig_angle(race->setup.trig, waypoint->along) - racer->rover.motion.angle);
    if (fabsf(error) > ALIGN_WITHIN || !racer->terrain.road || !racer->controls.throttle)
        return 0;
    return CLAMP(error * ALIGN_GAIN, -ALIGN_STEER_MAX, ALIGN_STEER_MAX);
}

static float steering(const struct race *race, struct racer *racer, struct pad pad)
{
    const unsigned turn = choose(racer, pad, TURNS);
    const float stick = (float)pad.x / STICK_MAX;
    if (pad.x != 0 && (pad.held & TURNS) != TURNS)
        return stick * lerp(fabsf(stick), 1, STICK_LINEAR_SHARE);
    if (turn == BUTTON_LEFT || turn == BUTTON_RIGHT)
        return turn == BUTTON_LEFT ? -1 : 1;
    return align(race, racer);
}

static struct rover_controls drive_by_one_button(struct race *race, int player, bool held)
{
    if (one_button_follow_bends(race, player, held))
        add_event(race, RACE_EVENT_SKID_BOOST, player);
    return one_button_drive(race, player, held);
}

static struct rover_controls read_pad(struct race *race, int player, struct pad pad)
{
    struct racer *racer = &race->racers[player];
    const unsigned down = pad.held | pad.pressed;
    if (down) {
        race->idle_ticks = 0;
        racer->has_driven = true;
    }
    if (race->setup.styles[player] == STYLE_ONE_BUTTON)
        return drive_by_one_button(race, player, down & BUTTONS_PUSH);

    // The stick also works the pedals, but only when no button does.
    const unsigned pedal = choose(racer, pad, PEDALS);
    return (struct rover_controls){
        .steer = steering(race, racer, pad),
        .throttle = pedal ? pedal & BUTTON_A : down & BUTTON_UP,
        .brake = pedal ? pedal == BUTTON_B : down & BUTTON_DOWN,
    };
}

// Power-ups. They act as soon as they are picked up, so they need no button.

enum {
    BOOST_TICKS = TICKS_FROM_MS(1400),
    SHIELD_TICKS = 6 * TICKS_PER_SECOND,
    SLICKS_DROPPED = 2,
    SLICK_GAP_TICKS = TICKS_FROM_MS(500),
};

static const float PICKUP_REACH = 66, SLICK_REACH = 50;
static const float SPIN_SPEED_MIN = 250;

static void pick_up(struct race *race, int index, enum power power)
{
    struct racer *racer = &race->racers[index];
    if (power == POWER_BOOST)
        racer->rover.boost_ticks = BOOST_TICKS;
    else if (power == POWER_SHIELD)
        racer->rover.shield_ticks = SHIELD_TICKS;
    else
        racer->oil_ticks = SLICKS_DROPPED * SLICK_GAP_TICKS;
    add_event(race, RACE_EVENT_BOOST + power, index);
}

static void drop_slick(struct race *race, int index)
{
    const struct racer *racer = &race->racers[index];
    const struct motion motion = racer->rover.motion;
    const vec2 at =
        vec_sub(motion.at, trig_polar(race->setup.trig, motion.angle, ROVER_LENGTH * 0.6f));
    race->slicks[race->next_slick] = (struct slick){
        .at = at,
        .place = racing_line_locate(&race->track->line, at, racer->progress.segment - 1, 2),
        .owner = index,
        .ticks_left = RACE_SLICK_TICKS,
    };
    race->next_slick = (race->next_slick + 1) % RACE_SLICKS_MAX;
}

// The first rover to hit a slick wipes it up.
static void meet_slick(struct race *race, int index, struct slick *slick)
{
    struct rover *rover = &race->racers[index].rover;
    if (slick->owner == index || vec_distance(rover->motion.at, slick->at) > SLICK_REACH)
        return;
    slick->ticks_left = 0;
    if (rover->shield_ticks || rover->spin_ticks ||
        vec_length(rover->motion.velocity) < SPIN_SPEED_MIN)
        return;
    rover->spin_ticks = ROVER_SPIN_TICKS;
    rover->boost_ticks = 0;
    add_event(race, RACE_EVENT_SPIN, index);
}

static void tick_powers(struct race *race)
{
    const struct track *track = race->track;
    for (int i = 0; i < track->pickup_count; i++)
        race->pickup_waits[i] -= race->pickup_waits[i] > 0;
    for (int i = 0; i < RACE_SLICKS_MAX; i++)
        race->slicks[i].ticks_left -= race->slicks[i].ticks_left > 0;

    for (int index = 0; index < RACERS; index++) {
        struct racer *racer = &race->racers[index];
        for (int i = 0; i < track->pickup_count; i++) {
            if (race->pickup_waits[i] == 0 &&
                vec_distance(racer->rover.motion.at, track->pickups[i].at) < PICKUP_REACH) {
                race->pickup_waits[i] = RACE_PICKUP_RETURN_TICKS;
                pick_up(race, index, track->pickups[i].power);
            }
        }
        if (racer->oil_ticks > 0 && --racer->oil_ticks % SLICK_GAP_TICKS == 0)
            drop_slick(race, index);
        for (int i = 0; i < RACE_SLICKS_MAX; i++)
            if (race->slicks[i].ticks_left > 0)
                meet_slick(race, index, &race->slicks[i]);
    }
}

// Respawning. A rover that drives but makes no progress (wedged, lost, going the wrong way or on
// a short cut) is put back on the racing line, a little before its last valid place.

enum { STUCK_TICKS = TICKS_FROM_MS(2500), SHORT_CUT_HASTE = 2 };

static const float PROGRESS_MIN = 90; // along the line
static const float SETBACK = 24;
static const float RELEASE_SPEED = 240;

static bool is_free(const struct race *race, int index, vec2 at)
{
    for (int other = 0; other < RACERS; other++)
        if (other != index && vec_distance(race->racers[other].rover.motion.at, at) < ROVER_LENGTH)
            return false;
    return true;
}

static void respawn(struct race *race, int index)
{
    const struct racing_line *line = &race->track->line;
    struct racer *racer = &race->racers[index];
    float distance = racer->progress.place.distance - SETBACK;
    while (!is_free(race, index, line_point(line, distance, 0)) && distance > -LINE_LENGTH_MIN)
        distance -= SETBACK;

    add_event(race, RACE_EVENT_RESPAWN, index);
    const vec2 along = line_waypoint(line, distance)->along;
    racer->before = racer->rover.motion = (struct motion){
        .at = line_point(line, distance, 0),
        .angle = trig_angle(race->setup.trig, along),
        .velocity = vec_scale(along, RELEASE_SPEED),
    };
    body_place(racer->body, racer->rover.motion.at, racer->rover.motion.angle);
    progress_return(&racer->progress, line, distance);
    racer->rover.spin_ticks = racer->autopilot.reversing_ticks = 0;
    racer->autopilot.lane = 0;
    add_event(race, RACE_EVENT_RESPAWN, index);
}

static void respawn_if_stuck(struct race *race, int index)
{
    const struct racing_line *line = &race->track->line;
    struct racer *racer = &race->racers[index];
    const float gained = (race_progress(race, index) - racer->furthest) * line->length;
    if (racer->progress.short_cut)
        racer->stuck_ticks += SHORT_CUT_HASTE;
    else if (racer->controls.throttle || racer->controls.brake)
        racer->stuck_ticks++;
    if (gained < PROGRESS_MIN && racer->stuck_ticks < STUCK_TICKS)
        return;
    if (gained < PROGRESS_MIN)
        respawn(race, index);
    racer->furthest = race_progress(race, index);
    racer->stuck_ticks = 0;
}

// The start, and a tick.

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
    racer->rover.trig = race->setup.trig;
    racer->progress = progress_start(line, at);
    racer->furthest = progress_value(&racer->progress, line);
    racer->terrain = track_terrain(race->track, at);
    racer->autopilot = (struct autopilot){.lane = racer->progress.place.offset, .cornering = 1};
    set_speed(race, index, slot);

    const vec2 along = line_waypoint(line, racer->progress.place.distance)->along;
    racer->before = racer->rover.motion =
        (struct motion){.at = at, .angle = trig_angle(race->setup.trig, along)};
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
    // Over one lap the grid matters, so chance decides which player is in front.
    for (int i = 0; setup->short_form && i < setup->players; i++)
        race->order[rivals + i] = (int)((setup->seed % setup->players + i) % setup->players);
    for (int slot = 0; slot < RACERS; slot++)
        add_racer(race, race->order[slot], slot);
}

void race_finish(struct race *race)
{
    physics_destroy(race->physics);
}

static void drive(struct race *race, int index)
{
    struct racer *racer = &race->racers[index];
    racer->terrain = track_terrain(race->track, racer->rover.motion.at);
    racer->rover.top_speed = racer->own_top_speed * speed_factor(race, index);
    if (rover_drive(&racer->rover, racer->controls, racer->terrain))
        add_event(race, RACE_EVENT_SKID_BOOST, index);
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
    add_event(race, RACE_EVENT_LAP, index);
    if (racer->progress.laps < race_laps(race))
        return;
    racer->finish_tick = race->clock;
    race->closing_tick = MIN(race->closing_tick, race->clock + RACE_CLOSING_TICKS);
    add_event(race, RACE_EVENT_FINISH, index);
}

static void follow(struct race *race, int index)
{
    struct racer *racer = &race->racers[index];
    const enum crossing crossing =
        progress_follow(&racer->progress, &race->track->line, racer->rover.motion.at);
    if (crossing == CROSSING_NONE || racer->finish_tick)
        return;
    if (crossing == CROSSING_SHORT_CUT)
        add_event(race, RACE_EVENT_SHORT_CUT, index);
    if (crossing == CROSSING_LAP)
        count_lap(race, index);
    racer->lap_start_tick = race->clock;
    add_event(race, RACE_EVENT_LAP_START, index);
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
        respawn_if_stuck(race, i);
    tick_powers(race);
    sort_places(race);
}

static bool are_players_home(const struct race *race)
{
    for (int i = 0; i < race->setup.players; i++)
        if (!race->racers[i].finish_tick)
            return false;
    return true;
}

static enum race_phase next_phase(struct race *race)
{
    if (race->phase == RACE_COUNTDOWN && race->phase_ticks == RACE_COUNTDOWN_TICKS)
        return RACE_RUNNING;
    if (race->phase != RACE_RUNNING)
        return race->phase;
    if (are_players_home(race))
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
            racer->controls = read_pad(race, i, input->players[i].pad);
        else if (race->phase == RACE_RUNNING)
            racer->controls = autopilot_drive(&racer->autopilot, race, i);
        if (racer->finish_tick)
            racer->one_button = (struct one_button){0};
    }
    if (race->phase == RACE_RUNNING)
        move_rovers(race);
    const enum race_phase phase = next_phase(race);
    race->phase_ticks = phase == race->phase ? race->phase_ticks : 0;
    race->phase = phase;
}

// Results: times, scores, medals and the hash.

enum { PODIUM_PLACES = 3, POINTS_PER_LAP = 100, POINTS_PER_SECOND = 50 };

static const int PLACE_POINTS[RACERS] = {3000, 2400, 2000, 1600, 1300, 1000, 700, 400};

static const float PAR_SPEED = 480; // a finish earns points for each second inside this pace

int race_time(const struct race *race, int racer)
{
    const float laps = race_progress(race, racer);
    if (race->racers[racer].finish_tick || racer < race->setup.players || laps < 1)
        return race->racers[racer].finish_tick;
    return (int)ceilf(race->clock * race_laps(race) / laps);
}

static bool is_placed(const struct race *race, int player)
{
    return race->racers[player].finish_tick || (race->timed_out && race->racers[player].has_driven);
}

static int score_of(const struct race *race, int player)
{
    const struct racer *racer = &race->racers[player];
    const float laps = racer->finish_tick ? race_laps(race) : race_progress(race, player);
    const int score = racer->has_driven ? (int)(fmaxf(laps, 0) * POINTS_PER_LAP) : 0;
    if (!is_placed(race, player))
        return score;
    const float par = laps * race->track->line.length / PAR_SPEED;
    const int ticks = racer->finish_tick ? racer->finish_tick : race->clock;
    const float inside = fmaxf(par - ticks * TICK_SECONDS, 0);
    return score + PLACE_POINTS[racer->place - 1] + (int)(inside * POINTS_PER_SECOND);
}

struct game_status race_status(const struct race *race)
{
    struct game_status status = {
        .over = race->phase == RACE_ABANDONED ||
                (race->phase == RACE_PODIUM &&
                 (race->setup.short_form || race->phase_ticks >= RACE_PODIUM_TICKS)),
        .waiting = race->phase != RACE_RUNNING || are_players_home(race),
    };
    for (int i = 0; i < race->setup.players; i++) {
        const struct racer *racer = &race->racers[i];
        status.scores[i] = score_of(race, i);
        status.tiebreaks[i] = racer->has_driven ? RACERS - racer->place : 0;
        if (is_placed(race, i) && racer->place <= PODIUM_PLACES)
            status.medals[i] = racer->place == 1 ? MEDAL_GOLD : MEDAL_SILVER;
    }
    return status;
}

static uint64_t hash_racer(uint64_t hash, const struct racer *racer)
{
    const int counts[] = {racer->progress.segment,   racer->progress.passed,
                          racer->progress.laps,      racer->place,
                          racer->finish_tick,        racer->lap_start_tick,
                          racer->best_lap,           racer->stuck_ticks,
                          racer->oil_ticks,          racer->autopilot.reversing_ticks,
                          (int)racer->latest_buttons};
    for (int i = 0; i < COUNT_OF(counts); i++)
        hash = hash_add(hash, counts[i]);
    return rover_hash(hash_float(hash, racer->autopilot.lane), &racer->rover);
}

uint64_t race_hash(const struct race *race)
{
    uint64_t hash = hash_add(hash_add(race->rng.state, race->phase), race->phase_ticks);
    hash = hash_add(hash_add(hash, race->closing_tick), race->idle_ticks);
    for (int i = 0; i < RACERS; i++)
        hash = hash_racer(hash, &race->racers[i]);
    for (int i = 0; i < race->track->pickup_count; i++)
        hash = hash_add(hash, race->pickup_waits[i]);
    for (int i = 0; i < RACE_SLICKS_MAX; i++)
        hash = hash_float(hash_add(hash, race->slicks[i].ticks_left), race->slicks[i].at.x);
    return hash;
}
