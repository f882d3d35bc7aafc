// EDID, a screen's description of itself: a base block, and extension blocks of the same size.
#pragma once

#include "base/common.h"

enum { EDID_BLOCK = 128, EDID_BLOCKS_MAX = 8 };

struct edid {
    uint8_t bytes[EDID_BLOCKS_MAX * EDID_BLOCK];
    int blocks; // zero if the screen gave none
};

struct edid edid_read(int card, uint32_t connector);

// Blanks the serial numbers, and corrects the checksums.
void edid_anonymise(struct edid *edid);
