#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

#include "base/text.h"
#include "theme/tiled/map_reader.h"

// A global tile number has its three flips at the top, then a bit for hexagonal maps.
enum { GID_FLIPS_SHIFT = 29, GID_NUMBER_MASK = 0x0fffffff };

// The numbers that are given to a tileset that only a template has, far above any that Tiled gives.
enum { SPARE_GIDS_START = 1 << 27, SPARE_GIDS_EACH = 1 << 22 };

static json_t *read_external(struct map_reader *reader, const char *source)
{
    char *ours = reader->tileset_folder && access(source, F_OK) != 0
                     ? allocate_text("%s/%s", reader->tileset_folder, map_file_name(source))
                     : NULL;
    json_t *json = map_read_document(reader, ours && access(ours, F_OK) == 0 ? ours : source);
    free(ours);
    const char *type = map_json_text(json, "type");
    if (text_equal(type, "map") || text_equal(type, "template")) {
        error_set(reader->error, "it is a %s, not a tileset", type);
        return NULL;
    }
    return json;
}

static vec2 anchor_of(const char *alignment)
{
    if (!*alignment || text_equal(alignment, "unspecified"))
        return vec(0, 1);
    return vec(strstr(alignment, "left") ? 0 : (strstr(alignment, "right") ? 1 : 0.5f),
               strstr(alignment, "top") ? 0 : (strstr(alignment, "bottom") ? 1 : 0.5f));
}

// Gives a tile a rectangle of a picture, or says that it is not all on the picture.
static bool crop(struct map_tile *tile, struct rect area, vec2 picture)
{
    if (area.x < 0 || area.y < 0 || area.width < 1 || area.height < 1 ||
        area.x + area.width > picture.x || area.y + area.height > picture.y)
        return false;
    tile->size = vec(area.width, area.height);
    if (area.width < picture.x || area.height < picture.y)
        tile->part = (struct rect){area.x / picture.x, area.y / picture.y, area.width / picture.x,
                                   area.height / picture.y};
    return true;
}

static void cut_from_sheet(const json_t *sheet, struct map_tile *tile)
{
    const vec2 picture = map_json_point(sheet, "imagewidth", "imageheight");
    const float margin = map_json_number(sheet, "margin");
    const float spacing = map_json_number(sheet, "spacing");
    const vec2 step = vec(fmaxf(tile->size.x + spacing, 1), fmaxf(tile->size.y + spacing, 1));
    const int columns = MAX((int)((picture.x - margin + spacing) / step.x), 1);
    const int column = tile->id % columns, row = tile->id / columns;
    const struct rect area = {margin + column * step.x, margin + row * step.y, tile->size.x,
                              tile->size.y};
    if (crop(tile, area, picture))
        tile->image = map_json_text(sheet, "image");
}

static bool read_own_picture(struct map_reader *reader, const json_t *json, struct map_tile *tile)
{
    tile->image = map_json_text(json, "image");
    tile->size = map_json_point(json, "imagewidth", "imageheight");
    const struct rect area = {map_json_number(json, "x"), map_json_number(json, "y"),
                              map_json_number(json, "width"), map_json_number(json, "height")};
    if (reader->map->reading != MAP_AS_SHOWN || (area.width == 0 && area.height == 0))
        return true;
    return crop(tile, area, tile->size) ||
           failure(reader->error, "tile %d: its image rectangle is not within its picture",
                   tile->id);
}

static bool describe_tile(struct map_reader *reader, json_t *json, struct map_tile *tile)
{
    tile->id = map_json_int(json, "id");
    tile->type = map_json_type(json);
    tile->properties.own = json_object_get(json, "properties");
    if (*map_json_text(json, "image") && !read_own_picture(reader, json, tile))
        return false;
    return map_read_objects(reader, json_object_get(json, "objectgroup"), vec(0, 0), &tile->hulls,
                            &tile->hull_count) ||
           failure(reader->error, "tile %d: %s", tile->id, reader->error->message);
}

static int compare_ids(const void *left, const void *right)
{
    const struct map_tile *a = left, *b = right;
    return (a->id > b->id) - (a->id < b->id);
}

// Returns what all the tiles of a tileset have in common.
static struct map_tile plain_tile(const json_t *tileset, enum map_reading reading)
{
    struct map_tile tile = {
        .type = "", .image = "", .size = map_json_point(tileset, "tilewidth", "tileheight")};
    if (reading == MAP_AS_SHOWN) {
        tile.offset = map_json_point(json_object_get(tileset, "tileoffset"), "x", "y");
        tile.fills_cell = text_equal(map_json_text(tileset, "tilerendersize"), "grid");
        tile.keeps_shape = text_equal(map_json_text(tileset, "fillmode"), "preserve-aspect-fit");
    }
    return tile;
}

