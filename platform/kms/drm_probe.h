// Lists the DRM cards and their connectors as they are now, with the best connector for the game
// first. That order depends on what is plugged in where, never on which driver loaded first. A
// probe can take tens of milliseconds, so it is for start-up and hot-plug only.
#pragma once

#include <xf86drmMode.h>

#include "base/pixel.h"
#include "base/text.h"

#define CARD_FOLDER "/dev/dri"

enum { CARDS_MAX = 16, CONNECTORS_MAX = 64 };

enum card_state {
    CARD_OURS,
    CARD_BUSY, // another program is its DRM master, and so owns the display
    CARD_UNOPENED,
    CARD_NO_DISPLAY,
};

struct drm_card {
    struct text path;
    char driver[32];
    char bus_path[80]; // where it is attached, as udev says: "pci-0000:00:02.0"
    enum card_state state;
    int descriptor; // -1 if it is unopened
    int open_errno; // why it is unopened
    bool atomic;
    bool was_open; // it is the `open_card` that was given to the probe
};

struct connector {
    const struct drm_card *card;
    char name[24]; // "HDMI-A-2"; the kernel numbers across all cards, in the order of loading
    char id[96];   // "HDMI-A-1@pci-0000:00:02.0", numbered within its card: the same at every boot
    drmModeConnector *drm;
    enum rotation orientation;      // how the picture must be turned to be upright on the panel
    enum rotation console_rotation; // a further turn, from the kernel's video= option
    bool link_failed;               // it shows nothing until its mode is set again
};

struct drm_property {
    uint32_t id; // zero if the object has none of that name
    uint64_t value;
};

struct drm_probe {
    struct drm_card cards[CARDS_MAX];
    struct connector connectors[CONNECTORS_MAX]; // the best first
    int card_count, connector_count;
};

// `wanted` is the name or id of a connector to put first, if a screen is on it. `open_card` is the
// card already in use, or NULL. It is reused, because a second descriptor would not be DRM master.
void drm_probe_init(struct drm_probe *probe, const char *folder, const char *wanted,
                    const struct drm_card *open_card);

// Closes every card. That gives up being DRM master, unless a descriptor has been duplicated.
void drm_probe_finish(struct drm_probe *probe);

// Says whether a screen is, or may be, plugged in.
bool connector_is_present(const struct connector *connector);

// Compares `name` with the connector's name and its id, ignoring case.
bool connector_has_name(const struct connector *connector, const char *name);

// Says, for the operator, why no connector can be used.
struct text drm_probe_fault(const struct drm_probe *probe);

// Looks up a property of a connector, CRTC or plane by its name.
struct drm_property property_find(int card, uint32_t object, const char *name);
