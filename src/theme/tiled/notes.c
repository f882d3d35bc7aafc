// Notes each feature that Tiled shows and that no game plays, for `flapcade check` to list.
#include "base/text.h"
#include "theme/tiled/reader.h"

static bool is_other_than_one(const json_t *json, const char *key)
{
    return json_object_get(json, key) && tiled_json_number(json, key) != 1;
}

static bool is_other_than(const json_t *json, const char *key, const char *usual)
{
    return *tiled_json_text(json, key) && !text_equal(tiled_json_text(json, key), usual);
}

static void note_ignored(struct tilemap *map, struct text owner, bool present, const char *feature)
{
    if (present)
        tilemap_add_note(map, "%s%s is not played", owner.chars, feature);
}

void tiled_note_root(struct tilemap *map, const json_t *root)
{
    note_ignored(map, (struct text){""}, is_other_than(root, "renderorder", "right-down"),
                 "its Tile Render Order");
}

void tiled_note_layer(struct tilemap *map, const json_t *layer)
{
    const struct text owner = text_format("layer \"%.80s\": ", tiled_json_text(layer, "name"));
    note_ignored(map, owner, text_equal(tiled_json_text(layer, "type"), "imagelayer"),
                 "an image layer");
    note_ignored(map, owner, is_other_than_one(layer, "opacity"), "its opacity");
    note_ignored(map, owner, is_other_than(layer, "tintcolor", "#ffffff"), "its tint");
    note_ignored(map, owner, is_other_than(layer, "mode", "normal"), "its blend mode");
    note_ignored(map, owner,
                 is_other_than_one(layer, "parallaxx") || is_other_than_one(layer, "parallaxy"),
                 "its parallax");
}

void tiled_note_object(struct tilemap *map, const json_t *object)
{
    const bool is_text = json_object_get(object, "text");
    if (is_text || is_other_than_one(object, "opacity"))
        tilemap_add_note(map, "object %d: %s is not played", tiled_json_int(object, "id"),
                         is_text ? "text" : "its opacity");
}

void tiled_note_tileset(struct tilemap *map, const json_t *tileset)
{
    const struct text owner = text_format("tileset \"%.80s\": ", tiled_json_text(tileset, "name"));
    note_ignored(map, owner, *tiled_json_text(tileset, "transparentcolor"),
                 "its transparent colour");
    const json_t *tiles = json_object_get(tileset, "tiles");
    bool animated = false;
    for (size_t i = 0; i < json_array_size(tiles); i++)
        animated |= json_array_size(json_object_get(json_array_get(tiles, i), "animation")) > 0;
    note_ignored(map, owner, animated, "the animation of its tiles");
}
