#include "base/log.h"

#include <stdio.h>

#include "base/format.h"

void log_message(const char *format, ...)
{
    char line[1024];
    FORMAT_ARGUMENTS(line, sizeof line, format);
    fprintf(stderr, "flapcade: %s\n", line);
}
