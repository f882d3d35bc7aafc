#include <stdlib.h>

#include "base/text.h"
#include "games/race/track_builder.h"

enum { PROP_SIDE_MAX = 2048, PROPS_MAX = 32768 };

static const float GROUND_GRIP = 0.8f, GROUND_SPEED = 0.5f;

static const struct {
    const char *class;
    enum prop_layer layer;
} LAYERS[] = {
    {"ground", PROP_GROUND}, {"patch", PROP_PATCH},     {"road", PROP_ROAD},
    {"paint", PROP_PAINT},   {"start", PROP_PAINT},     {"tree", PROP_SCENERY},
    {"tyres", PROP_SCENERY}, {"scenery", PROP_SCENERY},
};

// A tile as it is used in one place.
struct placing {
    const struct map_tile *tile;
    const struct map_object *object; // or NULL in a tile layer
    vec2 centre, size;
    float angle;
    unsigned flips;
};

static struct prop pose_prop(const struct placing *placing)
{
    const vec2 mirror =
        vec(placing->flips & MAP_FLIP_X ? -1 : 1, placing->flips & MAP_FLIP_Y ? -1 : 1);
    const vec2 size = placing->size;
    const bool diagonal = placing->flips & MAP_FLIP_DIAGONAL;
    const float cosine = fabsf(cosf(placing->angle)), sine = fabsf(sinf(placing->angle));
    const vec2 upright = diagonal ? vec(size.y, size.x) : size;
    return (struct prop){
        .part = placing->tile->part,
        .centre = placing->centre,
        .size = diagonal ? vec(size.x * mirror.y, -size.y * mirror.x)
                         : vec(size.x * mirror.x, size.y * mirror.y),
        .angle = placing->angle + (diagonal ? TAU / 4 : 0),
        .bounds = rect_around(placing->centre, upright.x * cosine + upright.y * sine,
                              upright.x * sine + upright.y * cosine),
        .in_cell = !placing->object,
    };
}

static bool choose_layer(const char *class, enum prop_layer *layer, struct error *error)
{
    for (int i = 0; i < COUNT_OF(LAYERS); i++) {
        *layer = LAYERS[i].layer;
        if (text_equal(class, LAYERS[i].class))
            return true;
    }
    return failure(error, "its class must be ground, patch, road, paint, tree, tyres or scenery");
}

static bool read_footing(struct prop *prop, struct map_properties properties, struct error *error)
{
    prop->footing = prop->layer == PROP_ROAD ? (struct footing){true, 1, 1}
                                             : (struct footing){false, GROUND_GRIP, GROUND_SPEED};
    return map_number(properties, "grip", 0.4f, 2, &prop->footing.grip, error) &&
           map_number(properties, "speed", 0.3f, 1, &prop->footing.speed, error);
}

static const char *find_sprite(struct track_builder *builder, const struct map_tile *tile)
{
    const char **sprite = &builder->sprites[tile - builder->map->tiles];
    *sprite = *sprite ? *sprite : theme_tile_sprite(builder->theme, "race", tile->image);
    if (!*sprite)
        error_set(builder->error,
                  "its picture %s is not in the theme or cannot be read; put it in race/art, as "
                  "PNG, JPEG or SVG",
                  tile->image);
    return *sprite;
}

// Says whether a tile is drawn as the pattern that fills the world would draw it.
static bool is_plain_ground(const struct prop *prop, const struct placing *placing)
{
    return prop->layer == PROP_GROUND && !placing->object && !placing->flips &&
           prop->part.width == 0;
}

// Says whether a cell of plain ground needs no prop, because the track's fill looks and drives the
// same. Above a layer with other ground it does need one, to cover that.
static bool is_same_as_fill(const struct track_builder *builder, const struct prop *prop,
                            const struct placing *placing)
{
    const struct prop *fill = &builder->track->ground;
    if (prop->sprite != fill->sprite || placing->size.x != placing->tile->size.x ||
        placing->size.y != placing->tile->size.y)
        return false;
    return builder->map->reading == MAP_AS_IN_0_1 ||
           (!builder->above_ground && prop->footing.grip == fill->footing.grip &&
            prop->footing.speed == fill->footing.speed);
}

