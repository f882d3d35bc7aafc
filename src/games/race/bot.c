#include "games/race/bot.h"

static const float EXPERT_CORNERING = 1.08f;
static const float ERROR_DECAY = 0.75f; // a tick
static const float PRESS_ERROR = 1.1f, RELEASE_ERROR = -0.9f;
static const float NOVICE_CORNERING = 0.85f, NOVICE_BRAKE_MARGIN = 1.25f, NOVICE_SIGHT = 380;

void race_bot_init(struct race_bot *bot, enum skill skill, uint64_t seed)
{
    *bot = (struct race_bot){.reflexes = reflexes_make(skill, seed),
                             .autopilot = {.cornering = EXPERT_CORNERING, .pushy = true}};
}

// Taps and holds left or right so that on average they give the steering that is wanted.
static void steer_by_buttons(struct race_bot *bot, float steer)
{
    bot->steer_error = bot->steer_error * ERROR_DECAY + steer - bot->turn;
    const bool wants_press = bot->turn == 0 && fabsf(bot->steer_error) > PRESS_ERROR;
    if (reflexes_press(&bot->reflexes, wants_press ? 0 : REFLEXES_NO_PRESS)) {
        bot->turn = bot->steer_error > 0 ? 1 : -1;
        bot->release_ticks = reflexes_jitter(&bot->reflexes);
    } else if (bot->steer_error * bot->turn < RELEASE_ERROR && bot->release_ticks-- <= 0) {
        bot->turn = 0;
    }
    pad_set(&bot->pad, BUTTON_LEFT, bot->turn < 0);
    pad_set(&bot->pad, BUTTON_RIGHT, bot->turn > 0);
}

// The racing line is not on the screen, so a novice follows the middle of the road.
static void keep_to_middle(struct race_bot *bot, const struct race *race, int player)
{
    const float ahead = race->racers[player].progress.place.distance + NOVICE_SIGHT;
    const struct waypoint *waypoint = line_waypoint(&race->track->line, ahead);
    bot->autopilot.preferred_lane = (waypoint->right - waypoint->left) / 2;
}

// A novice knows of a bend late, lifts off for it, and brakes only when plainly too fast.
static void pedal_late(const struct race_bot *bot, const struct race *race, int player,
                       struct rover_controls *controls)
{
    const float late = reflexes_delay(&bot->reflexes) * TICK_SECONDS;
    const float safe = autopilot_safe_speed(race, player, -late) * NOVICE_CORNERING;
    const float speed = vec_length(race->racers[player].rover.motion.velocity);
    controls->throttle = speed < safe;
    controls->brake = speed > safe * NOVICE_BRAKE_MARGIN;
}

// Keeps to ten changes a second, as a foot would.
static bool may_change_pedals(const struct race *race)
{
    return race->phase_ticks % REFLEXES_PRESS_GAP_TICKS == 0;
}

// Lets go of the one button in a bend, and presses it after, each a reaction time late.
static void answer_bends(struct race_bot *bot, bool in_bend)
{
    const bool held = bot->pad.held & BUTTON_A;
    bot->late_ticks = held == in_bend ? bot->late_ticks + 1 : 0;
    if (bot->late_ticks > reflexes_delay(&bot->reflexes))
        pad_set(&bot->pad, BUTTON_A, !in_bend);
}

struct pad race_bot_play(struct race_bot *bot, const struct race *race, int player)
{
    const enum control_style style = race->setup.styles[player];
    const bool novice = bot->reflexes.skill == SKILL_NOVICE;
    if (novice)
        keep_to_middle(bot, race, player);
    struct rover_controls controls = autopilot_drive(&bot->autopilot, race, player);
    if (novice && bot->autopilot.reversing_ticks == 0)
        pedal_late(bot, race, player, &controls);

    pad_next_tick(&bot->pad);
    if (style == STYLE_ONE_BUTTON) {
        answer_bends(bot, race->racers[player].one_button.in_bend);
        return bot->pad;
    }
    if (!novice || may_change_pedals(race)) {
        pad_set(&bot->pad, BUTTON_A, controls.throttle);
        pad_set(&bot->pad, BUTTON_B, controls.brake);
    }
    if (style == STYLE_STICK && !novice)
        bot->pad.x =
            (int8_t)(copysignf(powf(fabsf(controls.steer), 0.7f), controls.steer) * STICK_MAX);
    else
        steer_by_buttons(bot, race->phase == RACE_RUNNING ? controls.steer : 0);
    return bot->pad;
}
