// Reads how many instructions have run, under qemu-user with tests/cross/count_plugin.c, and prints
// the lines of bench-arm.csv.
#pragma once

#include "tests/bench/measure.h"
#include "tests/cross/instruction_counts.h"

struct count_source {
    const struct instruction_counts *counts;
    const char *arch;
};

// Exits if the plugin is not counting into that file.
struct count_source count_open(const char *path, const char *arch);

void count_report(const struct count_source *source, const struct measurement *measurement,
                  const char *renderer, int64_t instructions);
