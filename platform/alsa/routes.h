// Turns the setting audio.device into routes: the ALSA device names to try, in order. One output
// has several, such as "hdmi:", "plughw:" and "sysdefault:", since any of them may fail to open.
#pragma once

#include "platform/alsa/outputs.h"

struct route {
    char name[sizeof(struct text)];
    int output;          // its index in `outputs`, or NO_OUTPUT if that is not known
    bool to_screen;      // it leads to a video socket, or may do
    const char *warning; // why it may well go unheard, or NULL
};

struct routes {
    struct route items[OUTPUTS_MAX * OUTPUT_ROUTES_MAX + 1];
    int count;
    struct alsa_outputs outputs; // all of them, so that any change of cards causes a retry
    struct text why_none;        // the fault if `count` is zero; empty for "off" and for standby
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
