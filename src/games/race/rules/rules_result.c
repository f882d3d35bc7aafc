// What a race comes to: times, scores, medals and the hash.
#include "base/hash.h"
#include "games/race/rules/rules.h"

enum { PODIUM_PLACES = 3, POINTS_PER_LAP = 100, POINTS_PER_SECOND = 50 };

static const int PLACE_POINTS[RACERS] = {3000, 2400, 2000, 1600, 1300, 1000, 700, 400};

static const float PAR_SPEED = 480; // a finish earns points for each second inside this pace

int race_time(const struct race *race, int racer)
{
    const float laps = race_progress(race, racer);
    if (race->racers[racer].finish_tick || racer < race->setup.players || laps < 1)
        return race->racers[racer].finish_tick;
    return (int)ceilf(race->clock * RACE_LAPS / laps);
}

static int score_of(const struct race *race, int player)
{
    const struct racer *racer = &race->racers[player];
    const float laps = racer->finish_tick ? RACE_LAPS : race_progress(race, player);
    const int score = racer->has_driven ? (int)(fmaxf(laps, 0) * POINTS_PER_LAP) : 0;
    if (!racer->finish_tick)
        return score;
    const float par = RACE_LAPS * race->track->line.length / PAR_SPEED;
    const float inside = fmaxf(par - racer->finish_tick * TICK_SECONDS, 0);
    return score + PLACE_POINTS[racer->place - 1] + (int)(inside * POINTS_PER_SECOND);
}

struct game_status race_status(const struct race *race)
{
    struct game_status status = {
        .over = race->phase == RACE_ABANDONED ||
                (race->phase == RACE_PODIUM && race->phase_ticks >= RACE_PODIUM_TICKS),
    };
    for (int i = 0; i < race->setup.players; i++) {
        const struct racer *racer = &race->racers[i];
        status.scores[i] = score_of(race, i);
        if (racer->finish_tick && racer->place <= PODIUM_PLACES)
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
