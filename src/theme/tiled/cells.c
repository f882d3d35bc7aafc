// Decodes tile layers, in any encoding, into grids that all cover the same bounds.
#include <endian.h>
#include <stdlib.h>
#include <string.h>
#include <zlib.h>
#include <zstd.h>

#include "base/text.h"
#include "gfx/raster/box.h"
#include "theme/tiled/reader.h"

// Asks zlib to take either its own header or gzip's.
enum { ZLIB_ANY_HEADER = MAX_WBITS + 32 };

static const char SPACES[] = " \t\r\n";

// Decodes into room for as many bytes as the text has. Returns how many there are, or -1.
static long decode_base64(const char *text, uint8_t *bytes)
{
    static const char DIGITS[] = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/";
    long count = 0;
    uint32_t bits = 0;
    for (int bit_count = 0; *text && *text != '='; text++) {
        if (strchr(SPACES, *text))
            continue;
        const char *digit = strchr(DIGITS, *text);
        if (!digit)
            return -1;
        bits = bits << 6 | (uint32_t)(digit - DIGITS);
        bit_count += 6;
        if (bit_count >= 8) {
            bit_count -= 8;
            bytes[count++] = (uint8_t)(bits >> bit_count);
        }
    }
    return count;
}

static bool inflate_exactly(z_stream stream)
{
    if (inflateInit2(&stream, ZLIB_ANY_HEADER) != Z_OK)
        return false;
    const bool whole = inflate(&stream, Z_FINISH) == Z_STREAM_END && stream.avail_out == 0;
    inflateEnd(&stream);
    return whole;
}

// Decompresses into a buffer of exactly `count` cells, which defeats a decompression bomb.
static bool unpack(const char *text, const char *compression, uint32_t *gids, size_t count,
                   struct error *error)
{
    const bool is_zstd = text_equal(compression, "zstd");
    const bool is_zlib = text_equal(compression, "zlib") || text_equal(compression, "gzip");
    if (*compression && !is_zstd && !is_zlib)
        return failure(error, "its compression is \"%s\"; zlib, gzip and zstd are read",
                       compression);
    const size_t size = count * sizeof *gids;
    uint8_t *packed = allocate(strlen(text) + 1, 1);
    const long packed_size = decode_base64(text, packed);
    bool whole = packed_size == (long)size;
    if (is_zstd)
        whole = packed_size > 0 && ZSTD_decompress(gids, size, packed, packed_size) == size;
    else if (is_zlib)
        whole = packed_size > 0 && inflate_exactly((z_stream){.next_in = packed,
                                                              .avail_in = (uInt)packed_size,
                                                              .next_out = (Bytef *)gids,
                                                              .avail_out = (uInt)size});
    else if (whole)
        memcpy(gids, packed, size);
    free(packed);
    for (size_t i = 0; i < count; i++)
        gids[i] = le32toh(gids[i]);
    return whole || failure(error, "its data is damaged, or is not %zu cells", count);
}

static bool read_csv(const char *text, uint32_t *gids, size_t count, struct error *error)
{
    size_t found = 0;
    for (; *(text += strspn(text, SPACES)); found++) {
        char *end = NULL;
        const long long gid = strtoll(text, &end, 10);
        const char *next = end + strspn(end, SPACES);
        if (end == text || gid < INT32_MIN || gid > UINT32_MAX || (*next && *next != ','))
            return failure(error, "cell %zu is not a tile's number", found + 1);
        if (found < count)
            gids[found] = (uint32_t)gid;
        text = next + (*next == ',');
    }
    return found == count || failure(error, "its data has %zu cells, not %zu", found, count);
}

static bool read_gids(struct tiled_reader *reader, const json_t *layer, const json_t *data,
                      uint32_t *gids, size_t count)
{
    struct error *error = reader->error;
    const char *text = json_string_value(data),
               *compression = tiled_json_text(layer, "compression");
    if (text_equal(compression, "zstd") && !tiled_mode_allows(reader, "zstd"))
        return false;
    if (text && text_equal(tiled_json_text(layer, "encoding"), "csv"))
        return read_csv(text, gids, count, error);
    if (text)
        return unpack(text, compression, gids, count, error);
    if (json_array_size(data) != count)
        return failure(error, "its data has %zu cells, not %zu", json_array_size(data), count);
    for (size_t i = 0; i < count; i++) {
        const json_t *gid = json_array_get(data, i);
        if (!json_is_number(gid))
            return failure(error, "cell %zu is not a tile's number", i + 1);
        gids[i] = tiled_json_gid(gid);
    }
    return true;
}

