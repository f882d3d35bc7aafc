// Fake display cards, in place of libdrm, udev and the clock. They refuse what the kernel would,
// and time passes only when the code under test sleeps or a test says so.
#pragma once

#include <xf86drmMode.h>

#include "base/geometry.h"
#include "base/pixel.h"
#include "base/time.h"

enum {
    FAKE_CARDS = 3,
    FAKE_CONNECTORS = 2,
    FAKE_MODES = 12,
    FAKE_BUFFERS = 8,
    FAKE_GAMMA_SIZE = 256
};

struct fake_connector {
    uint32_t type; // zero where there is none
    drmModeConnection connection;
    drmModeModeInfo modes[FAKE_MODES]; // the first is preferred
    int orientation;
    uint32_t width_mm, height_mm;
    bool link_bad;
    uint8_t edid[384];
    uint32_t edid_size;
};

struct fake_buffer {
    int width, height, pitch;
    bool has_framebuffer;
};

struct fake_drm_card {
    struct fake_connector connectors[FAKE_CONNECTORS];
    bool render_only, held, legacy, scales, unpaced;
    size_t memory;   // for buffers, or zero for plenty
    nanos latch;     // how long before a vblank a flip must come
    int refusals;    // of the next flips
    int lost_events; // likewise
    nanos event_delay;
    uint32_t most_kilohertz;         // of a mode's pixel clock, or zero for any
    bool wedged;                     // refuses flips until a mode is set
    bool cursor_on;                  // left by another program
    int colour_properties;           // likewise: a bit for each of five
    uint16_t gamma[FAKE_GAMMA_SIZE]; // likewise, by the older calls
    uint64_t plane_rotation;
    bool vblank_by_frame; // one for both fields of an interlaced mode
    nanos pixel_time;     // on a bus that is sent the damage clips, or else the whole plane

    // What it is doing.
    uint64_t inode;
    struct fake_buffer buffers[FAKE_BUFFERS];
    drmModeModeInfo blob, mode;
    int connector;
    bool asleep;
    uint32_t showing, pending; // framebuffers
    nanos first_vblank, pending_vblank, event_due, event_time;
    uint32_t sequence;
    struct box clip, sent; // in the blob, and by the last flip
    void *token;
    int modesets, flips, blobs;
};

struct fake_drm {
    struct fake_drm_card cards[FAKE_CARDS];
    nanos now, thread_time;
    bool hotplug, lid_shut;
    const char *boot_options;
    int probes, wakes;
};

extern struct fake_drm fake;

// Empties the machine, and returns the folder of its cards.
const char *fake_reset(void);

// Adds a card with a screen on HDMI that has these modes, such as "1920x1080@60 720x480i@60".
// "720x240@60/262" gives the lines in all, and "480x320@0" is the kernel's DRM_SIMPLE_MODE.
// Drivers are taken to have loaded in the order of `index`.
struct fake_drm_card *fake_add_card(int index, const char *modes);

// Says where a card is attached, as udev's link in by-path does.
void fake_place_card(int index, const char *place);

void fake_remove_card(int index);

// Plugs in a screen with these modes, or with NULL pulls it out.
void fake_plug(struct fake_connector *connector, uint32_t type, const char *modes);

// Lets time pass in work.
void fake_work(nanos cost);

// Returns the buffer on the screen, or NULL.
const struct fake_buffer *fake_shown(const struct fake_drm_card *card);
pixel fake_pixel(const struct fake_drm_card *card, int x, int y);

// For the fake's own files.
struct fake_drm_card *fake_card_of(int descriptor);
size_t fake_offset(uint32_t handle);
void fake_scan_out(struct fake_drm_card *card);
