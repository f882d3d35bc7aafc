// Sound output through ALSA. A monitor thread scans the cards, opens the best output and moves to a
// better one when it appears; an audio thread feeds that output from the `mix` callback. The frame
// thread only exchanges messages with them, so a missing or stuck card never holds it up.
#pragma once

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
