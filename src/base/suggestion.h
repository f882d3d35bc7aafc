// Finds the name that someone most likely meant. Pass it each known name:
//
//   struct suggestion nearest = {typed};
//   for (...) suggestion_consider(&nearest, name);
#pragma once

#include "base/common.h"

struct suggestion {
    const char *typed;
    const char *name; // the best so far, or NULL
    int distance;     // its edit distance; however large, some name is suggested
};

// The part of a name after its last dot or slash counts most, which catches a right key in the
// wrong section. Names are in lower case, and must outlive the search.
void suggestion_consider(struct suggestion *suggestion, const char *name);
