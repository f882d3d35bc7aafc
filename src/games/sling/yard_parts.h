// What the two halves of a yard share: its bodies, and its blasts. Others use yard.h.
#pragma once

#include "games/sling/yard.h"

// Adds an event to the tick's list, and its points to the tick's.
void sling_yard_report(struct sling_yard *yard, struct sling_event event);

// Wears a thing by a blow from `mass`, or from the ground if that is zero. The jolt is the change
// of speed that the blow would give it if it stood free.
void sling_yard_hurt(struct sling_yard *yard, int index, float speed, float mass, vec2 at);

// Moves every fragment on by a step.
void sling_yard_fly_fragments(struct sling_yard *yard);
