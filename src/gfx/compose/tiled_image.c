#include "gfx/compose/tiled_image.h"

#include <stdlib.h>

#include "gfx/raster/bitmap.h"

// Blocks of one colour share their pixels if it is among the latest few.
enum { SHARED_COLOURS = 16 };

// The most pixels along either side of a small image.
enum { SMALL_SIDE = 32 };

// A row of cells that touches an image reaches at most this many rows of blocks beyond it.
enum { SPARE_ROWS = 2 };

typedef uint32_t four_pixels __attribute__((vector_size(16), may_alias, aligned(4)));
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

// Gets the rows of pixels for a row of blocks, and returns how many there are.
static int read_rows(const pixel *pixels[], const struct tiled_image_source *source, int row)
{
    const int top = row * BLOCK_HEIGHT, height = MIN(source->height - top, BLOCK_HEIGHT);
    for (int y = 0; y < height; y++)
        pixels[y] = source->row(source->context, top + y);
    return height;
}

// Leaves room for `count` blocks, starting on a cache line so that each lies in two and not three.
// It keeps the first `kept`.
static void resize_blocks(struct tiled_image *image, size_t count, size_t kept)
{
    const size_t offset = -(uintptr_t)image->memory % CACHE_LINE_BYTES;
    char *memory = reallocate(image->memory, count * sizeof *image->blocks + CACHE_LINE_BYTES, 1);
    image->memory = memory;
    image->blocks = (struct pixel_block *)(memory + -(uintptr_t)memory % CACHE_LINE_BYTES);
    if ((char *)image->blocks != memory + offset)
        memmove(image->blocks, memory + offset, kept * sizeof *image->blocks);
}

static void pack_small(struct tiled_image *image, const struct tiled_image_source *source)
{
    image->size = sizeof *image->blocks * image->columns * image->rows;
    resize_blocks(image, image->columns * image->rows, 0);
    for (int row = 0; row < image->rows; row++) {
        const pixel *pixels[BLOCK_HEIGHT];
        const int height = read_rows(pixels, source, row);
        for (int column = 0; column < image->columns; column++)
            read_block(&image->blocks[column * image->rows + row], pixels, column * BLOCK_WIDTH,
                       image->width, height);
    }
}

static void pack_large(struct tiled_image *image, const struct tiled_image_source *source)
{
    const int columns = image->columns;
    image->set_bytes = (columns + 7) / 8;
    const size_t index_bytes = sizeof *image->index * columns * image->rows;
    const size_t spare_bytes = sizeof(column_set) + 2 * SPARE_ROWS * image->set_bytes;
    const size_t table_bytes = index_bytes + 2 * (image->set_bytes * image->rows + spare_bytes);
    image->index = allocate(table_bytes, 1);
    image->bits = (uint8_t *)image->index + index_bytes + spare_bytes;
    resize_blocks(image, 1, 0);
    image->blocks[0] = (struct pixel_block){0};

    struct block_packer packer = {image, 1, 1, .solid = allocate(columns, sizeof(pixel))};
    for (int row = 0; row < image->rows; row++) {
        if (packer.count + columns > packer.room) {
            packer.room = 2 * (packer.count + columns);
            resize_blocks(image, packer.room, packer.count);
        }
        const pixel *pixels[BLOCK_HEIGHT];
        const int height = read_rows(pixels, source, row);
        pack_row(&packer, pixels, row, height);
    }
    free(packer.solid);
    resize_blocks(image, packer.count, packer.count);
    image->size = table_bytes + packer.count * sizeof *image->blocks;
}

void tiled_image_init_rows(struct tiled_image *image, const struct tiled_image_source *source)
{
    *image = (struct tiled_image){
        .width = source->width,
        .height = source->height,
        .columns = (source->width + BLOCK_WIDTH - 1) / BLOCK_WIDTH,
        .rows = (source->height + BLOCK_HEIGHT - 1) / BLOCK_HEIGHT,
        .is_small = MAX(source->width, source->height) <= SMALL_SIDE,
    };
    if (image->is_small)
        pack_small(image, source);
    else
        pack_large(image, source);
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
    free(image->memory);
}

struct surface tiled_image_unpack(const struct tiled_image *image)
{
    const struct surface bitmap = bitmap_create(image->width, image->height);
    for (int y = 0; y < image->height; y++) {
        for (int column = 0, row = y / BLOCK_HEIGHT; column < image->columns; column++) {
            const uint32_t block = image->is_small ? (uint32_t)(column * image->rows + row)
                                                   : image->index[row * image->columns + column];
            const int x = column * BLOCK_WIDTH;
            memcpy(surface_row(&bitmap, y) + x, image->blocks[block].rows[y % BLOCK_HEIGHT],
                   MIN(image->width - x, BLOCK_WIDTH) * sizeof(pixel));
        }
    }
    return bitmap;
}
