// The input is any of Tiled's files, XML or JSON. It is read as a map, and as the tileset and the
// template of one. No game is built from it, so this runs far more inputs than maps_fuzz.c.
#include <string.h>

#include "fuzz.h"
#include "theme/tiled/tilemap.h"

static const char MAP[] = "<map orientation='orthogonal' tilewidth='8' tileheight='8'>"
                          "<objectgroup><object template='input' x='1' y='2'/></objectgroup></map>";

static void check(bool read, struct tilemap *map, const struct error *error)
{
    assert(read || error->message[0]);
    for (int i = 0; i < map->object_count; i++)
        assert(isfinite(map->objects[i].centre.x) && isfinite(map->objects[i].centre.y));
    for (int i = 0; i < map->tile_count; i++) {
        const struct rect part = map->tiles[i].part;
        assert(part.x >= 0 && part.y >= 0 && part.x + part.width < 1.001f &&
               part.y + part.height < 1.001f);
    }
    tilemap_finish(map);
}

int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t size)
{
    const char *input = fuzz_file("input", bytes, size);
    const char *user = fuzz_file("user", (const uint8_t *)MAP, strlen(MAP));
    struct error error = {0};
    struct tilemap map;
    for (int reading = 0; reading < TILEMAP_MODE_COUNT; reading++)
        check(tilemap_init(&map, reading, TRIG_PORTABLE, input, NULL, &error), &map, &error);
    check(tilemap_init_tileset(&map, input, &error), &map, &error);
    check(tilemap_init(&map, TILEMAP_AS_IN_TILED, TRIG_PORTABLE, user, NULL, &error), &map, &error);
    return 0;
}
