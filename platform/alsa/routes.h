// Turns the setting audio.device into the ALSA names to try, in order.
#pragma once

#include "platform/alsa/outputs.h"

struct route {
    char name[sizeof(struct text)];
    int output;          // its place in `outputs`, or NO_OUTPUT for a name that we cannot trace
    bool to_screen;      // it leads to a video socket, or may do
    const char *warning; // why it may well go unheard, or NULL
};

struct routes {
    struct route items[OUTPUTS_MAX * OUTPUT_ROUTES_MAX + 1];
    int count;
    struct alsa_outputs outputs; // listed whatever the setting, so that any change brings a new try
    struct text why_none; // empty when silence is asked for, or lasts only while the screen is dark
};

enum { NO_OUTPUT = -1 };

struct route_request {
    struct text device;    // the setting
    struct text connector; // the one that has the picture, or nothing
    bool lit;              // if not, no route leads to a screen
    bool desktop;
};

void routes_find(struct routes *routes, const struct route_request *request);

bool routes_equal(const struct routes *a, const struct routes *b);

// Returns where a route leads, or NULL if that is not known.
const struct alsa_output *routes_output(const struct routes *routes, const struct route *route);

bool routes_are_off(const struct route_request *request);
