#include "gfx/master.h"

#include <stdlib.h>
#include <string.h>
#include <zlib.h>

#include "gfx/bitmap.h"

// Fewer repeats than this cost no more as new pixels.
enum { LEAST_REPEATS = 2 };

enum { LEAST_DEFLATED_BYTES = 12 << 10, SLACK_BYTES = MASTER_SLACK * sizeof(pixel) };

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

static void deflate_runs(struct master *master)
{
    uLongf size = compressBound(master->size);
    Bytef *bytes = reallocate(NULL, size, 1);
    if (compress2(bytes, &size, master->data, master->size, Z_BEST_SPEED) != Z_OK)
        abort();
    free(master->data);
    master->data = reallocate(bytes, size, 1);
    master->deflated = size;
}

void master_writer_init(struct master_writer *writer, int width)
{
    *writer = (struct master_writer){.width = width};
}

void master_writer_finish(struct master_writer *writer)
{
    free(writer->words);
}

void master_write_row(struct master_writer *writer, const uint32_t *row, pixel (*convert)(uint32_t))
{
    if (writer->count + writer->width + 1 > writer->room) {
        writer->room = 2 * (writer->count + writer->width + 1);
        writer->words = reallocate(writer->words, writer->room, sizeof *writer->words);
    }
    writer->count += pack_row(writer->words + writer->count, row, writer->width, convert);
    writer->height++;
}

void master_writer_hand_over(struct master_writer *writer, struct master *master)
{
    const size_t size = writer->count * sizeof *writer->words;
    *master = (struct master){writer->width, writer->height, size, 0,
                              reallocate(writer->words, size + SLACK_BYTES, 1)};
    master_writer_init(writer, writer->width);
    if (size >= LEAST_DEFLATED_BYTES)
        deflate_runs(master);
}

void master_init(struct master *master, const struct surface *bitmap)
{
    struct master_writer writer;
    master_writer_init(&writer, bitmap->width);
    for (int y = 0; y < bitmap->height; y++)
        master_write_row(&writer, surface_row(bitmap, y), NULL);
    master_writer_hand_over(&writer, master);
}

void master_finish(struct master *master)
{
    free(master->data);
}

void master_reader_init(struct master_reader *reader, const struct master *master)
{
    *reader = (struct master_reader){master->width, master->data, NULL};
    if (!master->deflated)
        return;
    uLongf size = master->size;
    reader->next = reader->inflated = reallocate(NULL, size + SLACK_BYTES, 1);
    if (uncompress((Bytef *)reader->inflated, &size, master->data, master->deflated) != Z_OK)
        abort();
}

void master_reader_finish(struct master_reader *reader)
{
    free(reader->inflated);
}

void master_read_row(struct master_reader *reader, pixel *row)
{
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
