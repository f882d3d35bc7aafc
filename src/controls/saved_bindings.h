// What the store keeps for the controls: the operator's bindings and calibrations, and which coin
// lines rest closed. As text, each is one line of fields with tabs between them.
#pragma once

#include "controls/action.h"

enum { CALIBRATIONS_MAX = 4 };

struct binding {
    struct text model; // empty where the action is not bound
    struct text port;
    bool had_twin; // a second board of its model was plugged in, so the port must match too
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
    // Of the last pulse left out of the books on purpose, which the next process must not book.
    int64_t dismissed_pulse_time;
    struct calibration calibrations[CALIBRATIONS_MAX]; // the newest first
    bool changed;                                      // since it was last written
};

// Skips any line that it does not understand.
void saved_bindings_read(struct saved_bindings *saved, const char *text);

// Returns text for the caller to free.
char *saved_bindings_write(const struct saved_bindings *saved);

// Says whether only the bound coin inputs give a credit.
bool saved_bindings_have_coins(const struct saved_bindings *saved);

// Returns NULL if it has none.
const struct calibration *saved_bindings_calibration(const struct saved_bindings *saved,
                                                     const char *product);
