// One screen lit in one mode, with two buffers to flip between. It speaks atomic KMS, or the older
// calls to a driver that lacks it.
#pragma once

#include "base/geometry.h"
#include "platform/kms/drm_probe.h"
#include "platform/kms/dumb_buffer.h"

enum { OUTPUT_BUFFERS = 2 };

struct kms_output {
    struct drm_card card; // with a descriptor of its own
    uint32_t connector, crtc, plane, framebuffer_property;
    uint32_t damage_property; // zero unless the driver has a use for what changed
    drmModeModeInfo mode;
    struct size size; // of the buffers
    struct dumb_buffer buffers[OUTPUT_BUFFERS];
    bool asleep;
};

// Shows the first buffer, black, and switches off the card's other screens. If `size` is not the
// mode's, a plane scales it. Returns NULL with errno set, and then what was showing still is.
struct kms_output *output_create(const struct connector *connector, const drmModeModeInfo *mode,
                                 struct size size);

// It takes NULL.
void output_destroy(struct kms_output *output);

// Puts the screen in standby, where it takes no flips, or wakes it.
void output_sleep(struct kms_output *output, bool asleep);

// Asks for a buffer to be shown from the next vblank, and then for an event that carries `token`.
// Outside `damage` it is as it was when last shown, and as the buffer now showing. Returns false
// with errno set.
bool output_flip(const struct kms_output *output, int buffer, struct box damage, void *token);
