#include "gfx/bitmap.h"
#include "gfx/draw.h"
#include "gfx/list.h"
#include "gfx/sprites.h"

// A turning sprite's corners move by about this much from one prepared angle to the next.
static const float ANGLE_STEP_PIXELS = 1.5f;

// A sprite that is to be drawn, and how.
struct subject {
    const struct view *view;
    struct sprite *sprite;
    struct box part; // of its master
    vec2 size;       // on the screen, in pixels, before any pose
    colour tint;
    bool additive, mirror_x, mirror_y;
    enum rotation turn;
};

// Returns NULL if there is no such sprite.
static struct sprite *find_sprite(const struct view *view, const char *name)
{
    struct sprite *sprite = sprites_find(view->list->sprites, name);
    view->list->missing_sprites += !sprite;
    return sprite;
}

// Returns at least one pixel, and none outside the master.
static struct box master_part(vec2 size, struct rect shares)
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

// Returns false if there is no such sprite, or not yet.
static bool subject_init(struct subject *subject, const struct view *view, const char *name,
                         struct pose pose)
{
    *subject = (struct subject){
        .view = view,
        .sprite = find_sprite(view, name),
        .tint = pose.tint ? pose.tint : COLOUR_WHITE,
        .additive = pose.additive,
        .mirror_x = pose.scale.x < 0,
        .mirror_y = pose.scale.y < 0,
        .turn = nearest_pixel(pose.angle / (TAU / 4)) & 3,
    };
    if (!subject->sprite || !supply_has_sprite(&view->list->supply, subject->sprite))
        return false;
    if (pose.fade > 0)
        subject->tint = colour_fade(subject->tint, 1 - pose.fade);
    const struct box part = subject->part = master_part(sprite_size(subject->sprite), pose.part);
    subject->size = vec_scale(vec(part.right - part.left, part.bottom - part.top),
                              view->scale / view->art_density);
    return true;
}

static void add_wish(const struct subject *subject, const struct wish *wish)
{
    list_add_wish(subject->view->list, wish, subject->view->clip, subject->tint, subject->additive);
}

static struct wish wish_over(struct recipe recipe, struct box box)
{
    return (struct wish){recipe, .x = box.left, .y = box.top, .box = box};
}

// Stretches `part` of the sprite over `box`.
static struct wish wish_stretched(const struct subject *subject, struct box part, struct box box)
{
    return wish_over(
        (struct recipe){RECIPE_STRETCHED, subject->sprite, part,
                        .stretched = {box.right - box.left, box.bottom - box.top, subject->mirror_x,
                                      subject->mirror_y, subject->turn}},
        box);
}

static void add_stretched(const struct subject *subject, struct box part, struct box box)
{
    const struct wish wish = wish_stretched(subject, part, box);
    add_wish(subject, &wish);
}

static struct box box_around(vec2 centre, vec2 size)
{
    return box_at(nearest_pixel(centre.x - size.x / 2), nearest_pixel(centre.y - size.y / 2),
                  nearest_pixel(size.x), nearest_pixel(size.y));
}

