// A rover that is trying but getting nowhere, whether it is wedged, lost, going the wrong way or
// off on a short cut, is beamed back to the line, a little before the last place it earned.
#include "games/race/rules/rules.h"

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

    race_add_event(race, RACE_EVENT_RESPAWN, index);
    const vec2 along = line_waypoint(line, distance)->along;
    racer->before = racer->rover.motion = (struct motion){
        .at = line_point(line, distance, 0),
        .angle = vec_angle(along),
        .velocity = vec_scale(along, RELEASE_SPEED),
    };
    body_place(racer->body, racer->rover.motion.at, racer->rover.motion.angle);
    progress_return(&racer->progress, line, distance);
    racer->rover.spin_ticks = racer->autopilot.reversing_ticks = 0;
    racer->autopilot.lane = 0;
    race_add_event(race, RACE_EVENT_RESPAWN, index);
}

void race_respawn_if_stuck(struct race *race, int index)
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
