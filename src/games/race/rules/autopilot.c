#include "games/race/rules/autopilot.h"

#include "games/race/rules/rules.h"

enum {
    LANES_EACH_SIDE = 6,
    BLOCKED_TICKS = TICKS_FROM_MS(450),
    REVERSING_TICKS = TICKS_FROM_MS(550),
};

static const float LANE_WIDTH = 30, LANE_CHANGE_SPEED = 340, KERB_MARGIN = 70;
static const float AIM_NEAR = 130, AIM_SECONDS = 0.37f;
static const float STEER_GAIN = 2, SLIP_TRUST = 0.55f;
static const float BRAKE_MARGIN = 1.05f, BRAKE_SECONDS_AHEAD = 0.12f;
static const float FOLLOWING_GAP = 175, CLOSING_RATE = 2.2f, CREEP_SPEED = 160;
static const float GIVING_WAY_SPEED = 50, NUDGE_SPEED = 130;
static const float BLOCKED_SPEED = 70;

// A lane's costs. One unit of distance from the preferred lane costs 1.
static const float CHANGE_COST = 0.3f, ROVER_COST = 420, SLICK_COST = 600, PICKUP_GAIN = 260;
static const float ROVER_SIGHT = 420, ITEM_SIGHT = 700;

// A rover, slick or power-up ahead, which raises or lowers the cost of the lanes near it.
struct lane_cost {
    float offset, width, cost;
};

struct lane_costs {
    struct lane_cost items[RACERS + RACE_SLICKS_MAX + TRACK_PICKUPS_MAX];
    int count;
};

static void look_ahead(const struct race *race, int index, struct lane_costs *lane_costs)
{
    const struct racing_line *line = &race->track->line;
    const struct racer *racer = &race->racers[index];
    const float here = racer->progress.place.distance;
    lane_costs->count = 0;
    for (const struct racer *other = race->racers; other < race->racers + RACERS; other++) {
        const float gap = line_gap(line, here, other->progress.place.distance);
        const bool leaving = vec_length(other->rover.motion.velocity) > racer->rover.top_speed;
        if (other != racer && gap > -ROVER_LENGTH && gap < (leaving ? ROVER_LENGTH : ROVER_SIGHT))
            lane_costs->items[lane_costs->count++] =
                (struct lane_cost){other->progress.place.offset, ROVER_WIDTH * 1.5f,
                                   ROVER_COST * (1 - 0.6f * fabsf(gap) / ROVER_SIGHT)};
    }
    for (const struct slick *slick = race->slicks; slick < race->slicks + RACE_SLICKS_MAX;
         slick++) {
        const float gap = slick->ticks_left ? line_gap(line, here, slick->place.distance) : 0;
        if (gap > 0 && gap < ITEM_SIGHT && slick->owner != index && !racer->rover.shield_ticks)
            lane_costs->items[lane_costs->count++] =
                (struct lane_cost){slick->place.offset, ROVER_WIDTH * 1.4f, SLICK_COST};
    }
    for (int i = 0; i < race->track->pickup_count; i++) {
        const struct pickup *pickup = &race->track->pickups[i];
        const float gap = line_gap(line, here, pickup->place.distance);
        if (gap > 0 && gap < ITEM_SIGHT && race->pickup_waits[i] == 0)
            lane_costs->items[lane_costs->count++] =
                (struct lane_cost){pickup->place.offset, ROVER_WIDTH, -PICKUP_GAIN};
    }
}

static float keep_on_road(const struct waypoint *waypoint, float lane)
{
    return CLAMP(lane, fminf(KERB_MARGIN - waypoint->left, 0),
                 fmaxf(waypoint->right - KERB_MARGIN, 0));
}

static float best_lane(const struct autopilot *autopilot, const struct lane_costs *lane_costs,
                       const struct waypoint *waypoint)
{
    float best = 0, least = INFINITY;
    for (int i = -LANES_EACH_SIDE; i <= LANES_EACH_SIDE; i++) {
        const float lane = keep_on_road(waypoint, autopilot->preferred_lane + i * LANE_WIDTH);
        float cost =
            fabsf(lane - autopilot->preferred_lane) + CHANGE_COST * fabsf(lane - autopilot->lane);
        for (int j = 0; j < lane_costs->count; j++) {
            const struct lane_cost *lane_cost = &lane_costs->items[j];
            const float apart = (lane - lane_cost->offset) / lane_cost->width;
            cost += lane_cost->cost * MAX(1 - apart * apart, 0);
        }
        if (cost < least) {
            least = cost;
            best = lane;
        }
    }
    return best;
}

