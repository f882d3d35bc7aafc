// What the cabinet is told about the machine around it, and what it asks of its outputs.
#pragma once

#include "base/text.h"
#include "base/time.h"
#include "types/dispenser.h"
#include "types/input_frame.h"

// Each part of the machine has at most one fault at a time, in words for the operator.
enum machine_part {
    PART_DISPLAY,
    PART_INPUT,
    PART_COINS,
    PART_SOUND,
    PART_LAMPS,
    PART_TICKETS,
    PART_COUNT
};

enum { SCREEN_CHOICES_MAX = 32 };

struct screen_choices {
    char names[SCREEN_CHOICES_MAX][24];
    int count;
};

enum { SCREEN_LIST_MAX = 8 };

struct screen_list {
    struct listed_screen {
        char id[96];    // as display.connector takes it; the same at every boot
        char label[48]; // "HDMI-A-1, 1920x1080"
    } items[SCREEN_LIST_MAX];
    int count;
};

enum { SOUND_OUTPUTS_MAX = 16 };

enum sound_socket { SOCKET_SCREEN, SOCKET_USB, SOCKET_GAMEPAD, SOCKET_JACK, SOCKET_BUILT_IN };

struct sound_output {
    char device[64]; // as audio.device would name it
    char name[48];   // the screen's or the card's own
    enum sound_socket socket;
};

struct sound_outputs {
    struct sound_output items[SOUND_OUTPUTS_MAX];
    int count;
    char playing[64]; // the `device` of the one in use, or empty
};

struct machine_status {
    nanos now;
    nanos suspended;  // for how long the machine has slept, which `now` leaves out
    int64_t calendar; // seconds since 1970; only a label, and it may be unset or jump
    bool marked_paid; // it was paid when its settings could last be read; see app/paid_mark.h
    bool under_unit;  // run by systemd as flapcade.service
    bool on_image;    // ... on the appliance image, which has no login
    bool on_kms;      // it has the screen to itself, not a window or a file
    bool has_picture;
    int width, height;           // of the upright picture, in pixels
    int rotation;                // the value of display.rotation that it has been turned by
    struct screen_choices modes; // as the settings would name them
    struct screen_list screens;
    struct sound_outputs sound;
    struct dispenser_status dispenser;
    unsigned styles;                // bits numbered by enum control_style
    int pads;                       // how many players have buttons
    struct text faults[PART_COUNT]; // empty where all is well
};

struct lamps {
    bool start[MAX_PLAYERS];
    bool accept_coins;    // the lockout is open
    int64_t meter_pulses; // in all since the program started
};

enum exit_request { EXIT_NONE, EXIT_QUIT, EXIT_TO_LOGIN, EXIT_RESTART, EXIT_POWER_OFF };
