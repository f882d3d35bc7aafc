// What is remembered of the controls: the operator's bindings and calibrations, and which coin
// lines rest closed. As text, each is one line of fields with tabs between them.
#pragma once

#include "controls/action.h"

enum { CALIBRATIONS_MAX = 4 };

struct binding {
    struct text model; // empty where the action is not bound
    struct text port;
    bool had_twin; // so only the port tells the device apart
    int contact;
};

struct calibration {
    struct text product; // empty where free
    struct affine to_panel;
};

struct choices {
    struct binding bindings[ACTION_COUNT];
    struct binding closed_lines[COIN_INPUTS];
    bool only_bound_coins; // the operator has shown where every chute is wired
    // The stamp of the latest pulse that was left out of the books on purpose. Without it the next
    // process would recall that pulse and take it for a lost coin.
    int64_t dismissed_stamp;
    struct calibration calibrations[CALIBRATIONS_MAX]; // the newest first
};

// Skips any line that it does not understand.
void choices_read(struct choices *choices, const char *text);

// Returns text for the caller to free.
char *choices_write(const struct choices *choices);

// Replaces the product's calibration, or else the oldest.
void choices_calibrate(struct choices *choices, const struct calibration *calibration);

// Returns NULL if it has none.
const struct calibration *choices_calibration(const struct choices *choices, const char *product);
