#include "gfx/draw.h"

#include "gfx/compose/draw_list.h"
#include "gfx/image/sprites.h"
#include "gfx/raster/bitmap.h"

// A turning sprite's corners move by about this much from one cached angle to the next.
static const float ANGLE_STEP_PIXELS = 1.5f;

// A sprite that is to be drawn, and how.
struct sprite_draw {
    const struct view *view;
    struct sprite *sprite;
    struct box part; // of its image, in pixels
    vec2 size;       // on the screen, in pixels, before any pose
    colour tint;
    bool additive;
    struct orientation to;
};

// Returns NULL if there is no such sprite.
static struct sprite *find_sprite(const struct view *view, const char *name)
{
    struct sprite *sprite = sprites_find(view->list->sprites, name);
    view->list->missing_sprites += !sprite;
    return sprite;
}

// Returns at least one pixel, and none outside the image.
static struct box part_in_pixels(vec2 size, struct rect shares)
{
    const int width = (int)size.x, height = (int)size.y;
    if (shares.width <= 0 || shares.height <= 0)
        return (struct box){0, 0, width, height};
    const int left = CLAMP(nearest_pixel(shares.x * width), 0, width - 1);
    const int top = CLAMP(nearest_pixel(shares.y * height), 0, height - 1);
    return (struct box){left, top,
                        CLAMP(nearest_pixel((shares.x + shares.width) * width), left + 1, width),
                        CLAMP(nearest_pixel((shares.y + shares.height) * height), top + 1, height)};
}

// Returns false if there is no such sprite, or the loader thread has yet to decode it.
static bool sprite_draw_init(struct sprite_draw *draw, const struct view *view, const char *name,
                             struct pose pose)
{
    *draw = (struct sprite_draw){
        .view = view,
        .sprite = find_sprite(view, name),
        .tint = pose.tint ? pose.tint : COLOUR_WHITE,
        .additive = pose.additive,
        .to = {pose.scale.x < 0, pose.scale.y < 0, nearest_pixel(pose.angle / (TAU / 4)) & 3},
    };
    if (!draw->sprite || !sprite_cache_has_sprite(&view->list->cache, draw->sprite))
        return false;
    if (pose.fade > 0)
        draw->tint = colour_fade(draw->tint, 1 - pose.fade);
    const struct box part = draw->part = part_in_pixels(sprite_size(draw->sprite), pose.part);
    draw->size = vec_scale(vec(part.right - part.left, part.bottom - part.top),
                           view->scale / view->art_density);
    return true;
}

static struct raster_request request_over(struct raster_params params, struct box box)
{
    return (struct raster_request){params, .x = box.left, .y = box.top, .box = box};
}

// Stretches `part` of the sprite over `box`.
static struct raster_request request_stretched(const struct sprite_draw *draw, struct box part,
                                               struct box box)
{
    const struct raster_params params = {
        RASTER_STRETCHED, draw->sprite, part,
        .stretched = {box.right - box.left, box.bottom - box.top, draw->to}};
    return request_over(params, box);
}

// Draws what lies inside both `box` and the view's clip.
static void add_request(const struct sprite_draw *draw, struct raster_request request,
                        struct box box)
{
    draw_list_add_request(draw->view->list, &request, box_intersect(box, draw->view->clip),
                          draw->tint, draw->additive);
}

static void add_stretched(const struct sprite_draw *draw, struct box part, struct box box)
{
    add_request(draw, request_stretched(draw, part, box), draw->view->clip);
}

static struct box box_around(vec2 centre, vec2 size)
{
    return box_at(nearest_pixel(centre.x - size.x / 2), nearest_pixel(centre.y - size.y / 2),
                  nearest_pixel(size.x), nearest_pixel(size.y));
}

static struct raster_request request_turned(const struct sprite_draw *draw, vec2 centre, vec2 size,
                                            float angle)
{
    const vec2 mirrored =
        vec(draw->to.mirror_x ? -size.x : size.x, draw->to.mirror_y ? -size.y : size.y);
    return request_over((struct raster_params){RASTER_TURNED, draw->sprite, draw->part,
                                               .turned = {mirrored, angle}},
                        box_around(centre, bitmap_turned_size(size, angle)));
}

vec2 draw_sprite_size(const struct view *view, const char *name)
{
    struct sprite *sprite = find_sprite(view, name);
    return sprite ? vec_scale(sprite_size(sprite), 1 / view->art_density) : vec(1, 1);
}

void draw_sprite(const struct view *view, const char *name, vec2 centre)
{
    draw_sprite_posed(view, name, centre, (struct pose){0});
}

