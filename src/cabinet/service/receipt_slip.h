// A collection's receipt: its main counts on a slip of paper, and again in a QR code for a phone.
#pragma once

#include "cabinet/scene.h"

struct receipt_slip;

// Takes the answer to HISTORY_COLLECTION.
struct receipt_slip *receipt_slip_create(const struct history_page *page);

// Takes NULL.
void receipt_slip_destroy(struct receipt_slip *slip);

void receipt_slip_draw(const struct receipt_slip *slip, const struct cabinet *cabinet,
                       const struct stage *stage, struct rect area);
