#include "tests/unit/support/crowd.h"

void crowd_fidget(struct rng *rng, struct input_frame *input, float fuss)
{
    if (!rng_chance(rng, fuss))
        return;
    if (rng_chance(rng, 0.4f)) {
        const vec2 at = vec(rng_float(rng, 0, 1), rng_float(rng, 0, 1));
        finger_set(&input->fingers[rng_int(rng, 0, 2)], at, rng_chance(rng, 0.5f));
        return;
    }
    struct pad *pad = &input->pads[rng_chance(rng, 0.7f) ? 0 : rng_int(rng, 1, MAX_PLAYERS - 1)];
    const unsigned button = rng_chance(rng, 0.4f) ? BUTTON_A : 1u << rng_int(rng, 0, 6);
    pad_set(pad, button, !(pad->held & button));
}

void crowd_leave(struct input_frame *input)
{
    for (int i = 0; i < MAX_PLAYERS; i++)
        pad_set(&input->pads[i], input->pads[i].held, false);
    for (int i = 0; i < MAX_FINGERS; i++)
        finger_set(&input->fingers[i], input->fingers[i].at, false);
}
