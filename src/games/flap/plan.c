#include "games/flap/plan.h"

#include "games/kit/reflexes.h"

enum {
    LONGEST_WAIT = 72,
    COST_TICKS = 84,    // how far ahead a flight is judged
    SEARCH_TICKS = 132, // and how far a way on is sought
    SEARCH_GRAIN = 4,   // taps this close in height count as one
};

static const float STEP = FLAP_SCROLL_SPEED * TICK_SECONDS;
static const float SAFE_CLEARANCE = 45; // room beyond which it does not care
static const float CRASH_COST = 1000;

struct flight {
    struct flap_motion motion;
    int tick;
    int nearest; // of the outlook's towers
};

// Taps, by tick and height, that were tried and led nowhere.
struct tap_search {
    float margin;
    bool dead_ends[SEARCH_TICKS][FLAP_GROUND / SEARCH_GRAIN + 1];
};

// Moves on a tick, and returns the room that the bird then has.
static float fly(const struct flap_observation *seen, struct flight *flight, bool tap)
{
    struct flap_motion *motion = &flight->motion;
    if (tap)
        motion->speed = flap_tapped_speed(seen->tap, motion->speed);
    if (flight->tick++ >= seen->hover_ticks || motion->speed != 0)
        flap_motion_fall(motion);
    motion->at.x += STEP;

    const float above_ground = FLAP_GROUND - 1 - motion->at.y;
    if (seen->count == 0)
        return above_ground;
    // Rounding must not hide a tower's first or last tick, so it is taken to be a little wider.
    const struct flap_tower *tower = &seen->towers[flight->nearest];
    const float past = motion->at.x - tower->x;
    flight->nearest += past > FLAP_TOWER_REACH && flight->nearest + 1 < seen->count;
    const float clearance = flap_tower_clearance(tower, vec(tower->x + past * 0.99f, motion->at.y));
    return MIN(above_ground, clearance);
}

// Returns the height to fly at: the nearest gap's, unless the bird can already make for the next.
static float target_height(const struct flap_observation *seen, const struct flight *flight)
{
    if (seen->count == 0)
        return FLAP_START_HEIGHT;
    const struct flap_tower *tower = &seen->towers[flight->nearest];
    if (flight->nearest + 1 == seen->count)
        return tower->centre;
    const struct flap_motion motion = flight->motion;
    const float seconds = (tower->x + FLAP_TOWER_REACH - motion.at.x) / FLAP_SCROLL_SPEED;
    const float speed =
        tower[1].centre > tower->centre ? motion.speed : flap_tapped_speed(seen->tap, motion.speed);
    const float leaves_at = motion.at.y + (speed + FLAP_GRAVITY * seconds / 2) * seconds;
    const bool clears = fabsf(leaves_at - tower->centre) < tower->half_gap * 0.8f;
    return clears && seconds < 0.4f ? tower[1].centre : tower->centre;
}

// The habit is to tap as soon as that would not carry the bird too high.
static bool heuristic_taps(enum flap_tap tap, struct flap_motion motion, float height)
{
    const float speed = flap_tapped_speed(tap, motion.speed);
    const float top = motion.at.y + speed * fabsf(speed) / (2 * FLAP_GRAVITY);
    return top >= height - (tap == FLAP_TAP_SETS ? 32 : 16);
}

static float clearance_cost(float room)
{
    const float lack = MAX(SAFE_CLEARANCE - room, 0) / SAFE_CLEARANCE;
    return lack * lack * lack * lack + (room < 0 ? CRASH_COST : 0);
}

// Returns how bad the flight looks with a tap after `wait` ticks. It stops counting at `limit`.
static float flight_cost(const struct flap_observation *seen, int wait, float limit)
{
    struct flight flight = {.motion = seen->motion};
    float cost = 0;
    for (int tick = 0, tapped = wait; tick < COST_TICKS && cost < limit; tick++) {
        const float height = target_height(seen, &flight);
        if (tick >= tapped + REFLEXES_PRESS_GAP_TICKS &&
            heuristic_taps(seen->tap, flight.motion, height))
            tapped = tick;
        // What is far off can still be mended, and between towers it keeps near its height.
        cost += clearance_cost(fly(seen, &flight, tick == tapped)) * (1 - 0.9f * tick / COST_TICKS);
        cost += fabsf(flight.motion.at.y - height) * 1e-4f;
    }
    return cost;
}

// Says whether a tap now, and any after it, can keep the search's margin to the end.
static bool can_survive(const struct flap_observation *seen, struct tap_search *search,
                        struct flight flight)
{
    bool *dead_end = &search->dead_ends[flight.tick][(int)flight.motion.at.y / SEARCH_GRAIN];
    for (int since = 0; !*dead_end; since++) {
        const bool may_tap = since >= REFLEXES_PRESS_GAP_TICKS && since % 2 == 0;
        if (may_tap && can_survive(seen, search, flight))
            return true;
        *dead_end = fly(seen, &flight, since == 0) < search->margin;
        if (flight.tick == SEARCH_TICKS)
            return !*dead_end;
    }
    return false;
}

// Returns the best wait of those that the search, if any, finds a way on from, or -1.
static int best_wait(const struct flap_observation *seen, struct tap_search *search)
{
    struct flight coasting[LONGEST_WAIT + 1] = {{.motion = seen->motion}};
    int longest = 0;
    for (; longest < LONGEST_WAIT; longest++) {
        coasting[longest + 1] = coasting[longest];
        if (fly(seen, &coasting[longest + 1], false) < 0 && search)
            break;
    }
    int best = -1;
    float least = INFINITY;
    for (int wait = longest; wait >= seen->cooldown; wait--) {
        const float cost = flight_cost(seen, wait, least);
        if (cost < least && (!search || can_survive(seen, search, coasting[wait]))) {
            least = cost;
            best = wait;
        }
    }
    return best;
}

int flap_plan_wait(const struct flap_observation *seen, enum skill skill)
{
    static const float MARGINS[] = {7, 0};
    int wait = -1;
    for (int i = 0; skill == SKILL_EXPERT && wait < 0 && i < COUNT_OF(MARGINS); i++)
        wait = best_wait(seen, &(struct tap_search){.margin = MARGINS[i]});
    return wait < 0 ? best_wait(seen, NULL) : wait;
}
