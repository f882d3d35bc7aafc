// Race's rules: eight rovers and three laps, from the countdown to the end of the podium. The first
// racers are the players and the rest are rivals, driven by autopilots. Each tick leaves a list of
// events for the effects and sounds.
#pragma once

#include "base/rng.h"
#include "games/game.h"
#include "games/race/rules/autopilot.h"
#include "games/race/rules/one_button.h"
#include "games/race/rules/progress.h"
#include "games/race/track/track.h"

enum {
    RACE_LAPS = 3,
    RACE_PLAYERS_MAX = 4,
    RACE_SLICKS_MAX = 12,
    RACE_EVENTS_MAX = 32,
    RACE_COUNTDOWN_TICKS = TICKS_FROM_MS(3500),
    RACE_CLOSING_TICKS = 20 * TICKS_PER_SECOND, // from the winner's finish to the end
    RACE_IDLE_TICKS = 15 * TICKS_PER_SECOND,    // with no control held, it is abandoned
    RACE_PODIUM_TICKS = 6 * TICKS_PER_SECOND,
    RACE_PICKUP_RETURN_TICKS = TICKS_FROM_MS(1500),
    RACE_SLICK_TICKS = 9 * TICKS_PER_SECOND,
};

enum race_phase { RACE_COUNTDOWN, RACE_RUNNING, RACE_PODIUM, RACE_ABANDONED };

enum race_event_kind {
    RACE_EVENT_BUMP,
    RACE_EVENT_BOOST, // the three powers, in their order
    RACE_EVENT_SHIELD,
    RACE_EVENT_OIL,
    RACE_EVENT_SKID_BOOST,
    RACE_EVENT_SPIN,
    RACE_EVENT_RESPAWN,
    RACE_EVENT_LAP_START,
    RACE_EVENT_LAP,
    RACE_EVENT_SHORT_CUT,
    RACE_EVENT_FINISH,
};

struct race_event {
    enum race_event_kind kind;
    int racer;
    vec2 at;
    float speed; // of a bump
};

struct racer {
    struct rover rover;
    struct body *body;
    struct motion before; // a tick ago
    struct rover_controls controls;
    struct terrain terrain;
    struct progress progress;
    struct autopilot autopilot;
    struct one_button one_button;
    float own_top_speed;
    float launch;            // a rival's share of that speed at the start
    float wave_seconds;      // the phase of a rival's slow variation in speed
    unsigned latest_buttons; // of two that oppose each other, the one pressed last
    bool has_driven;
    int place;              // from 1
    int finish_tick;        // on the race's clock, or zero
    int lap_start_tick;     // likewise
    int last_lap, best_lap; // in ticks, or zero
    float furthest;         // the progress when it last advanced
    int stuck_ticks;        // since then
    int oil_ticks;          // left of dropping slicks
};

struct slick {
    vec2 at;
    struct line_place place;
    int owner;
    int ticks_left;
};

struct race {
    const struct track *track;
    struct game_setup setup;
    struct physics *physics;
    struct rng rng;
    enum race_phase phase;
    int phase_ticks;
    int clock;        // ticks since the start
    int closing_tick; // at which it will end, once there is a winner
    int idle_ticks;
    bool timed_out; // places and times count as they stand
    struct racer racers[RACERS];
    int order[RACERS]; // racers by place
    int pickup_waits[TRACK_PICKUPS_MAX];
    struct slick slicks[RACE_SLICKS_MAX];
    int next_slick;
    struct race_event events[RACE_EVENTS_MAX];
    int event_count;
};

void race_init(struct race *race, const struct game_setup *setup, const struct track *track);
void race_finish(struct race *race);
void race_tick(struct race *race, const struct game_input *input);
struct game_status race_status(const struct race *race);
uint64_t race_hash(const struct race *race);

// The short form is one lap, and has no podium of its own.
static inline int race_laps(const struct race *race)
{
    return race->setup.short_form ? 1 : RACE_LAPS;
}

// Returns a racer's time in ticks. A rival that is still out gets the time that its pace would
// give, so that nobody has to wait for it, and a player that is still out gets zero.
int race_time(const struct race *race, int racer);
