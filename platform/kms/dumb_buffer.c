#include "platform/kms/dumb_buffer.h"

#include <drm_fourcc.h>
#include <string.h>
#include <sys/mman.h>

enum { BITS_PER_PIXEL = 32 };

bool dumb_buffer_init(struct dumb_buffer *buffer, int card, struct size size)
{
    *buffer = (struct dumb_buffer){0};
    uint32_t pitch;
    uint64_t bytes, offset;
    if (drmModeCreateDumbBuffer(card, size.width, size.height, BITS_PER_PIXEL, 0, &buffer->handle,
                                &pitch, &bytes) != 0 ||
        drmModeAddFB2(card, size.width, size.height, DRM_FORMAT_XRGB8888,
                      (uint32_t[4]){buffer->handle}, (uint32_t[4]){pitch}, (uint32_t[4]){0},
                      &buffer->framebuffer, 0) != 0 ||
        drmModeMapDumbBuffer(card, buffer->handle, &offset) != 0)
        return false;

    pixel *pixels = mmap(NULL, bytes, PROT_READ | PROT_WRITE, MAP_SHARED, card, (off_t)offset);
    if (pixels == MAP_FAILED)
        return false;
    // Video memory is not always cleared, and this takes the page faults out of the first frames.
    memset(pixels, 0, bytes);
    buffer->bytes = bytes;
    buffer->surface = (struct surface){pixels, size.width, size.height, (int)pitch};
    return true;
}

void dumb_buffer_finish(struct dumb_buffer *buffer, int card)
{
    if (buffer->surface.pixels)
        munmap(buffer->surface.pixels, buffer->bytes);
    if (buffer->framebuffer)
        drmModeRmFB(card, buffer->framebuffer);
    if (buffer->handle)
        drmModeDestroyDumbBuffer(card, buffer->handle);
    *buffer = (struct dumb_buffer){0};
}
