// The way back into a locked cabinet. The owner puts flapcade.txt on the boot partition, and at the
// next boot this does what it asks, writes the outcome to a note beside it, and deletes it. After a
// power cut half way, the next boot does it all again. A file that also holds other lines is
// renamed instead, and one that asks for nothing is left.
#pragma once

#include "base/error.h"

#define RESCUE_NOTE "flapcade-done.txt"

// Looks wherever a boot partition is mounted. No cabinet may be using `state`. Returns false if any
// part of a request was not understood or not done. `root` is as in kiosk.h.
bool rescue(const char *root, const char *state);
