#include <stdlib.h>

#include "base/text.h"
#include "games/race/track/track_builder.h"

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
struct tile_placement {
    const struct tilemap_tile *tile;
    const struct tilemap_object *object; // or NULL in a tile layer
    vec2 centre, size;
    float angle;
    unsigned flips;
};

static struct prop pose_prop(const struct tile_placement *placement)
{
    const vec2 mirror =
        vec(placement->flips & TILEMAP_FLIP_X ? -1 : 1, placement->flips & TILEMAP_FLIP_Y ? -1 : 1);
    const vec2 size = placement->size;
    const bool diagonal = placement->flips & TILEMAP_FLIP_DIAGONAL;
    const float cosine = fabsf(cosf(placement->angle)), sine = fabsf(sinf(placement->angle));
    const vec2 upright = diagonal ? vec(size.y, size.x) : size;
    return (struct prop){
        .part = placement->tile->part,
        .centre = placement->centre,
        .size = diagonal ? vec(size.x * mirror.y, -size.y * mirror.x)
                         : vec(size.x * mirror.x, size.y * mirror.y),
        .angle = placement->angle + (diagonal ? TAU / 4 : 0),
        .bounds = rect_around(placement->centre, upright.x * cosine + upright.y * sine,
                              upright.x * sine + upright.y * cosine),
        .in_cell = !placement->object,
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

static bool read_terrain(struct prop *prop, struct tilemap_properties properties,
                         struct error *error)
{
    prop->terrain = prop->layer == PROP_ROAD ? (struct terrain){true, 1, 1}
                                             : (struct terrain){false, GROUND_GRIP, GROUND_SPEED};
    return tilemap_number_property(properties, "grip", 0.4f, 2, &prop->terrain.grip, error) &&
           tilemap_number_property(properties, "speed", 0.3f, 1, &prop->terrain.speed, error);
}

static const char *find_sprite(struct track_builder *builder, const struct tilemap_tile *tile)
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
static bool is_plain_ground(const struct prop *prop, const struct tile_placement *placement)
{
    return prop->layer == PROP_GROUND && !placement->object && !placement->flips &&
           prop->part.width == 0;
}

// Says whether a cell of plain ground needs no prop, because the track's fill looks and drives the
// same. Above a layer with other ground it does need one, to cover that.
static bool is_same_as_fill(const struct track_builder *builder, const struct prop *prop,
                            const struct tile_placement *placement)
{
    const struct prop *fill = &builder->track->ground;
    if (prop->sprite != fill->sprite || placement->size.x != placement->tile->size.x ||
        placement->size.y != placement->tile->size.y)
        return false;
    return builder->map->mode == TILEMAP_AS_IN_0_1 ||
           (!builder->above_ground && prop->terrain.grip == fill->terrain.grip &&
            prop->terrain.speed == fill->terrain.speed);
}

static bool add_prop(struct track_builder *builder, const struct tile_placement *placement)
{
    struct track *track = builder->track;
    const struct tilemap_tile *tile = placement->tile;
    const struct tilemap_object *object = placement->object;
    struct prop prop = pose_prop(placement);
    if (!*tile->image)
        return failure(builder->error, "its tileset gives it no picture");
    if (fminf(fminf(tile->size.x, tile->size.y), fminf(placement->size.x, placement->size.y)) < 1 ||
        fmaxf(placement->size.x, placement->size.y) > PROP_SIDE_MAX)
        return failure(builder->error, "it must be 1 to %d pixels each way", PROP_SIDE_MAX);
    if (track->props.count == PROPS_MAX)
        return failure(builder->error, "a track can have at most %d pictures", PROPS_MAX);
    prop.sprite = find_sprite(builder, tile);
    if (!prop.sprite ||
        !choose_layer(object ? object->type : tile->type, &prop.layer, builder->error) ||
        !read_terrain(&prop, object ? object->properties : tile->properties, builder->error))
        return false;

    if (is_plain_ground(&prop, placement)) {
        if (!track->ground.sprite)
            track->ground = prop;
        if (is_same_as_fill(builder, &prop, placement))
            return true;
    }
    if (prop.layer == PROP_ROAD && tile->shape_count > 0)
        prop.road = track_place_shape(&prop, tile, &tile->shapes[0]);
    else if (placement->angle != 0 && (prop.layer == PROP_ROAD || prop.layer == PROP_GROUND) &&
             builder->map->mode == TILEMAP_AS_IN_TILED)
        prop.road = track_place_shape(&prop, tile, NULL);
    props_add(&track->props, prop);
    return prop.layer != PROP_SCENERY || track_add_colliders(builder, &prop, tile, object);
}

static bool add_layer(struct track_builder *builder, const struct tilemap_layer *layer)
{
    const struct tilemap *map = builder->map;
    for (int i = 0; i < map->columns * map->rows; i++) {
        const struct tilemap_tile *tile = tilemap_cell_tile(map, layer->cells[i]);
        if (!tile)
            continue;
        // A tile that is larger than its cell reaches up and to the right.
        const int column = i % map->columns, row = i / map->columns;
        const vec2 foot = vec(map->origin.x + column * map->cell_size.x,
                              map->origin.y + (row + 1) * map->cell_size.y);
        const unsigned flips = layer->cells[i].flips;
        const vec2 box = tile->fills_cell ? map->cell_size : tile->size;
        const vec2 size = flips & TILEMAP_FLIP_DIAGONAL ? vec(box.y, box.x) : box;
        const struct tilemap_fit fit = tilemap_tile_fit(tile, box);
        const vec2 centre = vec_add(vec(foot.x + size.x / 2, foot.y - size.y / 2), fit.shift);
        if (!add_prop(builder, &(struct tile_placement){tile, NULL, centre, fit.size, 0, flips}))
            return failure(builder->error, "layer \"%s\": the tile at cell %.0f, %.0f: %s",
                           layer->name, foot.x / map->cell_size.x, foot.y / map->cell_size.y - 1,
                           builder->error->message);
    }
    return true;
}

static bool add_object(struct track_builder *builder, const struct tilemap_object *object)
{
    const bool is_painted_start = object->tile && text_equal(object->type, "start");
    if (track_is_course_class(object->type) && !is_painted_start)
        return true;
    if (!object->tile)
        return failure(builder->error, "a shape's class must be line, start, boost, shield or oil");
    return add_prop(builder, &(struct tile_placement){object->tile, object, object->centre,
                                                      object->size, object->angle, object->flips});
}

bool track_add_props(struct track_builder *builder)
{
    const struct tilemap *map = builder->map;
    for (int i = 0; i < map->layer_count; i++) {
        if (!add_layer(builder, &map->layers[i]))
            return false;
        for (int j = 0; j < builder->track->props.count; j++)
            builder->above_ground |= builder->track->props.items[j].layer == PROP_GROUND;
    }
    for (int i = 0; i < map->object_count; i++)
        if (!add_object(builder, &map->objects[i]))
            return tilemap_failure(builder->error, &map->objects[i], "%s", builder->error->message);
    return builder->track->ground.sprite ||
           failure(
               builder->error,
               "it has no ground; fill a tile layer with a ground tile that is a whole picture");
}

void track_note(struct tilemap *map)
{
    for (const struct tilemap_tile *tile = map->tiles; tile < map->tiles + map->tile_count;
         tile++) {
        enum prop_layer layer;
        struct error has_no_class;
        if (!tile->used || !choose_layer(tile->type, &layer, &has_no_class))
            continue;
        const char *picture = tilemap_file_name(tile->image);
        if (layer == PROP_ROAD && tile->shape_count > 1)
            tilemap_add_note(map,
                             "tile %d (%s): only the first collision shape of a road is played",
                             tile->id, picture);
        else if (layer != PROP_ROAD && layer != PROP_SCENERY && tile->shape_count > 0)
            tilemap_add_note(map,
                             "tile %d (%s): the collision shapes of the class %s are not played",
                             tile->id, picture, tile->type);
    }
}
