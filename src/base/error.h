// Error messages, for faults that are not bugs. A call that can fail fills in an `error`; a reader
// that carries on past what is wrong, so that the cabinet still boots, adds each fault to a list of
// `problems`.
#pragma once

#include "base/common.h"

enum { PROBLEMS_KEPT = 8 };

struct error {
    char message[512];
};

// Every problem is logged as it is found. The first few are kept, for the screen.
struct problems {
    int count;
    struct error first[PROBLEMS_KEPT];
    bool quiet; // the caller shows those that are kept, so only the others are logged
};

// Sets the message, which may quote the one before it. Use it through `failure`.
void error_set(struct error *error, const char *format, ...) PRINTF_LIKE(2, 3);

// Sets the message and is false, as in `return failure(error, "%s: %m", path)`.
#define failure(...) (error_set(__VA_ARGS__), false)

// Records and logs a problem, worded as "FILE:LINE: cause".
void problems_add(struct problems *problems, const char *format, ...) PRINTF_LIKE(2, 3);

// Adds problems that were found, and logged, elsewhere.
void problems_merge(struct problems *problems, const struct problems *more);
