// The faults that stand now: a disk in trouble, a restored backup, a device's fault, or a
// wrong file. The service menu lists them; attract mode shows only a mark.
#pragma once

#include "cabinet/scene.h"

enum { NOTICES_MAX = PART_COUNT + PROBLEMS_KEPT + 4 };

struct notices {
    struct text lines[NOTICES_MAX];
    int count;
};

// Books each device's fault when it first appears.
void notices_tick(struct cabinet *cabinet);

void notices_list(const struct cabinet *cabinet, struct notices *notices);
