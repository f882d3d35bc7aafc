
#include "base/text.h"
#include "games/race/track_builder.h"

static const char *const POWER_CLASSES[POWER_COUNT] = {"boost", "shield", "oil"};

static const float CLOSED_WITHIN = 48; // of each other, a polyline's ends count as joined
static const float ROOM_STEP = 8, ROOM_MAX = 280;
static const float GRID_LENGTH_MAX = 1500;

// The scenery is tested in the same physics that will stop the rovers.
struct survey {
    const struct track_builder *builder;
    struct physics *physics;
};

static enum power power_of(const char *class)
{
    enum power power = 0;
    while (power < POWER_COUNT && !text_equal(class, POWER_CLASSES[power]))
        power++;
    return power;
}

bool track_is_course_class(const char *class)
{
    return text_equal(class, "line") || text_equal(class, "start") || power_of(class) < POWER_COUNT;
}

// Says whether a rover can go from one point to the other, and if not, what is in the way.
static bool is_clear(const struct survey *survey, vec2 from, vec2 to)
{
    struct error *error = survey->builder->error;
    struct sweep_hit hit;
    if (!physics_sweep(survey->physics, from, to, ROVER_WIDTH / 2, &hit))
        return true;
    const struct map_object *owner = survey->builder->owners[hit.tag - RACERS];
    if (!owner)
        return failure(error, "it crosses scenery at %.0f, %.0f", hit.at.x, hit.at.y);
    return failure(error, "it crosses scenery, object %d (%s), at %.0f, %.0f", owner->id,
                   owner->type, hit.at.x, hit.at.y);
}

static float room_beside(const struct survey *survey, const struct station *station, float side)
{
    float room = 0;
    while (room < ROOM_MAX &&
           track_footing(survey->builder->track, station_beside(station, side * (room + ROOM_STEP)))
               .road)
        room += ROOM_STEP;
    struct sweep_hit hit;
    if (physics_sweep(survey->physics, station->at, station_beside(station, side * room), ROOM_STEP,
                      &hit))
        room *= hit.fraction;
    return room;
}

static bool lay_line(const struct survey *survey, const struct map_object *object)
{
    struct track *track = survey->builder->track;
    struct error *error = survey->builder->error;
    struct line *line = &track->line;
    if (!object->points)
        return failure(error, "the racing line must be a polygon");
    const float gap = vec_distance(object->points[0], object->points[object->point_count - 1]);
    if (object->shape == MAP_POLYLINE && gap > CLOSED_WITHIN)
        return failure(error, "it is open, its ends %.0f pixels apart; end it on its first point",
                       gap);
    if (!line_init(line, object->points, object->point_count - (gap <= CLOSED_WITHIN)))
        return failure(error, "it is %.0f pixels long; a lap must be %d to %d", line->length,
                       LINE_LENGTH_MIN, LINE_LENGTH_MAX);

    for (int i = 0; i < line->count; i++) {
        struct station *station = &line->stations[i];
        const struct footing footing = track_footing(track, station->at);
        if (!footing.road || !rect_contains(track->area, station->at))
            return failure(error, "it leaves the road at %.0f, %.0f", station->at.x, station->at.y);
        if (!is_clear(survey, station->at, line->stations[(i + 1) % line->count].at))
            return false;
        station->grip = footing.grip;
        station->left = room_beside(survey, station, -1);
        station->right = room_beside(survey, station, 1);
    }
    line_complete(line);
    return true;
}

static bool add_line(const struct survey *survey)
{
    const struct map *map = survey->builder->map;
    struct error *error = survey->builder->error;
    const struct map_object *found = NULL;
    for (const struct map_object *object = map->objects; object < map->objects + map->object_count;
         object++) {
        if (!text_equal(object->type, "line"))
            continue;
        if (found)
            return map_failure(error, object, "object %d is already the racing line", found->id);
        found = object;
    }
    if (!found)
        return failure(error, "it has no racing line; draw a polygon and give it the class line");
    return lay_line(survey, found) || map_failure(error, found, "%s", error->message);
}

static float distance_to_line(const struct line *line, vec2 at)
{
    return line->length - line_locate(line, at, LINE_SEGMENTS / 2, LINE_SEGMENTS / 2).distance;
}

// Adds a start place to the `count` so far, keeping them in order.
static bool add_start(const struct survey *survey, vec2 at, int count)
{
    struct track *track = survey->builder->track;
    struct error *error = survey->builder->error;
    const struct line *line = &track->line;
    const float behind = distance_to_line(line, at);
    if (count == RACERS)
        return failure(error, "there are already %d start places", RACERS);
    if (!track_footing(track, at).road)
        return failure(error, "it is off the road");
    if (behind < ROVER_LENGTH / 2 || behind > GRID_LENGTH_MAX ||
        vec_distance(at, line_point(line, -behind, 0)) > ROOM_MAX)
        return failure(error, "it must be %.0f to %.0f pixels before the line's first point",
                       ROVER_LENGTH / 2, GRID_LENGTH_MAX);
    for (int i = 0; i < count; i++)
        if (vec_distance(at, track->starts[i]) < ROVER_LENGTH)
            return failure(error, "it is within %.0f pixels of another", ROVER_LENGTH);
    for (; count > 0 && distance_to_line(line, track->starts[count - 1]) > behind; count--)
        track->starts[count] = track->starts[count - 1];
    track->starts[count] = at;
    const vec2 axle =
        vec_scale(line_station(line, -behind)->along, (ROVER_LENGTH - ROVER_WIDTH) / 2);
    return is_clear(survey, vec_sub(at, axle), vec_add(at, axle));
}

static bool add_pickup(struct track *track, enum power power, vec2 at, struct error *error)
{
    if (track->pickup_count == TRACK_PICKUPS_MAX)
        return failure(error, "a track can have at most %d power-ups", TRACK_PICKUPS_MAX);
    track->pickups[track->pickup_count++] =
        (struct pickup){power, at, line_locate(&track->line, at, 0, LINE_SEGMENTS)};
    return true;
}

static bool add_places(const struct survey *survey)
{
    const struct map *map = survey->builder->map;
    struct error *error = survey->builder->error;
    int starts = 0;
    for (int i = 0; i < map->object_count; i++) {
        const struct map_object *object = &map->objects[i];
        const enum power power = power_of(object->type);
        bool added = true;
        if (text_equal(object->type, "start"))
            added = add_start(survey, object->centre, starts++);
        else if (power < POWER_COUNT)
            added = add_pickup(survey->builder->track, power, object->centre, error);
        if (!added)
            return map_failure(error, object, "%s", error->message);
    }
    return starts == RACERS ||
           failure(error, "it has %d start places, and needs %d", starts, RACERS);
}

bool track_add_course(struct track_builder *builder)
{
    // Chipmunk's tree grows lopsided when scenery comes in rows, as it does from Tiled.
    const struct physics_options grid = {.cell = 256};
    const struct survey survey = {builder, track_create_physics(builder->track, grid)};
    const bool added = add_line(&survey) && add_places(&survey);
    physics_destroy(survey.physics);
    return added;
}
