#include <pixman.h>

#include "tests/bench/peer.h"

static pixman_image_t *wrap_pixels(pixman_format_code_t format, const struct surface *surface)
{
    return pixman_image_create_bits(format, surface->width, surface->height, surface->pixels,
                                    surface->pitch);
}

// With an alpha channel, since only then does pixman add on vectors.
static void *create(const struct surface *canvas)
{
    return wrap_pixels(PIXMAN_a8r8g8b8, canvas);
}

static void *prepare(void *self, const struct sprite_part *part)
{
    (void)self;
    return wrap_pixels(PIXMAN_a8r8g8b8, &part->pixels);
}

static void release(void *image)
{
    pixman_image_unref(image);
}

static void blend_fill(pixman_image_t *canvas, struct box box, pixel value)
{
    const pixman_color_t wide = {(value >> 16 & 0xff) * 257, (value >> 8 & 0xff) * 257,
                                 (value & 0xff) * 257, (value >> 24) * 257};
    pixman_image_fill_boxes(PIXMAN_OP_OVER, canvas, &wide, 1,
                            &(pixman_box32_t){box.left, box.top, box.right, box.bottom});
}

static void paint(void *canvas, const struct peer_calls *list)
{
    pixel *pixels = pixman_image_get_data(canvas);
    const int stride = pixman_image_get_stride(canvas) / (int)sizeof(pixel);
    for (const struct peer_call *call = list->calls; call < list->calls + list->count; call++) {
        const struct box box = call->box;
        const int width = box.right - box.left, height = box.bottom - box.top;
        if (call->action == ACTION_FILL)
            pixman_fill(pixels, stride, 32, box.left, box.top, width, height, call->colour);
        else if (call->action == ACTION_BLEND_FILL)
            blend_fill(canvas, box, call->colour);
        else if (call->action == ACTION_COPY)
            pixman_blt(call->part->pixels.pixels, pixels,
                       call->part->pixels.pitch / (int)sizeof(pixel), stride, 32, 32, call->x,
                       call->y, box.left, box.top, width, height);
        else
            pixman_image_composite32(call->action == ACTION_ADD ? PIXMAN_OP_ADD : PIXMAN_OP_OVER,
                                     call->part->prepared, NULL, canvas, call->x, call->y, 0, 0,
                                     box.left, box.top, width, height);
    }
}

const struct peer peer_pixman = {"pixman", 0, create, release, prepare, release, paint};
