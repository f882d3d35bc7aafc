
#include "base/text.h"
#include "games/race/track/track_builder.h"

static const char *const POWER_CLASSES[POWER_COUNT] = {"boost", "shield", "oil"};

static const float CLOSED_WITHIN = 48; // of each other, a polyline's ends count as joined
static const float ROOM_STEP = 8, ROOM_MAX = 280;
static const float GRID_LENGTH_MAX = 1500;

// The scenery is tested in the same physics that will stop the rovers.
struct course_checker {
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
static bool is_clear(const struct course_checker *checker, vec2 from, vec2 to)
{
    struct error *error = checker->builder->error;
    struct sweep_hit hit;
    if (!physics_sweep(checker->physics, from, to, ROVER_WIDTH / 2, &hit))
        return true;
    const struct tilemap_object *owner = checker->builder->owners[hit.tag - RACERS];
    if (!owner)
        return failure(error, "it crosses scenery at %.0f, %.0f", hit.at.x, hit.at.y);
    return failure(error, "it crosses scenery, object %d (%s), at %.0f, %.0f", owner->id,
                   owner->type, hit.at.x, hit.at.y);
}

static float road_width_beside(const struct course_checker *checker,
                               const struct waypoint *waypoint, float side)
{
    float room = 0;
    while (room < ROOM_MAX && track_terrain(checker->builder->track,
                                            waypoint_beside(waypoint, side * (room + ROOM_STEP)))
                                  .road)
        room += ROOM_STEP;
    struct sweep_hit hit;
    if (physics_sweep(checker->physics, waypoint->at, waypoint_beside(waypoint, side * room),
                      ROOM_STEP, &hit))
        room *= hit.fraction;
    return room;
}

static bool lay_line(const struct course_checker *checker, const struct tilemap_object *object)
{
    struct track *track = checker->builder->track;
    struct error *error = checker->builder->error;
    struct racing_line *line = &track->line;
    if (!object->points)
        return failure(error, "the racing line must be a polygon");
    const float gap = vec_distance(object->points[0], object->points[object->point_count - 1]);
    if (object->shape == TILEMAP_POLYLINE && gap > CLOSED_WITHIN)
        return failure(error, "it is open, its ends %.0f pixels apart; end it on its first point",
                       gap);
    if (!racing_line_init(line, object->points, object->point_count - (gap <= CLOSED_WITHIN)))
        return failure(error, "it is %.0f pixels long; a lap must be %d to %d", line->length,
                       LINE_LENGTH_MIN, LINE_LENGTH_MAX);

    for (int i = 0; i < line->count; i++) {
        struct waypoint *waypoint = &line->waypoints[i];
        const struct terrain terrain = track_terrain(track, waypoint->at);
        if (!terrain.road || !rect_contains(track->area, waypoint->at))
            return failure(error, "it leaves the road at %.0f, %.0f", waypoint->at.x,
                           waypoint->at.y);
        if (!is_clear(checker, waypoint->at, line->waypoints[(i + 1) % line->count].at))
            return false;
        waypoint->grip = terrain.grip;
        waypoint->left = road_width_beside(checker, waypoint, -1);
        waypoint->right = road_width_beside(checker, waypoint, 1);
    }
    racing_line_complete(line);
    return true;
}

static bool add_line(const struct course_checker *checker)
{
    const struct tilemap *map = checker->builder->map;
    struct error *error = checker->builder->error;
    const struct tilemap_object *found = NULL;
    for (const struct tilemap_object *object = map->objects;
         object < map->objects + map->object_count; object++) {
        if (!text_equal(object->type, "line"))
            continue;
        if (found)
            return tilemap_failure(error, object, "object %d is already the racing line",
                                   found->id);
        found = object;
    }
    if (!found)
        return failure(error, "it has no racing line; draw a polygon and give it the class line");
    return lay_line(checker, found) || tilemap_failure(error, found, "%s", error->message);
}

static float distance_to_line(const struct racing_line *line, vec2 at)
{
    return line->length -
           racing_line_locate(line, at, LINE_SEGMENTS / 2, LINE_SEGMENTS / 2).distance;
}

// Adds a start place to the `count` so far, keeping them in order.
static bool add_start(const struct course_checker *checker, vec2 at, int count)
{
    struct track *track = checker->builder->track;
    struct error *error = checker->builder->error;
    const struct racing_line *line = &track->line;
    const float behind = distance_to_line(line, at);
    if (count == RACERS)
        return failure(error, "there are already %d start places", RACERS);
    if (!track_terrain(track, at).road)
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
        vec_scale(line_waypoint(line, -behind)->along, (ROVER_LENGTH - ROVER_WIDTH) / 2);
    return is_clear(checker, vec_sub(at, axle), vec_add(at, axle));
}

static bool add_pickup(struct track *track, enum power power, vec2 at, struct error *error)
{
    if (track->pickup_count == TRACK_PICKUPS_MAX)
        return failure(error, "a track can have at most %d power-ups", TRACK_PICKUPS_MAX);
    track->pickups[track->pickup_count++] =
        (struct pickup){power, at, racing_line_locate(&track->line, at, 0, LINE_SEGMENTS)};
    return true;
}

static bool add_places(const struct course_checker *checker)
{
    const struct tilemap *map = checker->builder->map;
    struct error *error = checker->builder->error;
    int starts = 0;
    for (int i = 0; i < map->object_count; i++) {
        const struct tilemap_object *object = &map->objects[i];
        const enum power power = power_of(object->type);
        bool added = true;
        if (text_equal(object->type, "start"))
            added = add_start(checker, object->centre, starts++);
        else if (power < POWER_COUNT)
            added = add_pickup(checker->builder->track, power, object->centre, error);
        if (!added)
            return tilemap_failure(error, object, "%s", error->message);
    }
    return starts == RACERS ||
           failure(error, "it has %d start places, and needs %d", starts, RACERS);
}

bool track_add_course(struct track_builder *builder)
{
    // Chipmunk's tree grows lopsided when scenery comes in rows, as it does from Tiled.
    const struct physics_options grid = {.cell = 256};
    const struct course_checker checker = {builder, track_create_physics(builder->track, grid)};
    const bool added = add_line(&checker) && add_places(&checker);
    physics_destroy(checker.physics);
    return added;
}
