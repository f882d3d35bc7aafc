#include "games/sling/bot.h"

#include <stdlib.h>

enum {
    STREAM = 0x5119,
    PATIENCE_TICKS = 5 * TICKS_PER_SECOND, // for the fort to fall asleep
    DRAG_TICKS = TICKS_FROM_MS(600),
    HOLD_TICKS = TICKS_FROM_MS(350),
    STICK_NUDGE_RANGE = 3, // nearer than this it taps the stick, and does not hold it
    SWEEP_LOOK_AHEAD_TICKS = 12,
};

static const vec2 THUMB = {900, 1100};

// The arc stops short of the fort, so a novice judges the rest by eye, to within about this.
static const float NOVICE_ANGLE_ERROR = 2.5f, NOVICE_POWER_ERROR = 3;

void sling_bot_init(struct sling_bot *bot, enum skill skill, uint64_t seed)
{
    *bot =
        (struct sling_bot){.reflexes = reflexes_make(skill, seed), .rng = rng_seeded(seed, STREAM)};
}

static float seconds_to_reach(struct sling_aim aim, float x)
{
    return fabsf(x - SLING_POUCH.x) / sling_aim_velocity(aim).x;
}

// At a given distance, more power always means higher.
int sling_bot_power_for(int angle, vec2 target)
{
    int low = SLING_POWER_MIN, high = SLING_POWER_MAX;
    while (low < high) {
        const struct sling_aim aim = {angle, (low + high) / 2};
        if (sling_aim_path(aim, seconds_to_reach(aim, target.x)).y > target.y)
            low = aim.power + 1;
        else
            high = aim.power;
    }
    return low;
}

static vec2 nearest_robot(const struct sling_sim *sim)
{
    vec2 nearest = {INFINITY, 0};
    for (int i = 0; i < SLING_PIECES_MAX; i++) {
        const struct sling_entity *entity = &sim->entities[i];
        if (entity->body && entity->piece->material == MATERIAL_ROBOT &&
            entity->motion.at.x < nearest.x)
            nearest = entity->motion.at;
    }
    return nearest;
}

// Says whether a ledge, which nothing breaks, lies on the way.
static bool is_blocked(const struct sling_sim *sim, struct sling_aim aim, vec2 target)
{
    for (int i = 0; i < SLING_PIECES_MAX; i++) {
        const struct sling_entity *entity = &sim->entities[i];
        if (!entity->body || entity->piece->material != MATERIAL_LEDGE)
            continue;
        const struct rect ledge =
            rect_grow(rect_around(entity->motion.at, entity->size.x, entity->size.y), 36);
        for (int sample = 0; sample <= 4; sample++) {
            const float x = rect_point(ledge, sample / 4.1f, 0).x;
            if (x < target.x - 60 &&
                rect_contains(ledge, sling_aim_path(aim, seconds_to_reach(aim, x))))
                return true;
        }
    }
    return false;
}

static struct sling_shot improvise(struct sling_bot *bot, const struct sling_rules *rules)
{
    const vec2 target = nearest_robot(&rules->sim);
    struct sling_aim aim = {.angle = rng_int(&bot->rng, 10, 30)};
    do {
        aim.angle += 5;
        aim.power = sling_bot_power_for(aim.angle, target);
    } while (aim.angle < 65 &&
             (aim.power == SLING_POWER_MAX || is_blocked(&rules->sim, aim, target)));

    const int dash_tick = (int)(seconds_to_reach(aim, target.x - 260) * TICKS_PER_SECOND);
    if (bot->reflexes.skill == SKILL_NOVICE) {
        aim.angle += (int)lrintf(rng_gaussian(&bot->rng, NOVICE_ANGLE_ERROR));
        aim.power += (int)lrintf(rng_gaussian(&bot->rng, NOVICE_POWER_ERROR));
    }
    aim.angle = CLAMP(aim.angle, 0, SLING_SWEEP_ANGLE_MAX);
    aim.power = CLAMP(aim.power, SLING_POWER_MIN, SLING_POWER_MAX);
    return (struct sling_shot){aim, dash_tick};
}

// One bit of the session's seed for each level chooses, so that two experts who take turns agree.
static const struct sling_solution *chosen_solution(const struct sling_rules *rules)
{
    const struct sling_solution *solutions = rules->level->solutions;
    const bool other = rules->setup.seed >> (rules->level_index % 64) & 1;
    return &solutions[other && solutions[1].count > 0];
}

