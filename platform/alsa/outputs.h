// Lists the sound cards' outputs, best first. Cards are known by their ids, never by their
// numbers, which change from one boot to the next.
#pragma once

#include "base/text.h"

enum { OUTPUTS_MAX = 16, OUTPUT_ROUTES_MAX = 3 };

// In order of preference.
enum output_kind {
    OUTPUT_THIS_SCREEN,
    OUTPUT_USB,
    OUTPUT_BUILT_IN,
    OUTPUT_OTHER_SCREEN,
    OUTPUT_NO_SCREEN, // a video socket with nothing on it that takes sound
};

struct output {
    enum output_kind kind;
    char card[32];
    int device;
    char title[96];
    char routes[OUTPUT_ROUTES_MAX][64]; // ALSA names that lead to it, the most direct first
    int route_count;
};

struct outputs {
    struct output items[OUTPUTS_MAX];
    int count;
    int refused; // cards that this user may not open
};

// `connector` is the one showing the picture, or "". Equal lists have equal bytes.
void outputs_find(struct outputs *outputs, const char *connector);
