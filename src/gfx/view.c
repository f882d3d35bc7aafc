#include "gfx/view.h"

#include "gfx/raster/box.h"

static struct view screen_in(struct draw_list *list, struct box frame, struct box clip)
{
    const float width = MAX(frame.right - frame.left, 1);
    const float height = MAX(frame.bottom - frame.top, 1);
    const float scale = MIN(width, height) / SCREEN_UNITS;
    return (struct view){
        .list = list,
        .bounds = {0, 0, width / scale, height / scale},
        .origin = vec(frame.left, frame.top),
        .scale = scale,
        .art_density = SCREEN_ART_DENSITY,
        .clip = box_intersect(frame, clip),
    };
}

struct view view_of_screen(struct draw_list *list, int width, int height)
{
    const struct box whole = {0, 0, width, height};
    return screen_in(list, whole, whole);
}

struct view view_inset(const struct view *view, struct rect area)
{
    // Size and position are rounded separately, so that a sliding inset keeps its scale.
    struct box frame = view_to_box(view, area);
    frame.right = frame.left + (int)lrintf(area.width * view->scale);
    frame.bottom = frame.top + (int)lrintf(area.height * view->scale);
    return screen_in(view->list, frame, view->clip);
}

struct view view_camera(const struct view *view, struct rect must_see, vec2 slack,
                        float art_density)
{
    const struct rect window = view->bounds;
    const float zoom = fminf(window.width / must_see.width, window.height / must_see.height);
    struct view camera = *view;
    camera.scale *= zoom;
    camera.art_density = art_density;
    camera.bounds.width = window.width / zoom;
    camera.bounds.height = window.height / zoom;
    camera.bounds.x = must_see.x - (camera.bounds.width - must_see.width) * slack.x;
    camera.bounds.y = must_see.y - (camera.bounds.height - must_see.height) * slack.y;
    camera.origin = vec_sub(view_to_pixels(view, rect_point(window, 0, 0)),
                            vec_scale(rect_point(camera.bounds, 0, 0), camera.scale));
    return camera;
}

struct view view_clip(const struct view *view, struct rect area)
{
    struct view clipped = *view;
    clipped.clip = box_intersect(view->clip, view_to_box(view, area));
    return clipped;
}

struct view view_shift(const struct view *view, vec2 by)
{
    struct view shifted = *view;
    shifted.origin = view_to_pixels(view, by);
    return shifted;
}

struct view view_pan(const struct view *view, vec2 by)
{
    struct view panned = view_shift(view, vec_scale(by, -1));
    panned.bounds = rect_shift(view->bounds, by);
    return panned;
}

vec2 view_convert(const struct view *from, vec2 point, const struct view *to)
{
    return vec_scale(vec_sub(view_to_pixels(from, point), to->origin), 1 / to->scale);
}

vec2 view_to_pixels(const struct view *view, vec2 point)
{
    return vec_add(view->origin, vec_scale(point, view->scale));
}

struct box view_to_box(const struct view *view, struct rect area)
{
    const vec2 first = view_to_pixels(view, rect_point(area, 0, 0));
    const vec2 last = view_to_pixels(view, rect_point(area, 1, 1));
    return (struct box){nearest_pixel(first.x), nearest_pixel(first.y), nearest_pixel(last.x),
                        nearest_pixel(last.y)};
}
