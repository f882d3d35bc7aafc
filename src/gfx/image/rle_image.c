#include "gfx/image/rle_image.h"

#include <limits.h>
#include <stdlib.h>
#include <string.h>

#include "gfx/raster/bitmap.h"

// Fewer repeats than this cost no more as new pixels.
enum { LEAST_REPEATS = 2 };

// A block ends with the row that takes it to BLOCK_WORDS.
enum { BLOCK_WORDS = 16 << 10, LEAST_COMPRESSED_WORDS = 2 << 10 };

// In bytes. A match of a single pixel saves little, and takes as long to expand as a long one.
enum { SHORTEST_MATCH = 6 };

// A run is a word of two counts, of new pixels and of repeats of the last, and then those pixels.
// Returns the words written, at most one more than the pixels.
static int pack_row(uint32_t *words, const uint32_t *row, int width, pixel (*convert)(uint32_t))
{
    int count = 0;
    for (int start = 0, x = 1; start < width; start = x++) {
        while (x < width &&
               !(x + LEAST_REPEATS <= width && row[x] == row[x - 1] && row[x] == row[x + 1]))
            x++;
        const int fresh = x - start;
        while (x + RLE_GROUP <= width && memcmp(row + x - 1, row + x, RLE_GROUP * sizeof *row) == 0)
            x += RLE_GROUP;
        while (x < width && row[x] == row[x - 1])
            x++;
        words[count++] = fresh << 16 | (x - start - fresh);
        for (int i = start; i < start + fresh; i++)
            words[count++] = convert ? convert(row[i]) : row[i];
    }
    return count;
}

static uint32_t *allocate_block(int width)
{
    return reallocate(NULL, BLOCK_WORDS + width + 1 + RLE_SLACK, sizeof(uint32_t));
}

// zstd fails only for want of memory.
static size_t or_abort(size_t size)
{
    if (ZSTD_isError(size))
        abort();
    return size;
}

void rle_writer_init(struct rle_writer *writer, int width)
{
    *writer = (struct rle_writer){{.width = width}, .block = allocate_block(width)};
}

static void compress_block(struct rle_writer *writer)
{
    struct rle_image *image = &writer->image;
    const size_t size = writer->count * sizeof *writer->block, room = ZSTD_compressBound(size);
    if (!writer->zstd && !(writer->zstd = ZSTD_createCCtx()))
        abort();
    or_abort(ZSTD_CCtx_setParameter(writer->zstd, ZSTD_c_minMatch, SHORTEST_MATCH));
    image->data = reallocate(image->data, image->size + room, 1);
    image->size += or_abort(
        ZSTD_compress2(writer->zstd, (char *)image->data + image->size, room, writer->block, size));
    image->compressed = true;
    writer->count = 0;
}

void rle_write_row(struct rle_writer *writer, const uint32_t *row, pixel (*convert)(uint32_t))
{
    if (writer->count >= BLOCK_WORDS)
        compress_block(writer);
    writer->count += pack_row(writer->block + writer->count, row, writer->image.width, convert);
    writer->image.height++;
}

void rle_writer_finish(struct rle_writer *writer, struct rle_image *image)
{
    if (writer->image.compressed || writer->count >= LEAST_COMPRESSED_WORDS)
        compress_block(writer);
    *image = writer->image;
    const void *kept = image->compressed ? image->data : writer->block;
    if (!image->compressed)
        image->size = writer->count * sizeof *writer->block;
    // A copy of the right size, since shrinking the writer's would leave a hole behind each image.
    image->data = memcpy(allocate(image->size + RLE_GROUP * sizeof(pixel), 1), kept, image->size);
    free(writer->image.data);
    ZSTD_freeCCtx(writer->zstd);
    free(writer->block);
}

void rle_image_init(struct rle_image *image, const struct surface *bitmap)
{
    struct rle_writer writer;
    rle_writer_init(&writer, bitmap->width);
    for (int y = 0; y < bitmap->height; y++)
        rle_write_row(&writer, surface_row(bitmap, y), NULL);
    rle_writer_finish(&writer, image);
}

void rle_image_finish(struct rle_image *image)
{
    free(image->data);
    *image = (struct rle_image){0};
}

void rle_reader_init(struct rle_reader *reader, const struct rle_image *image)
{
    *reader = (struct rle_reader){.width = image->width};
    const int groups = (image->width + RLE_GROUP - 1) / RLE_GROUP;
    reader->varied_row = allocate(groups + 1, sizeof *reader->varied_row);
    reader->varied_row[groups] = INT_MAX;
    if (!image->compressed) {
        reader->next = image->data;
        return;
    }
    reader->frames = image->data;
    reader->frames_end = reader->frames + image->size;
    reader->block = allocate_block(image->width);
    reader->zstd = ZSTD_createDCtx();
    if (!reader->zstd)
        abort();
}

void rle_reader_finish(struct rle_reader *reader)
{
    ZSTD_freeDCtx(reader->zstd);
    free(reader->block);
    free(reader->varied_row);
}

static void expand_block(struct rle_reader *reader)
{
    const size_t size =
        or_abort(ZSTD_findFrameCompressedSize(reader->frames, reader->frames_end - reader->frames));
    const size_t expanded = ZSTD_getFrameContentSize(reader->frames, size);
    or_abort(ZSTD_decompressDCtx(reader->zstd, reader->block, expanded, reader->frames, size));
    reader->frames += size;
    reader->next = reader->block;
    reader->end = reader->block + expanded / sizeof *reader->block;
}

void rle_read_row(struct rle_reader *reader, pixel *row)
{
    if (reader->next == reader->end)
        expand_block(reader);
    const uint32_t *next = reader->next;
    int *varied_row = reader->varied_row;
    const int y = reader->rows++;
    for (size_t x = 0, width = reader->width; x < width;) {
        const size_t fresh = *next >> 16, repeats = *next & 0xffff;
        size_t i = 0;
        do {
            memcpy(row + x + i, next + 1 + i, RLE_GROUP * sizeof *row);
            varied_row[(x + i) / RLE_GROUP] = y;
        } while ((i += RLE_GROUP) < fresh);
        x += fresh;
        varied_row[(x - 1) / RLE_GROUP] = y;
        next += fresh;
        const pixel last = *next++;
        pixel *to = row + x;
        x += repeats;
        do {
#pragma GCC unroll 32
            for (int j = 0; j < RLE_SLACK; j++)
                to[j] = last;
        } while ((to += RLE_SLACK) < row + x);
    }
    reader->next = next;
}

struct surface rle_image_unpack(const struct rle_image *image)
{
    const struct surface bitmap = bitmap_create(image->width, image->height);
    pixel *row = allocate(image->width + RLE_SLACK, sizeof *row);
    struct rle_reader reader;
    rle_reader_init(&reader, image);
    for (int y = 0; y < image->height; y++) {
        rle_read_row(&reader, row);
        memcpy(surface_row(&bitmap, y), row, bitmap.pitch);
    }
    rle_reader_finish(&reader);
    free(row);
    return bitmap;
}
