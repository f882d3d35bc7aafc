// A laptop's lid switch, which is an input device with SW_LID. It may appear at any time.
#pragma once

#include "base/common.h"

struct lid;

struct lid *lid_create(void);
void lid_destroy(struct lid *lid);

// Returns false on a machine with no lid. It never waits.
bool lid_is_shut(struct lid *lid);
