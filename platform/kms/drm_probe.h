// Every display card and connector, as they are now. Cards are known by what they can do, never by
// their numbers. Probing can take tens of milliseconds, so it is for start-up and hot-plug only.
#pragma once

#include <xf86drmMode.h>

#include "base/pixel.h"
#include "base/text.h"

#define CARD_FOLDER "/dev/dri"

enum { CARDS_MAX = 16, CONNECTORS_MAX = 64 };

enum card_state {
    CARD_OURS,
    CARD_BUSY, // another program is its master
    CARD_UNOPENED,
    CARD_NO_DISPLAY,
};

struct drm_card {
    struct text path;
    char driver[32];
    char bus_path[80]; // where it is attached, as udev says: "pci-0000:00:02.0"
    enum card_state state;
    int descriptor; // -1 if it is unopened
    int open_errno; // the errno of that
    bool atomic;
    bool was_open; // before the survey
};

struct connector {
    const struct drm_card *card;
    char name[24]; // "HDMI-A-2"; the kernel numbers across all cards, in the order of loading
    char id[96];   // "HDMI-A-1@pci-0000:00:02.0", numbered within its card: the same at every boot
    drmModeConnector *drm;
    enum rotation orientation;      // how the picture must be turned to be upright on the panel
    enum rotation console_rotation; // on top of that, by video=
    bool link_failed;               // it shows nothing until its mode is set again
};

struct drm_probe {
    struct drm_card cards[CARDS_MAX];
    struct connector connectors[CONNECTORS_MAX]; // the likeliest first
    int card_count, connector_count;
};

// `wanted` is the name or id to put first, if it has a screen. `open_card` may be NULL; a card
// that is already open must be given, because a second descriptor would not be its master.
void drm_probe_init(struct drm_probe *probe, const char *folder, const char *wanted,
                    const struct drm_card *open_card);

// Closes every card, which gives up being its master unless a descriptor has been duplicated.
void drm_probe_finish(struct drm_probe *probe);

// Says whether a screen is, or may be, plugged in.
bool connector_is_present(const struct connector *connector);

// Says whether that is its name or its id, in any case.
bool connector_has_name(const struct connector *connector, const char *name);

// Says why no screen can be used.
struct text drm_probe_fault(const struct drm_probe *probe);
