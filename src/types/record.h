// Something that a game wants remembered between plays, such as a lap record with its ghost or a
// level's stars. Only the game knows what it means. Records never change the rules.
#pragma once

#include "base/common.h"

enum { RECORD_DATA_MAX = 4096, RECORDS_PER_PLAY = 16 };

struct record {
    char name[96]; // begins with the game's name: "race/crater/normal"
    int32_t value;
    uint32_t size;
    uint8_t data[RECORD_DATA_MAX]; // in an order of bytes that does not depend on the machine
};

struct records {
    const struct record *items;
    int count;
};

// Returns the record of that name, or NULL.
const struct record *records_find(struct records records, const char *name);
