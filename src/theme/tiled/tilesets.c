// Reads tilesets into the map's one array of tiles, and looks tiles up by gid.
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

#include "base/path.h"
#include "base/text.h"
#include "theme/tiled/reader.h"

// A global tile number has its three flips at the top, then a bit for hexagonal maps.
enum { GID_FLIPS_SHIFT = 29, GID_NUMBER_MASK = 0x0fffffff };

// The gids for tilesets that only templates use, far above any that Tiled assigns.
enum { SPARE_GIDS_START = 1 << 27, SPARE_GIDS_EACH = 1 << 22 };

static json_t *read_external(struct tiled_reader *reader, const char *source)
{
    const char *folder = reader->tileset_folder;
    const struct path ours = path_format("%s/%s", folder ? folder : "", basename(source));
    const bool use_ours = folder && access(source, F_OK) != 0 && access(ours.chars, F_OK) == 0;
    json_t *json = tiled_read_document(reader, use_ours ? ours.chars : source);
    const char *type = tiled_json_text(json, "type");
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

// Sets the tile's part of a picture. Fails if the area is not wholly inside the picture.
static bool crop(struct tilemap_tile *tile, struct rect area, vec2 picture)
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

static void cut_from_sheet(const json_t *sheet, struct tilemap_tile *tile)
{
    const vec2 picture = tiled_json_point(sheet, "imagewidth", "imageheight");
    const float margin = tiled_json_number(sheet, "margin");
    const float spacing = tiled_json_number(sheet, "spacing");
    const vec2 step = vec(fmaxf(tile->size.x + spacing, 1), fmaxf(tile->size.y + spacing, 1));
    const int columns = MAX((int)((picture.x - margin + spacing) / step.x), 1);
    const int column = tile->id % columns, row = tile->id / columns;
    const struct rect area = {margin + column * step.x, margin + row * step.y, tile->size.x,
                              tile->size.y};
    if (crop(tile, area, picture))
        tile->image = tiled_json_text(sheet, "image");
}

static bool read_own_picture(struct tiled_reader *reader, const json_t *json,
                             struct tilemap_tile *tile)
{
    tile->image = tiled_json_text(json, "image");
    tile->size = tiled_json_point(json, "imagewidth", "imageheight");
    const struct rect area = {tiled_json_number(json, "x"), tiled_json_number(json, "y"),
                              tiled_json_number(json, "width"), tiled_json_number(json, "height")};
    if (reader->map->mode != TILEMAP_AS_IN_TILED || (area.width == 0 && area.height == 0))
        return true;
    return crop(tile, area, tile->size) ||
           failure(reader->error, "tile %d: its image rectangle is not within its picture",
                   tile->id);
}

static bool describe_tile(struct tiled_reader *reader, json_t *json, struct tilemap_tile *tile)
{
    tile->id = tiled_json_int(json, "id");
    tile->type = tiled_json_type(json);
    tile->properties.own = json_object_get(json, "properties");
    if (*tiled_json_text(json, "image") && !read_own_picture(reader, json, tile))
        return false;
    return tiled_read_objects(reader, json_object_get(json, "objectgroup"), vec(0, 0),
                              &tile->shapes, &tile->shape_count) ||
           failure(reader->error, "tile %d: %s", tile->id, reader->error->message);
}

static int compare_ids(const void *left, const void *right)
{
    const struct tilemap_tile *a = left, *b = right;
    return (a->id > b->id) - (a->id < b->id);
}

// Returns what all the tiles of a tileset have in common.
static struct tilemap_tile plain_tile(const json_t *tileset, enum tilemap_mode mode)
{
    struct tilemap_tile tile = {
        .type = "", .image = "", .size = tiled_json_point(tileset, "tilewidth", "tileheight")};
    if (mode == TILEMAP_AS_IN_TILED) {
        tile.offset = tiled_json_point(json_object_get(tileset, "tileoffset"), "x", "y");
        tile.fills_cell = text_equal(tiled_json_text(tileset, "tilerendersize"), "grid");
        tile.keeps_shape = text_equal(tiled_json_text(tileset, "fillmode"), "preserve-aspect-fit");
    }
    return tile;
}

// A sheet has `tilecount` tiles, and lists only the special ones. A collection lists them all.
static bool read_tiles(struct tiled_reader *reader, const json_t *json,
                       struct tiled_tileset *tileset)
{
    struct tilemap *map = reader->map;
    const json_t *described = json_object_get(json, "tiles");
    const bool is_sheet = *tiled_json_text(json, "image");
    const int count =
        is_sheet ? tiled_json_int(json, "tilecount") : (int)json_array_size(described);
    if (count <= 0)
        return true;
    if (count > TILEMAP_TILES_MAX - map->tile_count)
        return failure(reader->error, "a map can have at most %d tiles", TILEMAP_TILES_MAX);

    struct tilemap_tile *tiles = &map->tiles[map->tile_count];
    const struct tilemap_tile plain = plain_tile(json, map->mode);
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
        const int index = is_sheet ? tiled_json_int(tile, "id") : i;
        // Tiled keeps listing tiles that were cropped off the sheet.
        if (index >= 0 && index < count && !describe_tile(reader, tile, &tiles[index]))
            return false;
    }
    qsort(tiles, count, sizeof *tiles, compare_ids);
    return true;
}