void draw_sprite_posed(const struct view *view, const char *name, vec2 centre, struct pose pose)
{
    struct sprite_draw draw;
    if (!sprite_draw_init(&draw, view, name, pose))
        return;
    const vec2 size = vec(nearest_pixel(draw.size.x * (pose.scale.x ? fabsf(pose.scale.x) : 1)),
                          nearest_pixel(draw.size.y * (pose.scale.y ? fabsf(pose.scale.y) : 1)));
    if (size.x < 1 || size.y < 1 || draw.tint >> 24 == 0)
        return;
    centre = view_to_pixels(view, centre);

    const int per_quarter = (int)ceilf(TAU / 8 * vec_length(size) / ANGLE_STEP_PIXELS);
    const int step = wrap(nearest_pixel(pose.angle / (TAU / 4) * per_quarter), 4 * per_quarter);
    const vec2 upright = rotation_swaps_axes(draw.to.turn) ? vec(size.y, size.x) : size;
    struct raster_request request =
        step % per_quarter ? request_turned(&draw, centre, size, TAU / 4 * step / per_quarter)
                           : request_stretched(&draw, draw.part, box_around(centre, upright));
    request.anchor = centre;
    request.fallback_radius = MAX(size.x, size.y);
    add_request(&draw, request, view->clip);
}

void draw_sprite_over(const struct view *view, const char *name, struct rect area, struct pose pose)
{
    struct sprite_draw draw;
    if (sprite_draw_init(&draw, view, name, pose))
        add_stretched(&draw, draw.part, view_to_box(view, area));
}

// Returns where copy number `index` starts. The origin and the offset are rounded separately,
// so that each copy keeps its size as the pattern moves.
static int copy_edge(float origin, float period, int index)
{
    return nearest_pixel(origin) + nearest_pixel(period * index);
}

static int copy_before(float origin, float period, int position)
{
    return nearest_pixel((position - origin) / period) - 2;
}

// Returns the area to cover with copies. It ignores the clip, so that hidden ones are prefetched.
static struct box span_of(const struct view *view)
{
    const struct box whole = view_to_box(view, view->bounds);
    return box_is_empty(view->clip) ? whole : box_join(whole, view->clip);
}

// Rounding makes copies differ by a pixel. All share the largest one's raster, and clip it.
static void add_copy(const struct sprite_draw *draw, struct box box, vec2 period, struct box span)
{
    const struct box largest =
        box_at(box.left, box.top, nearest_pixel(period.x + 0.49f), nearest_pixel(period.y + 0.49f));
    if (!box_is_empty(box_intersect(box, span)))
        add_request(draw, request_stretched(draw, draw->part, box_join(box, largest)), box);
}

void draw_pattern(const struct view *view, const char *name, struct rect area, vec2 origin,
                  colour tint)
{
    const struct view inside = view_clip(view, area);
    const struct box span = box_intersect(span_of(view), view_to_box(view, area));
    struct sprite_draw draw;
    if (!sprite_draw_init(&draw, &inside, name, (struct pose){.tint = tint}) || box_is_empty(span))
        return;
    const vec2 at = view_to_pixels(view, origin);
    const vec2 period = vec(fmaxf(draw.size.x, 1), fmaxf(draw.size.y, 1));
    const int last_row = copy_before(at.y, period.y, span.bottom) + 3;
    const int last_column = copy_before(at.x, period.x, span.right) + 3;
    for (int row = copy_before(at.y, period.y, span.top); row <= last_row; row++) {
        for (int column = copy_before(at.x, period.x, span.left); column <= last_column; column++) {
            const struct box box = {
                copy_edge(at.x, period.x, column), copy_edge(at.y, period.y, row),
                copy_edge(at.x, period.x, column + 1), copy_edge(at.y, period.y, row + 1)};
            add_copy(&draw, box, period, span);
        }
    }
}

void draw_strip(const struct view *view, const char *name, vec2 origin, colour tint)
{
    struct sprite_draw draw;
    if (!sprite_draw_init(&draw, view, name, (struct pose){.tint = tint}) || draw.size.x < 1)
        return;
    const vec2 at = view_to_pixels(view, origin);
    const float period = draw.size.x;
    const struct box span = span_of(view);
    const float first = span.left - period + fmodf(at.x - span.left, period);
    const int copies = (int)((span.right - span.left) / period) + 3;
    for (int i = 0; i < copies; i++) {
        const int start = nearest_pixel((first + period * i) * STRIP_PHASES);
        const int end = nearest_pixel((first + period * (i + 1)) * STRIP_PHASES);
        const int phase = wrap(start, STRIP_PHASES);
        const struct box box = {(start - phase) / STRIP_PHASES, nearest_pixel(at.y),
                                (end - wrap(end, STRIP_PHASES)) / STRIP_PHASES,
                                nearest_pixel(at.y + draw.size.y)};
        const struct raster_params params = {RASTER_STRIP, draw.sprite,
                                             .strip = {draw.size, phase}};
        if (!box_is_empty(box_intersect(box, span)))
            add_request(&draw, request_over(params, box), box);
    }
}

