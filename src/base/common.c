#include "base/common.h"

#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>

#include "base/log.h"

static void *or_abort(void *memory)
{
    if (!memory) {
        log_message("out of memory");
        abort();
    }
    return memory;
}

void *allocate(size_t count, size_t size)
{
    return or_abort(calloc(MAX(count, 1), size));
}

void *reallocate(void *items, size_t count, size_t size)
{
    return or_abort(reallocarray(items, MAX(count, 1), size));
}

void *allocate_one_more(void *items, size_t count, size_t size)
{
    return count & (count - 1) ? items : reallocate(items, 2 * count, size);
}

char *allocate_text(const char *format, ...)
{
    char *text = NULL;
    va_list arguments;
    va_start(arguments, format);
    const int length = vasprintf(&text, format, arguments);
    va_end(arguments);
    return or_abort(length < 0 ? NULL : text);
}
