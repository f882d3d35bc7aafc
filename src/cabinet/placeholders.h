// Fills the named placeholders of a pattern, as in "{day}.{month}.{year}".
#pragma once

#include "base/common.h"

struct placeholder {
    const char *name; // with its braces
    const char *value;
};

struct filled_text {
    char chars[1024];
};

// Names match in any letter case. Values are not searched for more, and what does not fit is cut.
struct filled_text placeholders_fill(const char *pattern, const struct placeholder *placeholders,
                                     int count);