static struct wish wish_turned(const struct subject *subject, vec2 centre, vec2 size, float angle)
{
    const vec2 mirrored =
        vec(subject->mirror_x ? -size.x : size.x, subject->mirror_y ? -size.y : size.y);
    return wish_over(
        (struct recipe){RECIPE_TURNED, subject->sprite, subject->part, .turned = {mirrored, angle}},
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
    struct subject subject;
    if (!subject_init(&subject, view, name, pose))
        return;
    const vec2 size = vec(nearest_pixel(subject.size.x * (pose.scale.x ? fabsf(pose.scale.x) : 1)),
                          nearest_pixel(subject.size.y * (pose.scale.y ? fabsf(pose.scale.y) : 1)));
    if (size.x < 1 || size.y < 1 || subject.tint >> 24 == 0)
        return;
    centre = view_to_pixels(view, centre);

    const int per_quarter = (int)ceilf(TAU / 8 * vec_length(size) / ANGLE_STEP_PIXELS);
    const int step = wrap(nearest_pixel(pose.angle / (TAU / 4) * per_quarter), 4 * per_quarter);
    const vec2 upright = rotation_swaps_axes(subject.turn) ? vec(size.y, size.x) : size;
    struct wish wish = step % per_quarter
                           ? wish_turned(&subject, centre, size, TAU / 4 * step / per_quarter)
                           : wish_stretched(&subject, subject.part, box_around(centre, upright));
    wish.anchor = centre;
    wish.loose_within = MAX(size.x, size.y);
    add_wish(&subject, &wish);
}

void draw_sprite_over(const struct view *view, const char *name, struct rect area, struct pose pose)
{
    struct subject subject;
    if (subject_init(&subject, view, name, pose))
        add_stretched(&subject, subject.part, view_to_box(view, area));
}

// Returns where copy number `index` starts. The origin is rounded apart from the distance to it,
// so that each copy keeps its size as the pattern moves.
static int copy_edge(float origin, float period, int index)
{
    return nearest_pixel(origin) + nearest_pixel(period * index);
}

static int copy_before(float origin, float period, int position)
{
    return nearest_pixel((position - origin) / period) - 2;
}

// Returns where to lay out copies. Those that are clipped away are thereby prepared ahead.
static struct box span_of(const struct view *view)
{
    const struct box whole = view_to_box(view, view->bounds);
    return box_is_empty(view->clip) ? whole : box_join(whole, view->clip);
}

// Copies differ in size by a pixel. So that one stamp serves them all, the smaller are cut short.
static void add_copy(const struct subject *subject, struct box box, vec2 period, struct box span)
{
    const struct box largest =
        box_at(box.left, box.top, nearest_pixel(period.x + 0.49f), nearest_pixel(period.y + 0.49f));
    const struct wish wish = wish_stretched(subject, subject->part, box_join(box, largest));
    if (!box_is_empty(box_intersect(box, span)))
        list_add_wish(subject->view->list, &wish, box_intersect(box, subject->view->clip),
                      subject->tint, false);
}

void draw_pattern(const struct view *view, const char *name, struct rect area, vec2 origin,
                  colour tint)
{
    const struct view inside = view_clip(view, area);
    const struct box span = box_intersect(span_of(view), view_to_box(view, area));
    struct subject subject;
    if (!subject_init(&subject, &inside, name, (struct pose){.tint = tint}) || box_is_empty(span))
        return;
    const vec2 at = view_to_pixels(view, origin);
    const vec2 period = vec(fmaxf(subject.size.x, 1), fmaxf(subject.size.y, 1));
    const int last_row = copy_before(at.y, period.y, span.bottom) + 3;
    const int last_column = copy_before(at.x, period.x, span.right) + 3;
    for (int row = copy_before(at.y, period.y, span.top); row <= last_row; row++) {
        for (int column = copy_before(at.x, period.x, span.left); column <= last_column; column++) {
            const struct box box = {
                copy_edge(at.x, period.x, column), copy_edge(at.y, period.y, row),
                copy_edge(at.x, period.x, column + 1), copy_edge(at.y, period.y, row + 1)};
            add_copy(&subject, box, period, span);
        }
    }
}

void draw_strip(const struct view *view, const char *name, vec2 origin, colour tint)
{
    struct subject subject;
    if (!subject_init(&subject, view, name, (struct pose){.tint = tint}) || subject.size.x < 1)
        return;
    const vec2 at = view_to_pixels(view, origin);
    const float period = subject.size.x;
    const struct box span = span_of(view);
    const float first = span.left - period + fmodf(at.x - span.left, period);
    const int copies = (int)((span.right - span.left) / period) + 3;
    for (int i = 0; i < copies; i++) {
        const int start = nearest_pixel((first + period * i) * STRIP_PHASES);
        const int end = nearest_pixel((first + period * (i + 1)) * STRIP_PHASES);
        const int phase = wrap(start, STRIP_PHASES);
        const struct box box = {(start - phase) / STRIP_PHASES, nearest_pixel(at.y),
                                (end - wrap(end, STRIP_PHASES)) / STRIP_PHASES,
                                nearest_pixel(at.y + subject.size.y)};
        const struct wish wish = wish_over(
            (struct recipe){RECIPE_STRIP, subject.sprite, .strip = {subject.size, phase}}, box);
        if (!box_is_empty(box_intersect(box, span)))
            list_add_wish(view->list, &wish, box_intersect(box, view->clip), subject.tint, false);
    }
}

void draw_nine_slice(const struct view *view, const char *name, struct rect area, float corner,
                     colour tint)
{
    struct subject subject;
    if (!subject_init(&subject, view, name, (struct pose){.tint = tint}))
        return;
    const struct box whole = subject.part, box = view_to_box(view, area);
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
            add_stretched(&subject,
                          (struct box){from_x[x], from_y[y], from_x[x + 1], from_y[y + 1]},
                          (struct box){to_x[x], to_y[y], to_x[x + 1], to_y[y + 1]});
}