static void think(struct sling_bot *bot, const struct sling_rules *rules)
{
    const bool expert = bot->reflexes.skill == SKILL_EXPERT;
    if (bot->think_ticks == 0)
        bot->think_ticks = reflexes_delay(&bot->reflexes) +
                           (expert ? rng_int(&bot->rng, 30, 50) : rng_int(&bot->rng, 60, 150));
    const bool still = sling_sim_is_asleep(&rules->sim) || rules->phase_ticks > PATIENCE_TICKS;
    if (rules->phase_ticks < bot->think_ticks || !still)
        return;
    const struct sling_solution *solution = chosen_solution(rules);
    const bool knows = expert && rules->birds_used < solution->count;
    bot->shot = knows ? solution->shots[rules->birds_used] : improvise(bot, rules);
    bot->planned = true;
    bot->hand_ticks = bot->think_ticks = 0;
}

static void tap(struct sling_bot *bot, unsigned button)
{
    pad_set(&bot->input.pad, button, true);
    pad_set(&bot->input.pad, button, false);
}

static void drag(struct sling_bot *bot)
{
    const float t = fminf(1, (float)bot->hand_ticks / DRAG_TICKS);
    const float length = t * (2 - t) * bot->shot.aim.power * SLING_FULL_DRAG / 100;
    const vec2 at = vec_sub(THUMB, vec_scale(sling_aim_direction(bot->shot.aim), length));
    bot->input.x = (int16_t)lrintf(at.x);
    bot->input.y = (int16_t)lrintf(at.y);
    pad_set(&bot->input.pad, BUTTON_POINTER, bot->hand_ticks++ < DRAG_TICKS + HOLD_TICKS);
}

// Moves one value towards where it should be, and says whether it is there.
static bool steer(struct sling_bot *bot, int off, unsigned more, unsigned less)
{
    const unsigned button = off > 0 ? more : less;
    if (abs(off) > STICK_NUDGE_RANGE) {
        pad_set(&bot->input.pad, button, true);
        return false;
    }
    pad_set(&bot->input.pad, more | less, false);
    if (off != 0 && bot->hand_ticks++ % REFLEXES_PRESS_GAP_TICKS == REFLEXES_PRESS_GAP_TICKS - 1)
        tap(bot, button);
    return off == 0;
}

static void work_stick(struct sling_bot *bot, struct sling_aim aim)
{
    if (steer(bot, bot->shot.aim.angle - aim.angle, BUTTON_UP, BUTTON_DOWN) &&
        steer(bot, bot->shot.aim.power - aim.power, BUTTON_RIGHT, BUTTON_LEFT) &&
        ++bot->think_ticks > HOLD_TICKS)
        tap(bot, BUTTON_A);
}

static void time_sweep(struct sling_bot *bot, const struct sling_rules *rules,
                       const struct sling_aiming *aiming)
{
    // Having missed its angle, it makes up for that with the power.
    if (aiming->mode == AIM_POWER && aiming->aim.angle != bot->shot.aim.angle) {
        const vec2 meant = sling_aim_path(
            bot->shot.aim, seconds_to_reach(bot->shot.aim, nearest_robot(&rules->sim).x));
        bot->shot.aim =
            (struct sling_aim){aiming->aim.angle, sling_bot_power_for(aiming->aim.angle, meant)};
    }
    const int wanted = aiming->mode == AIM_ANGLE ? bot->shot.aim.angle : bot->shot.aim.power;
    int wait = 0;
    while (wait < SWEEP_LOOK_AHEAD_TICKS &&
           sling_aiming_sweep(aiming, aiming->ticks + wait) != wanted)
        wait++;
    if (reflexes_press(&bot->reflexes, wait < SWEEP_LOOK_AHEAD_TICKS ? wait : REFLEXES_NO_PRESS))
        tap(bot, BUTTON_A);
}

static void watch_flight(struct sling_bot *bot, const struct sling_rules *rules, int player)
{
    const bool means_to = bot->shot.dash_tick > 0 && sling_sim_can_dash(&rules->sim);
    const int wait = means_to ? bot->shot.dash_tick - rules->phase_ticks - 1 : REFLEXES_NO_PRESS;
    if (reflexes_press(&bot->reflexes, wait))
        tap(bot, rules->setup.styles[player] == STYLE_TOUCH ? BUTTON_POINTER : BUTTON_A);
}

struct player_input sling_bot_play(struct sling_bot *bot, const struct sling_rules *rules,
                                   int player)
{
    pad_next_tick(&bot->input.pad);
    const struct sling_aiming *aiming = &rules->aimings[player];
    if (rules->turn != player || rules->phase != PHASE_AIM) {
        bot->planned = false;
        bot->think_ticks = 0;
        pad_set(&bot->input.pad, bot->input.pad.held, false);
        if (rules->turn == player && rules->phase == PHASE_FLIGHT)
            watch_flight(bot, rules, player);
    } else if (!bot->planned) {
        think(bot, rules);
    } else if (aiming->style == STYLE_TOUCH) {
        drag(bot);
    } else if (aiming->style == STYLE_STICK) {
        work_stick(bot, aiming->aim);
    } else {
        time_sweep(bot, rules, aiming);
    }
    return bot->input;
}
