#include "tests/bench/capture.h"

#include <stdlib.h>
#include <string.h>

#include "gfx/raster/bitmap.h"

void capture_init(struct capture *capture, bool turned)
{
    *capture = (struct capture){.images = raster_lru_create(), .turned = turned};
}

void capture_finish(struct capture *capture)
{
    for (int i = 0; i < capture->count; i++) {
        free(capture->frames[i].layers);
        free(capture->frames[i].ramps);
    }
    raster_lru_destroy(capture->images);
}

static const struct tiled_image *keep_image(struct capture *capture, const struct layer *layer)
{
    const struct raster *kept = raster_lru_find(capture->images, layer->content);
    if (!kept) {
        struct raster raster = {.key = layer->content};
        struct surface bitmap = tiled_image_unpack(layer->image);
        tiled_image_init(&raster.image, &bitmap);
        bitmap_destroy(&bitmap);
        kept = raster_lru_add(capture->images, raster);
    }
    return &kept->image;
}

void capture_add(struct capture *capture, const struct frame *frame)
{
    struct frame *copy = &capture->frames[capture->count++];
    *copy = *frame;
    copy->ramps = allocate(frame->ramps_length + CELL_WIDTH, sizeof(pixel));
    if (frame->ramps)
        memcpy(copy->ramps, frame->ramps, frame->ramps_length * sizeof(pixel));
    copy->layers = allocate(frame->count, sizeof *copy->layers);
    for (int i = 0; i < frame->count; i++) {
        copy->layers[i] = frame->layers[i];
        if (frame->layers[i].image)
            copy->layers[i].image = keep_image(capture, &frame->layers[i]);
    }
}
