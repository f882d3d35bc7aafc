// A thread that makes stamps to order, one after another, so that frames need not. Every function
// belongs to the thread that draws, and none of them waits.
#pragma once

#include "gfx/recipe.h"

struct workshop;

// It takes no order until it is opened.
struct workshop *workshop_create(void);
void workshop_destroy(struct workshop *workshop);

// Returns the toolkit that it works with, to be given its fonts before it opens.
struct toolkit *workshop_toolkit(struct workshop *workshop);

void workshop_open(struct workshop *workshop);
bool workshop_is_open(const struct workshop *workshop);

// Returns false if it is not open, or has too much to do. An order that it has is not repeated.
bool workshop_order(struct workshop *workshop, const struct recipe *recipe, enum rotation rotation);

// Says whether the stamp with that key has been ordered and not yet collected.
bool workshop_owes(const struct workshop *workshop, uint64_t key);

// Takes a finished stamp, or returns false if there is none.
bool workshop_collect(struct workshop *workshop, struct stamp *stamp);

// Says whether any order is unfinished.
bool workshop_is_busy(const struct workshop *workshop);
