#include "games/hop/view/scenery.h"

#include "base/ease.h"
#include "games/hop/rules/rules.h"
#include "gfx/draw.h"

static const float HEIGHT = 16 * HOP_TILE;
static const float SEEN_BEHIND = 28;
static const float HIGH_Y = -190, HORIZON_Y = -90, RAIL_Y = -62;
static const float COMET_EVERY_SECONDS = 7;
static const float TRAIN_REPEAT = 1400;

struct view hop_camera(const struct stage *stage, int players)
{
    const float behind = SEEN_BEHIND + (players - 1) * HOP_GOPHERS_APART;
    const float ahead = HOP_GOPHER_SIZE + (stage->preview ? HOP_SIGHT / 2 : HOP_SIGHT);
    const struct rect must_see = {-behind, -HEIGHT, behind + ahead, HEIGHT};
    return view_camera(&stage->view, must_see, vec(0.25f, 0.6f), HOP_ART_DENSITY);
}

static void draw_sky(const struct view *camera, const struct hop_scene *scene)
{
    const struct rect all = camera->bounds;
    const colour high = theme_colour(scene->theme, "hop/high");
    const struct rect upper = {all.x, all.y, all.width, HIGH_Y - all.y};
    draw_gradient(camera, upper, theme_colour(scene->theme, "hop/zenith"), high);
    draw_gradient(camera, (struct rect){all.x, HIGH_Y, all.width, HORIZON_Y - HIGH_Y}, high,
                  theme_colour(scene->theme, "hop/horizon"));
    draw_pattern(camera, "kit/stars", (struct rect){all.x, all.y, all.width, -140 - all.y},
                 vec(0, 0), COLOUR_WHITE);

    const float comet = fmodf(scene->seconds + 3, COMET_EVERY_SECONDS) / 1.2f;
    if (comet < 1)
        draw_sprite_posed(camera, "hop/comet",
                          vec_add(rect_point(upper, 0.7f, 0.2f), vec(-170 * comet, 50 * comet)),
                          (struct pose){.fade = 1 - ease_wave(comet, 2)});
    draw_sprite(camera, "kit/planet", vec(all.x + all.width * 0.16f, -176 - upper.height * 0.2f));
    draw_sprite(camera, "hop/earth", vec(all.x + all.width * 0.82f, -182));
}

void hop_scenery_draw(const struct view *camera, const struct hop_scene *scene)
{
    draw_sky(camera, scene);
    draw_strip(camera, "hop/ridges", vec(-60 - scene->scroll * 0.06f, -150), COLOUR_WHITE);
    draw_strip(camera, "hop/base", vec(-10 - scene->scroll * 0.16f, -146), COLOUR_WHITE);

    const float rail = scene->scroll * 0.34f;
    const float train =
        fmodf(scene->seconds * 130 - fmodf(rail, TRAIN_REPEAT) + TRAIN_REPEAT, TRAIN_REPEAT);
    draw_sprite(camera, "hop/train", vec(camera->bounds.x - 60 + train, RAIL_Y - 7));
    draw_strip(camera, "hop/rail", vec(-rail, RAIL_Y), COLOUR_WHITE);
}

void hop_scenery_draw_station(const struct view *camera)
{
    const struct rect all = camera->bounds;
    if (all.y < 2 * HIGH_Y)
        draw_sprite(camera, "hop/station",
                    vec(all.x + all.width * 0.4f, lerp(all.y, HIGH_Y, 0.58f)));
}

static const float OUTLINE = 1.4f;
static const float SAW_RADIUS = 12; // to the root of its teeth, so that a near miss looks like one
static const float SAW_REPEAT = TAU / 5;
static const float DEPTHS_HEIGHT = 192;

struct column_range {
    int first, end;
};

// Returns the columns in view. Each has a neighbour on either side.
static struct column_range in_view(const struct view *world, const struct hop_course *course)
{
    const int first = (int)floorf(world->bounds.x / HOP_TILE) - 1;
    const int end = first + (int)(world->bounds.width / HOP_TILE) + 4;
    return (struct column_range){MAX(first, MAX(course->count - HOP_COLUMNS_KEPT, 0) + 1),
                                 MIN(end, course->count - 1)};
}

static float top_of(const struct hop_course *course, int number)
{
    return -hop_course_column(course, number)->level * HOP_TILE;
}

