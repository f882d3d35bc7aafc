// One open ALSA device, and the audio thread that feeds it. Its buffer starts as small as a card
// can be expected to take, doubles when underruns repeat, and shrinks after a long clean run. A
// size that then fails once more is not tried again.
#pragma once

#include "platform/alsa/audio.h"

enum { PLAYBACK_RATE = 48000, SMALLEST_BUFFER_FRAMES = 512, LARGEST_BUFFER_FRAMES = 8192 };

struct playback;

struct playback_status {
    int failure; // a negative errno once the device has gone, else zero
    int buffer_frames, underruns;
    int seconds_played;
};

// Opens a device without waiting for it. Returns zero or a negative errno.
int playback_open(struct playback **playback, const char *name);

void playback_start(struct playback *playback, audio_mix *mix, void *context);

// Fades out, stops the thread and closes the device. It takes NULL.
void playback_close(struct playback *playback);

struct playback_status playback_status(const struct playback *playback);

// Says what a negative errno means for sound, and what to do about it.
const char *playback_explain(int failure);
