// What the two halves of a yard share: its bodies, and its blasts. Others use yard.h.
#pragma once

#include "games/sling/rules/sim.h"

// Adds an event to the tick's list, and its points to the tick's.
void sling_sim_add_event(struct sling_sim *sim, struct sling_event event);

// Wears a thing by a blow from `mass`, or from the ground if that is zero. The jolt is the change
// of speed that the blow would give it if it stood free.
void sling_sim_damage(struct sling_sim *sim, int index, float speed, float mass, vec2 at);

// Moves every fragment on by a step.
void sling_sim_fly_fragments(struct sling_sim *sim);
