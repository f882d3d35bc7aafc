// Memory that a card can scan out. It may be write-combined, so never read it.
#pragma once

#include "base/pixel.h"
#include "platform/kms/modes.h"

struct dumb_buffer {
    uint32_t handle, framebuffer;
    size_t bytes;
    struct surface surface;
};

// It starts black. On failure errno says why, and the buffer must still be finished.
bool dumb_buffer_init(struct dumb_buffer *buffer, int card, struct size size);

// It takes a zeroed buffer.
void dumb_buffer_finish(struct dumb_buffer *buffer, int card);
