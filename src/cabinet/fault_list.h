// The faults that stand now: a disk in trouble, a restored backup, a device's fault, or a
// wrong file. The service menu lists them; attract mode shows only a mark.
#pragma once

#include "cabinet/scene.h"

enum { FAULT_LIST_MAX = PART_COUNT + PROBLEMS_KEPT + 6 };

struct fault_list {
    struct text lines[FAULT_LIST_MAX];
    int count;
};

// Books each device's fault when it first appears.
void fault_list_tick(struct cabinet *cabinet);

void fault_list_collect(const struct cabinet *cabinet, struct fault_list *fault_list);
