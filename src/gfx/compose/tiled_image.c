#include "gfx/compose/tiled_image.h"

#include <stdlib.h>

#include "gfx/raster/bitmap.h"

// Blocks of one colour share their pixels if it is among the latest few.
enum { SHARED_COLOURS = 16 };

typedef uint32_t four_pixels __attribute__((vector_size(16), aligned(4), may_alias));
typedef uint64_t halves __attribute__((vector_size(16)));

struct block_packer {
    struct tiled_image *image;
    uint32_t count, room; // of its blocks, of which the first is clear
    uint32_t shared[SHARED_COLOURS];
    pixel *solid; // for each column, the colour of its latest block if that is solid, or else 0
};

static inline bool any(four_pixels bits)
{
    return ((halves)bits)[0] | ((halves)bits)[1];
}

static inline void read_block(struct pixel_block *block, const pixel *const rows[], int x,
                              int width, int height)
{
    if (x + BLOCK_WIDTH <= width && height == BLOCK_HEIGHT) {
#pragma GCC unroll 4
        for (int y = 0; y < BLOCK_HEIGHT; y++)
            memcpy(block->rows[y], rows[y] + x, sizeof block->rows[y]);
        return;
    }
    *block = (struct pixel_block){0};
    for (int y = 0; y < height; y++)
        memcpy(block->rows[y], rows[y] + x, MIN(width - x, BLOCK_WIDTH) * sizeof(pixel));
}

static uint32_t share_block(struct block_packer *packer, pixel value)
{
    uint32_t *shared = &packer->shared[value * 0x9e3779b1 / (UINT32_MAX / SHARED_COLOURS + 1)];
    if (packer->image->blocks[*shared].rows[0][0] != value)
        *shared = packer->count++;
    return *shared;
}

static void pack_row(struct block_packer *packer, const pixel *const rows[], int row, int height)
{
    const struct tiled_image image = *packer->image;
    uint8_t *opaque_bits = image.bits + 2 * row * image.set_bytes;
    uint8_t *varied_bits = opaque_bits + image.set_bytes;
    uint32_t *index = image.index + row * image.columns;
    pixel left = 0;
    for (unsigned column = 0; column < (unsigned)image.columns; column++) {
        struct pixel_block *block = &image.blocks[packer->count];
        read_block(block, rows, column * BLOCK_WIDTH, image.width, height);
        const pixel first = block->rows[0][0], above = packer->solid[column];
        four_pixels changes = {0}, all = ~changes;
#pragma GCC unroll 8
        for (size_t i = 0; i < sizeof *block / sizeof all; i++) {
            changes |= ((const four_pixels *)block)[i] ^ first;
            all &= ((const four_pixels *)block)[i];
        }
        const bool flat = !any(changes);
        if (flat && !first) {
            packer->solid[column] = left = 0;
            continue;
        }
        const bool opaque = !any(~all >> 24);
        const bool solid = flat && opaque && (!left || left == first) && (!above || above == first);
        packer->solid[column] = left = solid ? first : 0;
        index[column] = flat ? share_block(packer, first) : packer->count++;
        opaque_bits[column / 8] |= opaque << column % 8;
        varied_bits[column / 8] |= !solid << column % 8;
    }
}

void tiled_image_init_rows(struct tiled_image *image, const struct tiled_image_source *source)
{
    const int columns = (source->width + BLOCK_WIDTH - 1) / BLOCK_WIDTH;
    const int rows = (source->height + BLOCK_HEIGHT - 1) / BLOCK_HEIGHT;
    const int set_bytes = (columns + 7) / 8;
    const size_t index_bytes = sizeof *image->index * columns * rows;
    const size_t table_bytes = index_bytes + 2 * (set_bytes * rows + sizeof(column_set));
    *image = (struct tiled_image){
        .width = source->width,
        .height = source->height,
        .columns = columns,
        .set_bytes = set_bytes,
        .index = allocate(table_bytes, 1),
        .blocks = allocate(1, sizeof *image->blocks),
    };
    image->bits = (uint8_t *)image->index + index_bytes + sizeof(column_set);

    struct block_packer packer = {image, 1, 1, .solid = allocate(columns, sizeof(pixel))};
    for (int row = 0; row < rows; row++) {
        if (packer.count + columns > packer.room) {
            packer.room = 2 * (packer.count + columns);
            image->blocks = reallocate(image->blocks, packer.room, sizeof *image->blocks);
        }
        const int top = row * BLOCK_HEIGHT, height = MIN(source->height - top, BLOCK_HEIGHT);
        const pixel *pixels[BLOCK_HEIGHT];
        for (int y = 0; y < height; y++)
            pixels[y] = source->row(source->context, top + y);
        pack_row(&packer, pixels, row, height);
    }
    free(packer.solid);
    image->blocks = reallocate(image->blocks, packer.count, sizeof *image->blocks);
    image->size = table_bytes + packer.count * sizeof *image->blocks;
}

static const pixel *bitmap_row(void *bitmap, int y)
{
    return surface_row(bitmap, y);
}

void tiled_image_init(struct tiled_image *image, const struct surface *bitmap)
{
    struct surface copy = *bitmap;
    tiled_image_init_rows(image,
                          &(struct tiled_image_source){copy.width, copy.height, bitmap_row, &copy});
}

void tiled_image_finish(struct tiled_image *image)
{
    free(image->index);
    free(image->blocks);
}

struct surface tiled_image_unpack(const struct tiled_image *image)
{
    const struct surface bitmap = bitmap_create(image->width, image->height);
    for (int y = 0; y < image->height; y++) {
        const uint32_t *index = &image->index[y / BLOCK_HEIGHT * image->columns];
        for (int x = 0; x < image->width; x += BLOCK_WIDTH, index++)
            if (*index)
                memcpy(surface_row(&bitmap, y) + x, image->blocks[*index].rows[y % BLOCK_HEIGHT],
                       MIN(image->width - x, BLOCK_WIDTH) * sizeof(pixel));
    }
    return bitmap;
}
