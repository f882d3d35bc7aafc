// For functions that take a `printf` format and its arguments.
#pragma once

#include <stdarg.h>
#include <stdio.h>

// Prints the calling function's arguments after `format` into `size` bytes, cutting the rest.
#define FORMAT_ARGUMENTS(chars, size, format) \
    do { \
        va_list arguments; \
        va_start(arguments, format); \
        vsnprintf(chars, size, format, arguments); \
        va_end(arguments); \
    } while (0)
