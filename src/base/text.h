// Short UTF-8 strings as values, so that a label needs no buffer:
// `draw_text(view, text_format("%d", score).chars, ...)`. What does not fit is cut, between
// two characters.
#pragma once

#include "base/common.h"

struct text {
    char chars[256];
};

struct text text_format(const char *format, ...) PRINTF_LIKE(1, 2);

// Replaces "{1}" and "{2}" in a pattern that a translator wrote. A NULL value becomes nothing.
struct text text_fill(const char *pattern, const char *first, const char *second);

// Replaces "{1}" with a number.
struct text text_fill_number(const char *pattern, int64_t number);

// Copies into an array, cutting what does not fit.
#define TEXT_COPY(array, source) text_copy(array, sizeof(array), source)
void text_copy(char *destination, size_t size, const char *source);

// Returns the text with A to Z in lower case.
struct text text_lower(const char *text);

// Takes one character off the front of a text. A tab or other control gives a space, and bytes that
// are not UTF-8 give U+FFFD.
uint32_t text_next_character(const char **text);

bool text_is_utf8(const char *text);

bool text_equal(const char *a, const char *b);
