#include "games/kit/reflexes.h"

enum { STREAM = 0x4ef1, STAMINA_STREAM };

static const float TIRING_MS_A_TICK = 0.05f;

struct reflexes reflexes_make(enum skill skill, uint64_t seed)
{
    struct reflexes reflexes = {.skill = skill, .rng = rng_seeded(seed, STREAM)};
    reflexes.deviation_ms = skill == SKILL_NOVICE ? REFLEXES_NOVICE_ERROR_MS : 0;
    reflexes.error = reflexes_jitter(&reflexes);
    struct rng stamina = rng_seeded(seed, STAMINA_STREAM);
    reflexes.ticks_until_tired = rng_int(&stamina, 35, 60) * TICKS_PER_SECOND;
    return reflexes;
}

void reflexes_tire(struct reflexes *reflexes)
{
    if (reflexes->ticks_until_tired > 0)
        reflexes->ticks_until_tired--;
    else if (reflexes->skill == SKILL_EXPERT)
        reflexes->deviation_ms += TIRING_MS_A_TICK;
}

int reflexes_delay(const struct reflexes *reflexes)
{
    return reflexes->skill == SKILL_NOVICE ? REFLEXES_NOVICE_DELAY_TICKS : 0;
}

int reflexes_jitter(struct reflexes *reflexes)
{
    const float deviation = reflexes->deviation_ms * TICKS_PER_SECOND / 1000.0f;
    return (int)lrintf(rng_gaussian(&reflexes->rng, deviation));
}

bool reflexes_press(struct reflexes *reflexes, int ticks_until)
{
    reflexes->cooldown = MAX(reflexes->cooldown - 1, 0);
    if (ticks_until <= 0 || reflexes->overdue > 0)
        ticks_until = -reflexes->overdue++;
    if (ticks_until + reflexes->error > 0 || reflexes->cooldown > 0)
        return false;
    reflexes->error = reflexes_jitter(reflexes);
    reflexes->overdue = 0;
    reflexes->cooldown = REFLEXES_PRESS_GAP_TICKS;
    return true;
}