static bool add_prop(struct track_builder *builder, const struct placing *placing)
{
    struct track *track = builder->track;
    const struct map_tile *tile = placing->tile;
    const struct map_object *object = placing->object;
    struct prop prop = pose_prop(placing);
    if (!*tile->image)
        return failure(builder->error, "its tileset gives it no picture");
    if (fminf(fminf(tile->size.x, tile->size.y), fminf(placing->size.x, placing->size.y)) < 1 ||
        fmaxf(placing->size.x, placing->size.y) > PROP_SIDE_MAX)
        return failure(builder->error, "it must be 1 to %d pixels each way", PROP_SIDE_MAX);
    if (track->props.count == PROPS_MAX)
        return failure(builder->error, "a track can have at most %d pictures", PROPS_MAX);
    prop.sprite = find_sprite(builder, tile);
    if (!prop.sprite ||
        !choose_layer(object ? object->type : tile->type, &prop.layer, builder->error) ||
        !read_footing(&prop, object ? object->properties : tile->properties, builder->error))
        return false;

    if (is_plain_ground(&prop, placing)) {
        if (!track->ground.sprite)
            track->ground = prop;
        if (is_same_as_fill(builder, &prop, placing))
            return true;
    }
    if (prop.layer == PROP_ROAD && tile->hull_count > 0)
        prop.road = track_place_shape(&prop, tile, &tile->hulls[0]);
    else if (placing->angle != 0 && (prop.layer == PROP_ROAD || prop.layer == PROP_GROUND) &&
             builder->map->reading == MAP_AS_SHOWN)
        prop.road = track_place_shape(&prop, tile, NULL);
    props_add(&track->props, prop);
    return prop.layer != PROP_SCENERY || track_add_solids(builder, &prop, tile, object);
}

static bool add_layer(struct track_builder *builder, const struct map_layer *layer)
{
    const struct map *map = builder->map;
    for (int i = 0; i < map->columns * map->rows; i++) {
        const struct map_tile *tile = map_cell_tile(map, layer->cells[i]);
        if (!tile)
            continue;
        // A tile that is larger than its cell reaches up and to the right.
        const int column = i % map->columns, row = i / map->columns;
        const vec2 foot = vec(map->origin.x + column * map->cell_size.x,
                              map->origin.y + (row + 1) * map->cell_size.y);
        const unsigned flips = layer->cells[i].flips;
        const vec2 box = tile->fills_cell ? map->cell_size : tile->size;
        const vec2 size = flips & MAP_FLIP_DIAGONAL ? vec(box.y, box.x) : box;
        const struct map_fit fit = map_tile_fit(tile, box);
        const vec2 centre = vec_add(vec(foot.x + size.x / 2, foot.y - size.y / 2), fit.shift);
        if (!add_prop(builder, &(struct placing){tile, NULL, centre, fit.size, 0, flips}))
            return failure(builder->error, "layer \"%s\": the tile at cell %.0f, %.0f: %s",
                           layer->name, foot.x / map->cell_size.x, foot.y / map->cell_size.y - 1,
                           builder->error->message);
    }
    return true;
}

static bool add_object(struct track_builder *builder, const struct map_object *object)
{
    const bool is_painted_start = object->tile && text_equal(object->type, "start");
    if (track_is_course_class(object->type) && !is_painted_start)
        return true;
    if (!object->tile)
        return failure(builder->error, "a shape's class must be line, start, boost, shield or oil");
    return add_prop(builder, &(struct placing){object->tile, object, object->centre, object->size,
                                               object->angle, object->flips});
}

bool track_add_props(struct track_builder *builder)
{
    const struct map *map = builder->map;
    for (int i = 0; i < map->layer_count; i++) {
        if (!add_layer(builder, &map->layers[i]))
            return false;
        for (int j = 0; j < builder->track->props.count; j++)
            builder->above_ground |= builder->track->props.items[j].layer == PROP_GROUND;
    }
    for (int i = 0; i < map->object_count; i++)
        if (!add_object(builder, &map->objects[i]))
            return map_failure(builder->error, &map->objects[i], "%s", builder->error->message);
    return builder->track->ground.sprite ||
           failure(
               builder->error,
               "it has no ground; fill a tile layer with a ground tile that is a whole picture");
}

void track_note(struct map *map)
{
    for (const struct map_tile *tile = map->tiles; tile < map->tiles + map->tile_count; tile++) {
        enum prop_layer layer;
        struct error has_no_class;
        if (!tile->used || !choose_layer(tile->type, &layer, &has_no_class))
            continue;
        const char *picture = map_file_name(tile->image);
        if (layer == PROP_ROAD && tile->hull_count > 1)
            map_note(map, "tile %d (%s): only the first collision shape of a road is played",
                     tile->id, picture);
        else if (layer != PROP_ROAD && layer != PROP_SCENERY && tile->hull_count > 0)
            map_note(map, "tile %d (%s): the collision shapes of the class %s are not played",
                     tile->id, picture, tile->type);
    }
}
