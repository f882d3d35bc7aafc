#include "games/flap/bot.h"

enum { TOWERS_SEEN_MAX = 4 };

// What the bot knows when it plans.
struct flap_observation {
    enum flap_tap tap;
    struct flap_motion motion;
    int hover_ticks;
    int cooldown; // ticks until it can tap again
    struct flap_tower towers[TOWERS_SEEN_MAX];
    int count;
};

enum {
    LONGEST_WAIT = 72,
    COST_TICKS = 84,    // how far ahead a flight's cost is summed
    SEARCH_TICKS = 132, // how far ahead the expert searches for a way to survive
    SEARCH_GRAIN = 4,   // taps this close in height count as one
};

static const float STEP = FLAP_SCROLL_SPEED * TICK_SECONDS;
static const float SAFE_CLEARANCE = 45; // more clearance than this costs nothing
static const float CRASH_COST = 1000;

struct flight {
    struct flap_motion motion;
    int tick;
    int nearest; // index of the nearest tower seen
};

// Taps, by tick and height, that were tried and led nowhere.
struct tap_search {
    float margin;
    bool dead_ends[SEARCH_TICKS][FLAP_GROUND / SEARCH_GRAIN + 1];
};

// Advances one tick, and returns the bird's clearance, which is negative in a crash.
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

// The heuristic for later taps: tap as soon as that would not carry the bird too high.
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
        // A distant danger costs less, as later plans can still avoid it.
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

// Returns the wait with the least cost, or -1. With a search, only waits that can survive count.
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

// Returns the ticks to wait before the next tap. An expert also checks by a depth-first search that
// it can survive afterwards, which the heuristic alone does not guarantee.
static int plan_wait(const struct flap_observation *seen, enum skill skill)
{
    static const float MARGINS[] = {7, 0};
    int wait = -1;
    for (int i = 0; skill == SKILL_EXPERT && wait < 0 && i < COUNT_OF(MARGINS); i++)
        wait = best_wait(seen, &(struct tap_search){.margin = MARGINS[i]});
    return wait < 0 ? best_wait(seen, NULL) : wait;
}

enum {
    START_TICKS = 70, // it reads "Get ready" first
    EXPERT_SIGHT = 480,
};

bool flap_bot_taps(struct flap_bot *bot, const struct flap_rules *rules, int player)
{
    const struct flap_bird *bird = &rules->birds[player];
    const int now = rules->party.tick;
    if (bird->state != FLAP_FLYING) {
        bot->tap_at = 0;
        const bool waiting = bird->state == FLAP_READY;
        return reflexes_press(&bot->reflexes, waiting ? START_TICKS - now : REFLEXES_NO_PRESS);
    }
    reflexes_tire(&bot->reflexes);

    struct flap_observation seen = {.tap = rules->tap,
                                    .motion = bird->motion,
                                    .hover_ticks = bird->hover_ticks,
                                    .cooldown = MAX(bot->reflexes.cooldown - 1, 0)};
    const float x = bird->motion.at.x;
    const float sight = bot->reflexes.skill == SKILL_EXPERT ? EXPERT_SIGHT : FLAP_SIGHT;
    const float horizon =
        x + sight - reflexes_delay(&bot->reflexes) * FLAP_SCROLL_SPEED * TICK_SECONDS;
    int number = flap_course_next(&rules->course, x - FLAP_TOWER_REACH);
    for (; flap_course_tower(&rules->course, number)->x <= horizon; number++)
        seen.towers[seen.count++] = *flap_course_tower(&rules->course, number);

    if (!bot->tap_at || number != bot->towers_seen)
        bot->tap_at = now + plan_wait(&seen, bot->reflexes.skill);
    bot->towers_seen = number;
    if (!reflexes_press(&bot->reflexes, bot->tap_at - now))
        return false;
    bot->tap_at = 0;
    return true;
}