static void draw_rock(const struct view *world, const struct hop_course *course,
                      struct column_range span)
{
    for (int start = span.first, end = start; start < span.end; start = end) {
        while (end < span.end && top_of(course, end) == top_of(course, start))
            end++;
        const float top = top_of(course, start) + 3;
        draw_pattern(world, "hop/rock",
                     (struct rect){start * HOP_TILE, top, (end - start) * HOP_TILE, 16 - top},
                     vec(0, 0), COLOUR_WHITE);
    }
    draw_strip(world, "hop/depths", vec(0, 0), COLOUR_WHITE);
}

// Draws the face of a column towards a lower neighbour, on the left (-1) or the right (1).
static void draw_face(const struct view *world, const struct theme *theme,
                      const struct hop_course *course, int number, int side)
{
    const float top = top_of(course, number) + 4, height = top_of(course, number + side) - top + 5;
    const float edge = (number + (side > 0)) * HOP_TILE, middle = top + height / 2;
    draw_rect(world, rect_around(vec(edge - side * 2, middle), 4, height),
              theme_colour(theme, side < 0 ? "hop/cliff-light" : "hop/cliff-shade"));
    draw_rect(world, rect_around(vec(edge, middle + 0.5f), OUTLINE, height + 1),
              theme_colour(theme, "kit/ink"));
}

static void draw_top(const struct view *world, const struct theme *theme,
                     const struct hop_course *course, int number)
{
    const float top = top_of(course, number);
    struct rect area = {number * HOP_TILE, top - 2, HOP_TILE, 14};
    const int drop = (top_of(course, number + 1) > top) - (top_of(course, number - 1) > top);
    if (drop) {
        draw_face(world, theme, course, number, drop);
        area.x -= drop < 0 ? 2 : 0;
        area.width += 2;
    }
    draw_sprite_over(world, drop ? "hop/crust-end" : "hop/crust", area,
                     (struct pose){.scale = vec(drop > 0 ? -1 : 1, 1)});

    const int wobble = hop_course_column(course, number)->wobble;
    if (wobble)
        draw_sprite_posed(world, "hop/wobble", vec(rect_centre(area).x, top - wobble / 2.0f),
                          (struct pose){.scale = vec(0.8f, wobble / 4.0f)});
}

void hop_scenery_draw_ground(const struct view *world, const struct hop_scene *scene,
                             const struct hop_course *course)
{
    const struct column_range span = in_view(world, course);
    const struct rect bedrock = {world->bounds.x, DEPTHS_HEIGHT - 1, world->bounds.width,
                                 world->bounds.height};
    draw_rock(world, course, span);
    draw_rect(world, bedrock, theme_colour(scene->theme, "hop/bedrock"));
    // From the bottom up, so that a cliff's face stands in front of the ground at its foot.
    for (int level = 1; level <= HOP_HIGHEST_LEVEL; level++)
        for (int i = span.first; i < span.end; i++)
            if (hop_course_column(course, i)->level == level)
                draw_top(world, scene->theme, course, i);
}

void hop_scenery_draw_saws(const struct view *world, const struct hop_scene *scene,
                           const struct hop_course *course, int moving_until, float drop)
{
    const struct column_range span = in_view(world, course);
    const float angle = SAW_REPEAT * floorf(fmodf(scene->seconds * 6, 1) * 10) / 10;
    for (int i = span.first; i < span.end; i++) {
        const int saw = hop_course_column(course, i)->saw;
        if (!saw)
            continue;
        const vec2 hub =
            vec((i + 0.5f) * HOP_TILE, (i < moving_until ? drop : 0) - saw - SAW_RADIUS);
        const struct rect arm = {hub.x - 4, world->bounds.y, 8, hub.y - 28 - world->bounds.y};
        draw_pattern(world, "hop/saw-arm", arm, vec(arm.x, hub.y), COLOUR_WHITE);
        draw_sprite_posed(world, "hop/saw", hub, (struct pose){.angle = angle});
        draw_sprite(world, "hop/saw-head", hub);
    }
}

void hop_scenery_draw_crystals(const struct view *world, const struct hop_scene *scene,
                               const struct hop_course *course, unsigned collectors)
{
    const struct column_range span = in_view(world, course);
    for (int i = span.first; i < span.end; i++) {
        const struct hop_column *column = hop_course_column(course, i);
        const float bob = 1.5f * ease_wave(scene->seconds - i * 0.15f, 1.3f);
        if (column->crystal && collectors & ~column->taken)
            draw_sprite(world, "hop/crystal", vec((i + 0.5f) * HOP_TILE, bob - column->crystal));
    }
}