// Returns the steering that puts the rover on an arc through `target`.
static float steer_for(const struct rover *rover, vec2 target)
{
    const vec2 away = vec_sub(target, rover->motion.at);
    const float course = rover->motion.angle - rover_slip(rover) * SLIP_TRUST;
    const float error = angle_wrap(trig_angle(rover->trig, away) - course);
    const float speed = fmaxf(vec_length(rover->motion.velocity), ROVER_TOP_SPEED / 2);
    const float turn_rate = 2 * speed * error / fmaxf(vec_length(away), AIM_NEAR);
    return CLAMP(turn_rate * STEER_GAIN / ROVER_TURN_RATE, -1, 1);
}

float autopilot_safe_speed(const struct race *race, int index, float seconds_ahead)
{
    const struct racer *racer = &race->racers[index];
    const float ahead = vec_length(racer->rover.motion.velocity) * seconds_ahead;
    return line_waypoint(&race->track->line, racer->progress.place.distance + ahead)->speed;
}

// Returns the speed that keeps a gap to a rover in its path, and gives way to one that has its nose
// in front with no room between them. It always creeps on, so that a stopped rover blocks nobody.
static float following_speed(const struct race *race, const struct racer *racer)
{
    const struct line_place own = racer->progress.place;
    float speed = INFINITY;
    for (const struct racer *other = race->racers; other < race->racers + RACERS; other++) {
        const float ahead =
            line_gap(&race->track->line, own.distance, other->progress.place.distance);
        const float aside = fabsf(other->progress.place.offset - own.offset);
        if (ahead > 0 && aside < ROVER_WIDTH * 1.1f)
            speed =
                fminf(speed, vec_length(other->rover.motion.velocity) +
                                 fmaxf((ahead - FOLLOWING_GAP) * CLOSING_RATE, -GIVING_WAY_SPEED));
    }
    return fmaxf(speed, CREEP_SPEED);
}

static bool should_reverse(struct autopilot *autopilot, const struct racer *racer, bool running)
{
    const bool blocked = running && racer->controls.throttle &&
                         vec_length(racer->rover.motion.velocity) < BLOCKED_SPEED;
    autopilot->blocked_ticks = blocked ? autopilot->blocked_ticks + 1 : 0;
    autopilot->reversing_ticks -= autopilot->reversing_ticks > 0;
    if (autopilot->blocked_ticks == BLOCKED_TICKS)
        autopilot->reversing_ticks = REVERSING_TICKS;
    return autopilot->reversing_ticks > 0;
}

struct rover_controls autopilot_drive(struct autopilot *autopilot, const struct race *race,
                                      int index)
{
    const struct racing_line *line = &race->track->line;
    const struct racer *racer = &race->racers[index];
    const float speed = vec_length(racer->rover.motion.velocity);
    const float aim = racer->progress.place.distance + AIM_NEAR + speed * AIM_SECONDS;
    const struct waypoint *waypoint = line_waypoint(line, aim);

    struct lane_costs lane_costs;
    look_ahead(race, index, &lane_costs);
    const float step = LANE_CHANGE_SPEED * TICK_SECONDS * fminf(speed / BLOCKED_SPEED, 1);
    const float change = best_lane(autopilot, &lane_costs, waypoint) - autopilot->lane;
    autopilot->lane = keep_on_road(waypoint, autopilot->lane + CLAMP(change, -step, step));

    const float steer = steer_for(&racer->rover, line_point(line, aim, autopilot->lane));
    if (should_reverse(autopilot, racer, race->phase == RACE_RUNNING))
        return (struct rover_controls){.steer = steer > 0 ? -1 : 1, .brake = true};
    const float safe =
        fminf(autopilot_safe_speed(race, index, BRAKE_SECONDS_AHEAD) * autopilot->cornering,
              following_speed(race, racer) + (autopilot->pushy ? NUDGE_SPEED : 0));
    return (struct rover_controls){
        .steer = steer, .throttle = safe > speed, .brake = speed > safe * BRAKE_MARGIN};
}
