// Power-ups act as soon as they are picked up, so that they need no button.
#include "games/race/rules/rules.h"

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
    race_add_event(race, RACE_EVENT_BOOST + power, index);
}

static void drop_slick(struct race *race, int index)
{
    const struct racer *racer = &race->racers[index];
    const struct motion motion = racer->rover.motion;
    const vec2 at = vec_sub(motion.at, vec_polar(motion.angle, ROVER_LENGTH * 0.6f));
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
    race_add_event(race, RACE_EVENT_SPIN, index);
}

void race_tick_powers(struct race *race)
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
