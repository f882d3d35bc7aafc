#include "games/flap/bot.h"

#include "games/flap/plan.h"

enum {
    START_TICKS = 70, // it reads "Get ready" first
    EXPERT_SIGHT = 480,
};

struct flap_bot flap_bot_make(enum skill skill, uint64_t seed)
{
    return (struct flap_bot){.reflexes = reflexes_make(skill, seed)};
}

bool flap_bot_taps(struct flap_bot *bot, const struct flap_rules *rules, int player)
{
    const struct flap_bird *bird = &rules->birds[player];
    const int now = rules->party.tick;
    if (bird->state != FLAP_FLYING) {
        bot->tap_at = 0;
        const bool waiting = bird->state == FLAP_READY;
        return reflexes_press(&bot->reflexes, waiting ? START_TICKS - now : REFLEXES_NOT_SOON);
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
        bot->tap_at = now + flap_plan_wait(&seen, bot->reflexes.skill);
    bot->towers_seen = number;
    if (!reflexes_press(&bot->reflexes, bot->tap_at - now))
        return false;
    bot->tap_at = 0;
    return true;
}
