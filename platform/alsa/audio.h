// Plays a mix through ALSA, on threads of its own. It finds the best output, moves to a better one
// when that appears, and waits quietly while there is none, so creating it never fails or blocks.
#pragma once

#include <stdio.h>

#include "types/machine.h"

// Fills `frames` of 48 kHz stereo, on the audio thread. It is not called while there is no output.
typedef void audio_mix(void *context, int16_t *samples, int frames);

struct audio_options {
    audio_mix *mix;
    void *context;
    bool desktop; // share the desktop's sound server rather than take a card
};

struct audio_status {
    struct text fault; // why there is no sound, for the operator; empty when all is well
    struct sound_outputs outputs;
};

struct audio;

// It is silent until the first `audio_configure`.
struct audio *audio_create(struct audio_options options);

// Once it returns, `mix` is never called again. It takes NULL.
void audio_destroy(struct audio *audio);

// Takes the setting audio.device ("auto", "off" or an ALSA name) and the connector that has the
// picture (such as "HDMI-A-1", or "" for none). Unless that is `lit`, no screen is given sound. It
// never waits, so call it at every tick.
void audio_configure(struct audio *audio, const char *device, const char *connector, bool lit);

// Closes sound that goes to a screen, until the next `audio_configure`. Call it before a mode set
// or standby: a Pi sets its audio clock from the mode, and only when a stream starts. It waits for
// the close, but for no more than a tenth of a second.
void audio_release_hdmi(struct audio *audio);

// It never waits. The status lasts until the next call.
const struct audio_status *audio_status(struct audio *audio);

// Prints each output, whether it opens, and what to fix. Returns false if `device` would be silent
// against the owner's wish.
bool audio_diagnose(FILE *out, const char *device);

// Prints each card with its devices, controls and ELDs, and no serial number. It opens no stream.
void audio_report(FILE *out);