static void note_tileset(struct tilemap *map, const json_t *tileset)
{
    const char *name = tiled_json_text(tileset, "name");
    if (*tiled_json_text(tileset, "transparentcolor"))
        tilemap_add_note(map, "tileset \"%.80s\": its transparent colour is not played", name);
    const json_t *tiles = json_object_get(tileset, "tiles");
    for (size_t i = 0; i < json_array_size(tiles); i++)
        if (json_array_size(json_object_get(json_array_get(tiles, i), "animation")) > 0)
            tilemap_add_note(map, "tileset \"%.80s\": the animation of its tiles is not played",
                             name);
}

bool tiled_read_tileset(struct tiled_reader *reader, const json_t *entry)
{
    if (reader->tileset_count == TILED_TILESETS_MAX)
        return failure(reader->error, "it has more than %d tilesets", TILED_TILESETS_MAX);
    const char *source = tiled_json_text(entry, "source");
    const json_t *json = *source ? read_external(reader, source) : entry;
    struct tiled_tileset *tileset = &reader->tilesets[reader->tileset_count++];
    *tileset = (struct tiled_tileset){
        .source = source,
        .first_gid = (uint32_t)tiled_json_int(entry, "firstgid"),
        .anchor = anchor_of(tiled_json_text(json, "objectalignment")),
    };
    note_tileset(reader->map, json);
    reader->in_tileset = true;
    const bool read = json && read_tiles(reader, json, tileset);
    reader->in_tileset = false;
    return read || failure(reader->error, "tileset \"%s\": %s",
                           *source ? basename(source) : tiled_json_text(entry, "name"),
                           reader->error->message);
}

static bool is_same_file(const char *a, const char *b)
{
    struct stat first, second;
    return text_equal(a, b) || (stat(a, &first) == 0 && stat(b, &second) == 0 &&
                                first.st_dev == second.st_dev && first.st_ino == second.st_ino);
}

bool tiled_renumber_tile(struct tiled_reader *reader, const json_t *entry, uint32_t *gid)
{
    const char *source = tiled_json_text(entry, "source");
    const uint32_t id = (*gid & GID_NUMBER_MASK) - (uint32_t)tiled_json_int(entry, "firstgid");
    if (!*source || id >= SPARE_GIDS_EACH)
        return failure(reader->error, "its tile is in no external tileset");
    int index = 0;
    while (index < reader->tileset_count && !is_same_file(reader->tilesets[index].source, source))
        index++;
    if (index == reader->tileset_count) {
        if (!tiled_read_tileset(reader, entry))
            return false;
        reader->tilesets[index].first_gid = SPARE_GIDS_START + index * SPARE_GIDS_EACH;
    }
    *gid = (*gid & ~(uint32_t)GID_NUMBER_MASK) | (reader->tilesets[index].first_gid + id);
    struct tilemap_cell cell;
    return tiled_find_tile(reader, *gid, &cell) == &reader->tilesets[index] ||
           failure(reader->error, "tile %u is not in its tileset", id);
}

const struct tiled_tileset *tiled_find_tile(struct tiled_reader *reader, uint32_t gid,
                                            struct tilemap_cell *cell)
{
    const uint32_t number = gid & GID_NUMBER_MASK;
    const struct tiled_tileset *owner = NULL;
    for (int i = 0; i < reader->tileset_count; i++) {
        const struct tiled_tileset *tileset = &reader->tilesets[i];
        if (tileset->first_gid <= number && (!owner || tileset->first_gid >= owner->first_gid))
            owner = tileset;
    }
    struct tilemap_tile *tiles = reader->map->tiles, *tile = NULL;
    if (owner && owner->tile_count > 0) {
        const struct tilemap_tile key = {.id = (int)(number - owner->first_gid)};
        tile = bsearch(&key, &tiles[owner->first_tile], owner->tile_count, sizeof key, compare_ids);
    }
    if (!tile) {
        error_set(reader->error, "tile %u is in none of the map's tilesets", number);
        return NULL;
    }
    tile->used = true;
    *cell = (struct tilemap_cell){(uint16_t)(tile - tiles + 1), (uint8_t)(gid >> GID_FLIPS_SHIFT)};
    return owner;
}
