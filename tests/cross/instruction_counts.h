// How many instructions a program under qemu-user has run so far. The plugin keeps these in a file
// that the program maps too, and reads as it would a clock.
#pragma once

#include <stdatomic.h>
#include <stdint.h>

struct instruction_counts {
    volatile int64_t first_thread;
    _Atomic int64_t other_threads;
};
