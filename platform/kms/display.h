// Chooses a connector and a mode, and keeps an output on them through hot-plugs and failures. Each
// `display_update` that has cause probes the cards and takes the best that works; if none does,
// `fault` says why and it tries again each second. Start with a zeroed struct and set `folder`.
#pragma once

#include "platform/kms/output.h"
#include "platform/kms/software_scaler.h"
#include "types/machine.h"

struct display_config {
    struct text connector; // a connector's name or id, or "auto"
    struct mode_request mode;
    struct size canvas;   // the largest to draw, either way up; zero for the mode's size
    bool canvas_is_set;   // by the owner, so it is a fault if the card cannot scale it
    bool high_refresh;    // 120 Hz or more may be used, unless the owner has asked for a mode
    int overscan;         // per cent to leave black at each edge
    float aspect;         // see ASPECT_AUTO
    bool rotation_is_set; // by the owner, so the console's rotation is ignored
};

// Is called just before the signal to the screen stops or changes: a mode set, standby, waking, or
// letting go of the output. Sound that travels with the picture must have stopped when it returns.
struct signal_hook {
    void (*call)(void *context); // or NULL
    void *context;
};

struct display {
    const char *folder; // of the cards' device nodes
    struct display_config config;
    struct kms_output *output;      // NULL while there is no picture
    int output_serial;              // goes up with each new output
    int overscan;                   // of this output
    struct size canvas;             // the size drawn, in square pixels, overscan included
    struct software_scaler *scaler; // NULL unless the processor must stretch the canvas
    bool high_refresh;              // the mode was taken for `config.high_refresh`
    nanos next_probe;
    nanos held_until; // after standby, the output is kept until then even if it seems unplugged
    struct signal_hook before_change;

    char connector[24]; // the kernel's name
    char screen_id[96];
    enum rotation orientation;
    struct screen_list screens;
    struct screen_choices modes;
    struct text fault;
};

// The configuration takes effect at the next update. It is cheap enough for every frame.
void display_configure(struct display *display, const struct display_config *config);

// Makes the next update probe the cards. An output that is still the best is left alone.
void display_request_probe(struct display *display);

// Destroys any output, which gives the screen back to the console until the next update.
void display_drop_output(struct display *display);

// Puts the screen in standby, or wakes it. There must be an output, with no flip in flight.
void display_sleep(struct display *display, bool asleep, nanos now);

// Probes and sets a mode if there is cause to, which takes a while. Otherwise it is cheap.
void display_update(struct display *display, nanos now);

// Returns the part of the canvas to draw in, inside the overscan.
struct box display_safe_area(const struct display *display);

// Returns the safe area of a buffer, or of the scaler's canvas. There must be an output.
struct surface display_canvas(const struct display *display, int buffer);

// Says which setting a connector, with its modes ranked, cannot meet; or nothing.
struct text display_config_fault(const struct display_config *config,
                                 const struct connector *connector);

// Lists the names of a connector's modes, each name once.
void display_list_modes(const struct connector *connector, struct screen_choices *modes);
