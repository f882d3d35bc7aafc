// Keeps the best screen of the machine lit, whatever is plugged, unplugged or refused. It has a
// picture or it says why not, and goes on trying.
#pragma once

#include "platform/kms/aspect.h"
#include "platform/kms/output.h"
#include "platform/kms/software_scaler.h"
#include "types/machine.h"

struct display_config {
    struct text connector; // a screen's name or id, or "auto"
    struct mode_request mode;
    struct size canvas;   // the most to draw, either way up; zero for the mode's size
    bool canvas_is_set;   // by the owner, who should hear if it cannot be had
    int overscan;         // per cent to leave black at each edge
    float aspect;         // see aspect.h
    bool rotation_is_set; // by the owner, so that the console's is not followed
};

// Is called just before the signal to the screen stops or changes: a mode set, standby, waking, or
// letting go of the output. Sound that travels with the picture must have stopped when it returns.
struct signal_hook {
    void (*call)(void *context); // or NULL
    void *context;
};

struct display {
    const char *folder;
    struct display_config config;
    struct kms_output *output;      // NULL while there is no picture
    int outputs;                    // how many there have been
    int overscan;                   // of this output
    struct size canvas;             // what is drawn, with the overscan; its pixels are square
    struct software_scaler *scaler; // holds the canvas if the buffers cannot; else NULL
    nanos next_probe;
    nanos held_until; // a screen that has just been woken is not given up before then
    struct signal_hook before_change;

    char connector[24]; // the kernel's name
    char screen_id[96];
    enum rotation orientation;
    struct screen_list screens;
    struct screen_choices modes;
    struct text fault;
};

// `folder` holds the cards, and must outlive the display. Nothing is lit before the first update.
void display_init(struct display *display, const char *folder);

// Gives the screen back to the console.
void display_finish(struct display *display);

// They take effect at the next update. It is cheap enough for every frame.
void display_configure(struct display *display, const struct display_config *config);

// Has the next update look at the screens again. An output that is still the best is left alone.
void display_request_probe(struct display *display);

// Gives up an output that has stopped working, so that the next update starts afresh.
void display_drop_output(struct display *display);

// Puts the screen in standby, or wakes it. There must be an output, with no flip in flight.
void display_sleep(struct display *display, bool asleep, nanos now);

// Surveys and sets a mode if there is cause to, which takes a while. Otherwise it is cheap.
void display_update(struct display *display, nanos now);

// Returns the part of the canvas to draw in, inside the overscan.
struct box display_safe_area(const struct display *display);

// Returns that part of a buffer, or of the stretcher's canvas. There must be an output.
struct surface display_canvas(const struct display *display, int buffer);

// Says which wish a screen, with its modes ranked, cannot grant; or nothing.
struct text display_config_fault(const struct display_config *config,
                                 const struct connector *connector);

// Names a screen's modes, each name once.
void display_list_modes(const struct connector *connector, struct screen_choices *modes);