void draw_nine_slice(const struct view *view, const char *name, struct rect area, float corner,
                     colour tint)
{
    struct sprite_draw draw;
    if (!sprite_draw_init(&draw, view, name, (struct pose){.tint = tint}))
        return;
    const struct box whole = draw.part, box = view_to_box(view, area);
    const int cut = CLAMP(nearest_pixel(corner * view->art_density), 0,
                          (MIN(whole.right, whole.bottom) - 1) / 2);
    const int room = MIN(box.right - box.left, box.bottom - box.top) / 2;
    const int edge = cut > 0 ? MIN(nearest_pixel(corner * view->scale), room) : 0;
    const int from_x[] = {0, cut, whole.right - cut, whole.right};
    const int from_y[] = {0, cut, whole.bottom - cut, whole.bottom};
    const int to_x[] = {box.left, box.left + edge, box.right - edge, box.right};
    const int to_y[] = {box.top, box.top + edge, box.bottom - edge, box.bottom};
    for (int y = 0; y < 3 && room >= 0; y++)
        for (int x = 0; x < 3; x++)
            add_stretched(&draw, (struct box){from_x[x], from_y[y], from_x[x + 1], from_y[y + 1]},
                          (struct box){to_x[x], to_y[y], to_x[x + 1], to_y[y + 1]});
}

// Round shapes are rasterised in white and tinted. Their radius is rounded to 1/4 of a pixel.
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

// A line of text is one raster, so that it fades as a whole. To keep the rasters few, its size is
// rounded to 1/2 of a pixel, and its outline to 1/64 of its size.
enum { SIZE_STEPS = 2, EDGE_STEPS = 64 };

static const float SHADOW_OFFSET = 0.08f;

// Returns the outline's thickness as a fraction of a size in screen units. It grows more slowly
// than the letters do, so that small text stands out and large text stays open.
static float edge_for(float size)
{
    return fminf(0.07f + 1.9f / size, 0.22f);
}

float draw_text_width(const struct view *view, const char *text, struct text_style style)
{
    const float width =
        text_raster_measure(view->list->cache.rasteriser.font_stack, text) * style.size;
    return style.max_width > 0 ? fminf(width, style.max_width) : width;
}

void draw_text(const struct view *view, const char *text, vec2 at, struct text_style style)
{
    const float length = text_raster_measure(view->list->cache.rasteriser.font_stack, text);
    const uint32_t opacity = MAX(style.fill >> 24, style.outline >> 24);
    if (style.max_width > 0 && length * style.size > style.max_width)
        style.size = style.max_width / length;
    const int steps = nearest_pixel(style.size * view->scale * SIZE_STEPS - 0.49f);
    if (length <= 0 || steps < SIZE_STEPS || !opacity)
        return;

    const float size = (float)steps / SIZE_STEPS, width = length * size;
    const float before = style.align == ALIGN_LEFT ? 0 : style.align == ALIGN_RIGHT ? 1 : 0.5f;
    at = view_to_pixels(view, at);
    const int x = nearest_pixel(at.x - width * before), y = nearest_pixel(at.y + size / 2);

    // Opacity, and plain text's colour, go in the tint, so that fading text reuses one raster.
    struct text_raster_style look = {.size = size, .fill = COLOUR_WHITE};
    colour tint = style.fill;
    if (style.outline) {
        const float unit = view->scale * SCREEN_ART_DENSITY / view->art_density;
        look.edge = roundf(edge_for(size / unit) * EDGE_STEPS) / EDGE_STEPS;
        look.drop = SHADOW_OFFSET;
        look.fill = pixel_scale(style.fill | 0xff000000, (style.fill >> 24) * 255 / opacity);
        look.outline =
            pixel_scale(style.outline | 0xff000000, (style.outline >> 24) * 255 / opacity);
        tint = opacity << 24 | 0xffffff;
    }
    const int reach = nearest_pixel(size);
    const struct raster_request request = {
        .params = {RASTER_TEXT, .text = {text, look}},
        .x = x,
        .y = y,
        .box = {x - reach, y - 2 * reach, x + nearest_pixel(width) + reach, y + reach},
        .anchor = at,
        .fallback_radius = size,
    };
    draw_list_add_request(view->list, &request, view->clip, tint, false);
}
