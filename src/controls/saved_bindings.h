// What is remembered of the controls: the operator's bindings and calibrations, and which coin
// lines rest closed. As text, each is one line of fields with tabs between them.
#pragma once

#include "controls/action.h"

enum { CALIBRATIONS_MAX = 4 };

struct binding {
    struct text model; // empty where the action is not bound
    struct text port;
    bool had_twin; // so only the port tells the device apart
    int code;
};

struct calibration {
    struct text product; // empty where free
    struct affine to_display;
};

struct saved_bindings {
    struct binding bindings[ACTION_COUNT];
    struct binding closed_lines[COIN_INPUTS];
    bool only_bound_coins; // the operator has shown where every chute is wired
    // The stamp of the latest pulse that was left out of the books on purpose. Without it the next
    // process would recall that pulse and take it for a lost coin.
    int64_t dismissed_pulse_time;
    struct calibration calibrations[CALIBRATIONS_MAX]; // the newest first
};

// Skips any line that it does not understand.
void saved_bindings_read(struct saved_bindings *saved, const char *text);

// Returns text for the caller to free.
char *saved_bindings_write(const struct saved_bindings *saved);

// Replaces the product's calibration, or else the oldest.
void saved_bindings_calibrate(struct saved_bindings *saved, const struct calibration *calibration);

// Returns NULL if it has none.
const struct calibration *saved_bindings_calibration(const struct saved_bindings *saved,
                                                     const char *product);
