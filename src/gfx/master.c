#include "gfx/master.h"

#include <stdlib.h>
#include <string.h>

#include "gfx/bitmap.h"

// Fewer repeats than this cost no more as new pixels.
enum { LEAST_REPEATS = 2 };

// A block ends with the row that takes it to BLOCK_WORDS.
enum { BLOCK_WORDS = 16 << 10, LEAST_COMPRESSED_WORDS = 2 << 10, ZSTD_LEVEL = 3 };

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
        while (x + MASTER_SLACK <= width &&
               memcmp(row + x - 1, row + x, MASTER_SLACK * sizeof *row) == 0)
            x += MASTER_SLACK;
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
    return reallocate(NULL, BLOCK_WORDS + width + 1 + MASTER_SLACK, sizeof(uint32_t));
}

// zstd fails only for want of memory.
static size_t or_abort(size_t size)
{
    if (ZSTD_isError(size))
        abort();
    return size;
}

void master_writer_init(struct master_writer *writer, int width)
{
    *writer = (struct master_writer){{.width = width}, .block = allocate_block(width)};
}

void master_writer_finish(struct master_writer *writer)
{
    master_finish(&writer->master);
    ZSTD_freeCCtx(writer->zstd);
    free(writer->block);
}

static void compress_block(struct master_writer *writer)
{
    struct master *master = &writer->master;
    const size_t size = writer->count * sizeof *writer->block, room = ZSTD_compressBound(size);
    if (!writer->zstd && !(writer->zstd = ZSTD_createCCtx()))
        abort();
    master->data = reallocate(master->data, master->size + room, 1);
    master->size += or_abort(ZSTD_compressCCtx(writer->zstd, (char *)master->data + master->size,
                                               room, writer->block, size, ZSTD_LEVEL));
    master->compressed = true;
    writer->count = 0;
}

void master_write_row(struct master_writer *writer, const uint32_t *row, pixel (*convert)(uint32_t))
{
    if (writer->count >= BLOCK_WORDS)
        compress_block(writer);
    writer->count += pack_row(writer->block + writer->count, row, writer->master.width, convert);
    writer->master.height++;
}

void master_writer_hand_over(struct master_writer *writer, struct master *master)
{
    if (writer->master.compressed || writer->count >= LEAST_COMPRESSED_WORDS)
        compress_block(writer);
    *master = writer->master;
    const void *kept = master->compressed ? master->data : writer->block;
    if (!master->compressed)
        master->size = writer->count * sizeof *writer->block;
    // A copy of the right size, since shrinking the writer's would leave a hole behind each master.
    master->data =
        memcpy(allocate(master->size + MASTER_SLACK * sizeof(pixel), 1), kept, master->size);
}

void master_init(struct master *master, const struct surface *bitmap)
{
    struct master_writer writer;
    master_writer_init(&writer, bitmap->width);
    for (int y = 0; y < bitmap->height; y++)
        master_write_row(&writer, surface_row(bitmap, y), NULL);
    master_writer_hand_over(&writer, master);
    master_writer_finish(&writer);
}

void master_finish(struct master *master)
{
    free(master->data);
}

void master_reader_init(struct master_reader *reader, const struct master *master)
{
    *reader = (struct master_reader){.width = master->width};
    if (!master->compressed) {
        reader->next = master->data;
        return;
    }
    reader->frames = master->data;
    reader->frames_end = reader->frames + master->size;
    reader->block = allocate_block(master->width);
    reader->zstd = ZSTD_createDCtx();
    if (!reader->zstd)
        abort();
}

void master_reader_finish(struct master_reader *reader)
{
    ZSTD_freeDCtx(reader->zstd);
    free(reader->block);
}

static void expand_block(struct master_reader *reader)
{
    const size_t size =
        or_abort(ZSTD_findFrameCompressedSize(reader->frames, reader->frames_end - reader->frames));
    const size_t expanded = ZSTD_getFrameContentSize(reader->frames, size);
    or_abort(ZSTD_decompressDCtx(reader->zstd, reader->block, expanded, reader->frames, size));
    reader->frames += size;
    reader->next = reader->block;
    reader->end = reader->block + expanded / sizeof *reader->block;
}

void master_read_row(struct master_reader *reader, pixel *row)
{
    if (reader->next == reader->end)
        expand_block(reader);
    const uint32_t *next = reader->next;
    for (const pixel *end = row + reader->width; row < end;) {
        const int fresh = (int)(*next >> 16), repeats = (int)(*next & 0xffff);
        for (int x = 0; x < fresh; x += MASTER_SLACK)
            memcpy(row + x, next + 1 + x, MASTER_SLACK * sizeof *row);
        const pixel last = next[fresh];
        for (int x = fresh; x < fresh + repeats; x += MASTER_SLACK)
            for (int i = 0; i < MASTER_SLACK; i++)
                row[x + i] = last;
        next += 1 + fresh;
        row += fresh + repeats;
    }
    reader->next = next;
}

struct surface master_unpack(const struct master *master)
{
    const struct surface bitmap = bitmap_create(master->width, master->height);
    pixel *row = allocate(master->width + MASTER_SLACK, sizeof *row);
    struct master_reader reader;
    master_reader_init(&reader, master);
    for (int y = 0; y < master->height; y++) {
        master_read_row(&reader, row);
        memcpy(surface_row(&bitmap, y), row, bitmap.pitch);
    }
    master_reader_finish(&reader);
    free(row);
    return bitmap;
}
