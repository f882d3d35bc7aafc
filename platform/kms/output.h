// One connector driven in one mode: its CRTC, its primary plane, and two buffers to flip between.
// It uses atomic KMS, or the legacy calls with a driver that lacks that.
#pragma once

#include "base/geometry.h"
#include "platform/kms/drm_probe.h"
#include "platform/kms/modes.h"

enum { OUTPUT_BUFFERS = 2 };

// Memory that a card can scan out. It may be write-combined, which makes reading it very slow.
struct dumb_buffer {
    uint32_t handle, framebuffer;
    size_t bytes;
    struct surface surface;
};

struct kms_output {
    struct drm_card card; // with a descriptor of its own
    uint32_t connector, crtc, plane, framebuffer_property;
    uint32_t damage_property; // FB_DAMAGE_CLIPS, or zero if the driver lacks it
    drmModeModeInfo mode;
    struct size size; // of the buffers
    struct dumb_buffer buffers[OUTPUT_BUFFERS];
    bool asleep;
};

// Sets the mode with the first buffer, black, and switches off the card's other connectors. A plane
// scales `size` to the mode's. On failure it returns NULL with errno set, and changes nothing.
struct kms_output *output_create(const struct connector *connector, const drmModeModeInfo *mode,
                                 struct size size);

// It takes NULL.
void output_destroy(struct kms_output *output);

// Puts the screen in standby, where it takes no flips, or wakes it.
void output_sleep(struct kms_output *output, bool asleep);

// Asks for a buffer to be shown from the next vblank, and then for an event that carries `token`.
// `damage` must cover all that differs from either buffer as it was last shown. Returns false with
// errno set.
bool output_flip(const struct kms_output *output, int buffer, struct box damage, void *token);
