#include "base/error.h"

#include "base/format.h"
#include "base/log.h"

void error_set(struct error *error, const char *format, ...)
{
    struct error next;
    FORMAT_ARGUMENTS(next.message, sizeof next.message, format);
    *error = next;
}

void problems_add(struct problems *problems, const char *format, ...)
{
    struct error error;
    FORMAT_ARGUMENTS(error.message, sizeof error.message, format);
    if (!problems->quiet || problems->count >= PROBLEMS_KEPT)
        log_message("%s", error.message);
    if (problems->count < PROBLEMS_KEPT)
        problems->first[problems->count] = error;
    problems->count++;
}

void problems_merge(struct problems *problems, const struct problems *more)
{
    for (int i = 0; i < more->count && problems->count + i < PROBLEMS_KEPT; i++)
        problems->first[problems->count + i] = more->first[i];
    problems->count += more->count;
}