// A sheet has every tile up to its count, and describes some. A collection has those it describes.
static bool read_tiles(struct map_reader *reader, const json_t *json, struct map_tileset *tileset)
{
    struct map *map = reader->map;
    const json_t *described = json_object_get(json, "tiles");
    const bool is_sheet = *map_json_text(json, "image");
    const int count = is_sheet ? map_json_int(json, "tilecount") : (int)json_array_size(described);
    if (count <= 0)
        return true;
    if (count > MAP_TILES_MAX - map->tile_count)
        return failure(reader->error, "a map can have at most %d tiles", MAP_TILES_MAX);

    struct map_tile *tiles = &map->tiles[map->tile_count];
    const struct map_tile plain = plain_tile(json, map->reading);
    for (int i = 0; i < count; i++) {
        tiles[i] = plain;
        tiles[i].id = i;
        if (is_sheet)
            cut_from_sheet(json, &tiles[i]);
    }
    tileset->first_tile = map->tile_count;
    tileset->tile_count = count;
    map->tile_count += count;

    for (int i = 0; i < (int)json_array_size(described); i++) {
        json_t *tile = json_array_get(described, i);
        const int index = is_sheet ? map_json_int(tile, "id") : i;
        // Tiled keeps the notes on tiles that a sheet has since lost.
        if (index >= 0 && index < count && !describe_tile(reader, tile, &tiles[index]))
            return false;
    }
    qsort(tiles, count, sizeof *tiles, compare_ids);
    return true;
}

bool map_read_tileset(struct map_reader *reader, const json_t *entry)
{
    if (reader->tileset_count == MAP_TILESETS_MAX)
        return failure(reader->error, "it has more than %d tilesets", MAP_TILESETS_MAX);
    const char *source = map_json_text(entry, "source");
    const json_t *json = *source ? read_external(reader, source) : entry;
    struct map_tileset *tileset = &reader->tilesets[reader->tileset_count++];
    *tileset = (struct map_tileset){
        .source = source,
        .first_gid = (uint32_t)map_json_int(entry, "firstgid"),
        .anchor = anchor_of(map_json_text(json, "objectalignment")),
    };
    map_note_tileset(reader->map, json);
    reader->in_tileset = true;
    const bool read = json && read_tiles(reader, json, tileset);
    reader->in_tileset = false;
    return read || failure(reader->error, "tileset \"%s\": %s",
                           *source ? map_file_name(source) : map_json_text(entry, "name"),
                           reader->error->message);
}

static bool is_same_file(const char *a, const char *b)
{
    struct stat first, second;
    return text_equal(a, b) || (stat(a, &first) == 0 && stat(b, &second) == 0 &&
                                first.st_dev == second.st_dev && first.st_ino == second.st_ino);
}

bool map_renumber_tile(struct map_reader *reader, const json_t *entry, uint32_t *gid)
{
    const char *source = map_json_text(entry, "source");
    const uint32_t id = (*gid & GID_NUMBER_MASK) - (uint32_t)map_json_int(entry, "firstgid");
    if (!*source || id >= SPARE_GIDS_EACH)
        return failure(reader->error, "its tile is in no external tileset");
    int index = 0;
    while (index < reader->tileset_count && !is_same_file(reader->tilesets[index].source, source))
        index++;
    if (index == reader->tileset_count) {
        if (!map_read_tileset(reader, entry))
            return false;
        reader->tilesets[index].first_gid = SPARE_GIDS_START + index * SPARE_GIDS_EACH;
    }
    *gid = (*gid & ~(uint32_t)GID_NUMBER_MASK) | (reader->tilesets[index].first_gid + id);
    struct map_cell cell;
    return map_find_tile(reader, *gid, &cell) == &reader->tilesets[index] ||
           failure(reader->error, "tile %u is not in its tileset", id);
}

const struct map_tileset *map_find_tile(struct map_reader *reader, uint32_t gid,
                                        struct map_cell *cell)
{
    const uint32_t number = gid & GID_NUMBER_MASK;
    const struct map_tileset *owner = NULL;
    for (int i = 0; i < reader->tileset_count; i++) {
        const struct map_tileset *tileset = &reader->tilesets[i];
        if (tileset->first_gid <= number && (!owner || tileset->first_gid >= owner->first_gid))
            owner = tileset;
    }
    struct map_tile *tiles = reader->map->tiles, *tile = NULL;
    if (owner && owner->tile_count > 0) {
        const struct map_tile key = {.id = (int)(number - owner->first_gid)};
        tile = bsearch(&key, &tiles[owner->first_tile], owner->tile_count, sizeof key, compare_ids);
    }
    if (!tile) {
        error_set(reader->error, "tile %u is in none of the map's tilesets", number);
        return NULL;
    }
    tile->used = true;
    *cell = (struct map_cell){(uint16_t)(tile - tiles + 1), (uint8_t)(gid >> GID_FLIPS_SHIFT)};
    return owner;
}
