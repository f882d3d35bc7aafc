// Answers a plea on the boot partition: does what it asks, leaves a note of that beside it, and
// deletes it so that it is done once. After a power cut half way, the next boot does it all again.
// A file that also holds other lines is renamed instead, and one that asks for nothing is left.
#pragma once

#include "base/error.h"

#define RESCUE_NOTE "flapcade-done.txt"

// Looks wherever a boot partition is mounted. No cabinet may be using `state`. Returns false if any
// part of a plea was not understood or not done. `root` is "" but in tests.
bool rescue(const char *root, const char *state);
