// What nearly every file needs: the standard types, a few macros, and memory that never fails.
#pragma once

#include <assert.h>
#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#define COUNT_OF(array) ((int)(sizeof(array) / sizeof((array)[0])))

// These evaluate their arguments more than once.
#define MIN(a, b) ((a) < (b) ? (a) : (b))
#define MAX(a, b) ((a) > (b) ? (a) : (b))
#define CLAMP(value, low, high) MIN(MAX(value, low), high)

#define PRINTF_LIKE(pattern, first) __attribute__((format(printf, pattern, first)))

// Returns `count` zeroed items. Out of memory, it aborts and the unit starts a new process.
void *allocate(size_t count, size_t size) __attribute__((malloc, returns_nonnull));

// Resizes what `allocate` returned, or NULL. The added items are not zeroed.
void *reallocate(void *items, size_t count, size_t size) __attribute__((returns_nonnull));

// Makes room for one more at the end of an array that holds `count` items, or of NULL. The room
// doubles at each power of two, so the array needs no count of it.
void *allocate_one_more(void *items, size_t count, size_t size) __attribute__((returns_nonnull));

// Returns a newly allocated string.
char *allocate_text(const char *format, ...) PRINTF_LIKE(1, 2) __attribute__((returns_nonnull));

// Returns `value` modulo `count`, never negative.
static inline int wrap(int value, int count)
{
    return (value % count + count) % count;
}