// An infinite map's layers come in chunks. A finite map's layer is treated as one chunk.
static size_t chunk_count(const struct tiled_tile_layer *layer)
{
    const json_t *chunks = json_object_get(layer->json, "chunks");
    return chunks ? json_array_size(chunks) : 1;
}

static const json_t *chunk_at(const struct tiled_tile_layer *layer, size_t index)
{
    const json_t *chunks = json_object_get(layer->json, "chunks");
    return chunks ? json_array_get(chunks, index) : layer->json;
}

static struct box chunk_box(const struct tilemap *map, const struct tiled_tile_layer *layer,
                            size_t index)
{
    const json_t *chunk = chunk_at(layer, index);
    const int left = tiled_json_int(chunk, "x") + (int)(layer->offset.x / map->cell_size.x);
    const int top = tiled_json_int(chunk, "y") + (int)(layer->offset.y / map->cell_size.y);
    return (struct box){left, top, left + tiled_json_int(chunk, "width"),
                        top + tiled_json_int(chunk, "height")};
}

static bool place_gids(struct tiled_reader *reader, const uint32_t *gids, struct box chunk,
                       struct box bounds, struct tilemap_cell *cells)
{
    for (int y = chunk.top; y < chunk.bottom; y++) {
        for (int x = chunk.left; x < chunk.right; x++, gids++) {
            const int index = (y - bounds.top) * reader->map->columns + (x - bounds.left);
            if (*gids && !tiled_find_tile(reader, *gids, &cells[index]))
                return failure(reader->error, "cell %d, %d: %s", x, y, reader->error->message);
        }
    }
    return true;
}

static bool read_layer(struct tiled_reader *reader, const struct tiled_tile_layer *layer,
                       struct box bounds, struct tilemap_cell *cells)
{
    // Chunks that overlap could make a small file take any time to unpack.
    int cells_left = reader->map->columns * reader->map->rows;
    for (size_t i = 0; i < chunk_count(layer); i++) {
        const struct box box = chunk_box(reader->map, layer, i);
        if (box_is_empty(box))
            continue;
        const int count = (box.right - box.left) * (box.bottom - box.top);
        cells_left -= count;
        if (cells_left < 0)
            return failure(reader->error, "its chunks overlap");
        uint32_t *gids = allocate(count, sizeof *gids);
        const json_t *data = json_object_get(chunk_at(layer, i), "data");
        const bool read = read_gids(reader, layer->json, data, gids, count) &&
                          place_gids(reader, gids, box, bounds, cells);
        free(gids);
        if (!read)
            return false;
    }
    return true;
}

static bool is_on_grid(float offset, float cell)
{
    return fmodf(offset, cell) == 0 && fabsf(offset) <= TILEMAP_COORDINATE_MAX;
}

bool tiled_read_cells(struct tiled_reader *reader, const json_t *root,
                      const struct tiled_tile_layer *layers, int count)
{
    struct tilemap *map = reader->map;
    struct box bounds = {0};
    if (!json_is_true(json_object_get(root, "infinite")))
        bounds = (struct box){0, 0, tiled_json_int(root, "width"), tiled_json_int(root, "height")};
    for (int i = 0; i < count; i++) {
        if (!is_on_grid(layers[i].offset.x, map->cell_size.x) ||
            !is_on_grid(layers[i].offset.y, map->cell_size.y))
            return failure(reader->error, "layer \"%s\": its offset is not in whole cells",
                           tiled_json_text(layers[i].json, "name"));
        for (size_t chunk = 0; chunk < chunk_count(&layers[i]); chunk++) {
            const struct box box = chunk_box(map, &layers[i], chunk);
            if (!box_is_empty(box))
                bounds = box_is_empty(bounds) ? box : box_join(bounds, box);
        }
    }
    if (box_is_empty(bounds))
        bounds = (struct box){0};
    map->columns = bounds.right - bounds.left;
    map->rows = bounds.bottom - bounds.top;
    if (map->columns > TILEMAP_SIDE_MAX || map->rows > TILEMAP_SIDE_MAX)
        return failure(reader->error, "it is %d by %d cells; the most is %d by %d", map->columns,
                       map->rows, TILEMAP_SIDE_MAX, TILEMAP_SIDE_MAX);
    map->origin = vec(bounds.left * map->cell_size.x, bounds.top * map->cell_size.y);

    for (int i = 0; i < count; i++) {
        struct tilemap_layer *layer = &map->layers[map->layer_count++];
        layer->name = tiled_json_text(layers[i].json, "name");
        layer->cells = allocate((size_t)map->columns * map->rows + 1, sizeof *layer->cells);
        if (!read_layer(reader, &layers[i], bounds, layer->cells))
            return failure(reader->error, "layer \"%s\": %s", layer->name, reader->error->message);
    }
    return true;
}
