// Round shapes are prepared in white, and tinted as they are drawn.
#include "gfx/compose/draw_list.h"
#include "gfx/draw.h"

// A capsule's radius is kept to this fraction of a pixel.
enum { RADIUS_STEPS = 4 };

static void add_capsule(const struct view *view, struct capsule capsule, int x, int y, colour fill,
                        bool may_be_late)
{
    const int steps = nearest_pixel(capsule.radius * RADIUS_STEPS);
    capsule.radius = (float)steps / RADIUS_STEPS;
    if (steps <= 0 || fill >> 24 == 0)
        return;
    const struct raster_request request = {
        .params = {RASTER_CAPSULE, .capsule = capsule},
        .x = x,
        .y = y,
        .box = box_shift(capsule_extent(capsule), x, y),
        .anchor = vec(x, y),
        .fallback_radius = may_be_late ? capsule.radius : 0,
    };
    draw_list_add_request(view->list, &request, view->clip, fill, false);
}

static void add_line(const struct view *view, vec2 from, vec2 to, float width, colour fill,
                     bool may_be_late)
{
    from = view_to_pixels(view, from);
    to = view_to_pixels(view, to);
    const int x = nearest_pixel(from.x), y = nearest_pixel(from.y);
    const struct capsule capsule = {nearest_pixel(to.x) - x, nearest_pixel(to.y) - y,
                                    width / 2 * view->scale};
    add_capsule(view, capsule, x, y, fill, may_be_late);
}

void draw_line(const struct view *view, vec2 from, vec2 to, float width, colour fill)
{
    add_line(view, from, to, width, fill, false);
}

void draw_disc(const struct view *view, vec2 centre, float radius, colour fill)
{
    add_line(view, centre, centre, 2 * radius, fill, true);
}

static void add_fill(const struct view *view, struct box box, colour fill)
{
    draw_list_add_fill(view->list, box_intersect(box, view->clip), fill);
}

void draw_rect(const struct view *view, struct rect area, colour fill)
{
    add_fill(view, view_to_box(view, area), fill);
}

void draw_round_rect(const struct view *view, struct rect area, float radius, colour fill)
{
    const struct box box = view_to_box(view, area);
    if (box_is_empty(box))
        return;
    const int room = MIN(box.right - box.left, box.bottom - box.top) / 2;
    const int corner = CLAMP(nearest_pixel(radius * view->scale), 0, room);
    const struct box inner = {box.left + corner, box.top + corner, box.right - corner,
                              box.bottom - corner};
    add_fill(view, (struct box){inner.left, box.top, inner.right, inner.top}, fill);
    add_fill(view, (struct box){box.left, inner.top, box.right, inner.bottom}, fill);
    add_fill(view, (struct box){inner.left, inner.bottom, inner.right, box.bottom}, fill);
    for (int i = 0; i < 4; i++) {
        const bool right = i & 1, bottom = i & 2;
        struct view quarter = *view;
        quarter.clip =
            box_intersect(view->clip, box_at(right ? inner.right : box.left,
                                             bottom ? inner.bottom : box.top, corner, corner));
        add_capsule(&quarter, (struct capsule){.radius = corner}, right ? inner.right : inner.left,
                    bottom ? inner.bottom : inner.top, fill, false);
    }
}

void draw_gradient(const struct view *view, struct rect area, colour top, colour bottom)
{
    draw_list_add_gradient(view->list, view_to_box(view, area), view->clip, top, bottom);
}
