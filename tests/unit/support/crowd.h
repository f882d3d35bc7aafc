// Passers-by who press, hold and touch at random.
#pragma once

#include "base/rng.h"
#include "types/input_frame.h"

// Changes the panel for one tick. `fuss` is the chance that something happens in it.
void crowd_fidget(struct rng *rng, struct input_frame *input, float fuss);

// Lets go of everything.
void crowd_leave(struct input_frame *input);
