#include "games/race/track/track.h"

#include <stdlib.h>

#include "games/race/track/track_builder.h"

static const float SCENERY_BOUNCE = 0.6f;

static bool build(struct track_builder *builder)
{
    const struct tilemap *map = builder->map;
    struct track *track = builder->track;
    track->area = (struct rect){map->origin.x, map->origin.y, map->columns * map->cell_size.x,
                                map->rows * map->cell_size.y};
    if (track->area.width > TRACK_SIDE_MAX || track->area.height > TRACK_SIDE_MAX)
        return failure(builder->error, "it is %.0f by %.0f pixels; a track is at most %d each way",
                       track->area.width, track->area.height, TRACK_SIDE_MAX);
    const char *emblem = tilemap_text_property(map->properties, "emblem", NULL);
    track->emblem = emblem ? theme_named_sprite(builder->theme, "race", emblem) : NULL;
    if (emblem && !track->emblem)
        return failure(builder->error,
                       "the property \"emblem\": there is no picture \"%s\" in race/art", emblem);
    if (!track_add_props(builder))
        return false;
    props_index(&track->props, track->area);
    return track_add_course(builder);
}

struct track *track_create(const struct tilemap *map, const struct theme *theme,
                           struct error *error)
{
    struct track_builder builder = {
        .track = allocate(1, sizeof(struct track)),
        .map = map,
        .theme = theme,
        .sprites = allocate(map->tile_count + 1, sizeof(const char *)),
        .error = error,
    };
    if (!build(&builder)) {
        track_destroy(builder.track);
        builder.track = NULL;
    }
    free(builder.sprites);
    free(builder.owners);
    return builder.track;
}

void track_destroy(struct track *track)
{
    racing_line_finish(&track->line);
    props_finish(&track->props);
    free(track->colliders);
    free(track);
}

struct terrain track_terrain(const struct track *track, vec2 at)
{
    const struct prop *prop = props_under(&track->props, at);
    return (prop ? prop : &track->ground)->terrain;
}

struct physics *track_create_physics(const struct track *track, struct physics_options options)
{
    struct physics *physics = physics_create(options);
    for (int i = 0; i < track->collider_count; i++)
        body_create(physics, &(struct body_spec){.hull = track->colliders[i].hull,
                                                 .motion.at = track->colliders[i].at,
                                                 .bounce = SCENERY_BOUNCE,
                                                 .tag = RACERS + i});
    return physics;
}
