// Stands in for the cards beneath alsa-lib, the connectors in sysfs, and the clock. Time passes as
// fast as threads ask it to, so minutes of retries take milliseconds.
//
// A vc4-hdmi card follows Linux's vc4_hdmi.c and hdmi-codec.c: its ELD is a copy made at each open,
// and it opens for any HDMI screen, even one that is dark or declares no audio.
#pragma once

#include <stdatomic.h>

#include "base/text.h"
#include "base/time.h"

enum { FAKE_CARDS_MAX = 4, KERNEL_ENOTSUPP = 524 };

enum fake_flag { FAKE_ABSENT, FAKE_OFF, FAKE_ON };

struct fake_socket {
    const char *id; // NULL past the last
    int device;
    enum fake_flag jack, eld; // a vc4-hdmi card's ELD comes from its screen instead
    uint8_t model;
};

enum fake_audio { FAKE_BASIC_AUDIO, FAKE_AUDIO_BLOCK, FAKE_NO_AUDIO, FAKE_DVI };

struct fake_screen {
    const char *connector;
    uint8_t model; // zero when nothing is plugged in
    enum fake_audio audio;
    bool disabled, standby;
};

struct fake_sound_card {
    const char *id, *driver, *name; // with no id, the slot is empty
    struct fake_socket sockets[3];
    const char *components;
    bool refused, has_joystick;
    bool lacks_master;
    int open_error;   // for every route
    int direct_error; // for routes that do not share the card
    int write_error;
    int least_period;
    bool stalled, lacks_our_rate;
};

struct fake_alsa {
    atomic_int default_error, underruns_due;
    atomic_bool never_waits;
    atomic_bool close_hangs;
    atomic_int master_on, master_volume;
    atomic_int digital_on; // a bit for each IEC958 Playback Switch

    atomic_int scans, opens, open_now, buffer_frames, first_sample, last_sample;
    atomic_int dark_uses; // opens of, and writes to, a vc4-hdmi card whose connector is not lit
    _Atomic int64_t frames_written;
    _Atomic nanos audio_thread_slept;
};

extern struct fake_alsa fake;

// Empties every slot and zeroes `fake`.
void fake_reset(void);

// Puts a card in the slot that gives it its number. A zeroed card pulls it out.
void fake_plug(int number, struct fake_sound_card card);

// Sets what sysfs says of a connector.
void fake_connect(struct fake_screen screen);

// Returns the ALSA name last written to, while that is open.
struct text fake_playing(void);
