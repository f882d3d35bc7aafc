// Lists the sound cards' outputs, best first: one for each HDMI or DisplayPort socket (a "video
// socket"), and one for the rest of each card. Cards are known by their ids, never by their
// numbers, which change from one boot to the next.
#pragma once

#include "types/machine.h"

enum { OUTPUTS_MAX = SOUND_OUTPUTS_MAX, OUTPUT_ROUTES_MAX = 3, NOT_VIDEO = -1 };

// In order of preference.
enum output_kind {
    OUTPUT_THIS_SCREEN,
    OUTPUT_USB,
    OUTPUT_BUILT_IN,
    OUTPUT_PI_JACK, // always there, so any card that was added is the one meant
    OUTPUT_OTHER_SCREEN,
    OUTPUT_SPEAKERLESS_SCREEN, // its EDID declares no audio, yet the socket opens
    OUTPUT_GAMEPAD,
    OUTPUT_NO_SCREEN,    // a video socket with nothing on it that takes sound
    OUTPUT_UNLIT_SOCKET, // a Pi's, whose hardware is suspended and must not be opened
};

struct alsa_output {
    enum output_kind kind;
    char card[32];
    int card_number, device;
    int video_socket;                   // its index among the card's, or NOT_VIDEO
    char title[96];                     // ALSA's names for the card and the device
    char name[48];                      // what an owner knows it by: the screen's or the card's
    char routes[OUTPUT_ROUTES_MAX][64]; // ALSA names that lead to it, the most direct first
    int route_count;
};

struct alsa_outputs {
    struct alsa_output items[OUTPUTS_MAX];
    int count;
    int refused; // cards that this user may not open
};

static inline bool output_is_video(const struct alsa_output *output)
{
    return output->video_socket != NOT_VIDEO;
}

// `connector` is the one showing the picture, or "". Two lists can be compared with memcmp.
void outputs_find(struct alsa_outputs *outputs, const char *connector);

// Fills a zeroed list for the menu, leaving out the video sockets that have no usable screen.
void outputs_for_menu(const struct alsa_outputs *outputs, struct sound_outputs *menu);
