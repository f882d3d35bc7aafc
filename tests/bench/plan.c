#include "tests/bench/plan.h"

#include <pixman.h>
#include <stdlib.h>

#include "gfx/bitmap.h"
#include "gfx/list.h"

// About what a call costs, and what each of its rows does, in pixels filled.
enum { CALL_PIXELS = 1024, ROW_PIXELS = 48 };

// A slab at least this share of the screen is always worth drawing around.
enum { LARGE_SLAB_SHARE = 32 };

static void add(struct plan *plan, struct step step)
{
    if (box_is_empty(step.box))
        return;
    if (plan->count == plan->room) {
        plan->room = 2 * plan->room + 256;
        plan->steps = reallocate(plan->steps, plan->room, sizeof step);
    }
    plan->steps[plan->count++] = step;
}

static void add_fill(struct plan *plan, struct box box, pixel fill)
{
    add(plan,
        (struct step){pixel_is_opaque(fill) ? ACTION_FILL : ACTION_VEIL, box, .colour = fill});
}

static void add_sheet(struct plan *plan, struct sheet *sheet, int x, int y, struct box clip)
{
    for (struct slab *slab = sheet->slabs; slab < sheet->slabs + sheet->count; slab++) {
        const struct box whole =
            box_at(x + slab->box.left, y + slab->box.top, slab->pixels.width, slab->pixels.height);
        const struct box box = box_intersect(whole, clip);
        add(plan, (struct step){slab->action, box, slab->colour,
                                slab->action == ACTION_FILL ? NULL : slab, box.left - whole.left,
                                box.top - whole.top});
    }
}

static void add_layer(struct plan *plan, const struct frame *frame, const struct layer *layer,
                      struct sheets *sheets)
{
    const struct box box = layer->box;
    if (layer->kind == LAYER_FILL) {
        add_fill(plan, box, layer->tint);
    } else if (layer->kind == LAYER_IMAGE) {
        add_sheet(plan, sheets_find(sheets, frame, layer), layer->x, layer->y, box);
    } else if (layer->kind == LAYER_RAMP_ACROSS) {
        for (int y = box.top; y < box.bottom; y += SHEET_REPEAT_ROWS)
            add_sheet(plan, sheets_find(sheets, frame, layer), box.left, y, box);
    } else {
        const pixel *ramp = frame->ramps + layer->ramp;
        for (int top = box.top, y = top + 1; top < box.bottom; y++) {
            if (y == box.bottom || ramp[y - box.top] != ramp[top - box.top]) {
                add_fill(plan, (struct box){box.left, top, box.right, y}, ramp[top - box.top]);
                top = y;
            }
        }
    }
}

static int64_t cost_of(const pixman_region32_t *region)
{
    int count;
    const pixman_box32_t *box = pixman_region32_rectangles(region, &count);
    int64_t cost = 0;
    for (; count--; box++)
        cost += CALL_PIXELS + (box->x2 - box->x1 + ROW_PIXELS) * (box->y2 - box->y1);
    return cost;
}

// Adds a step whole, or only what is not `hidden` in one of the two ways, whichever is cheapest.
static void add_visible(struct plan *plan, struct step step, const pixman_region32_t hidden[2])
{
    const struct box box = step.box;
    pixman_region32_t ways[3];
    int best = 2, count;
    for (int i = 2; i >= 0; i--) {
        pixman_region32_init_rect(&ways[i], box.left, box.top, box.right - box.left,
                                  box.bottom - box.top);
        if (i < 2)
            pixman_region32_subtract(&ways[i], &ways[i], &hidden[i]);
        if (cost_of(&ways[i]) < cost_of(&ways[best]))
            best = i;
    }
    for (const pixman_box32_t *rect = pixman_region32_rectangles(&ways[best], &count); count--;
         rect++)
        add(plan, (struct step){step.action,
                                {rect->x1, rect->y1, rect->x2, rect->y2},
                                step.colour,
                                step.slab,
                                step.x + rect->x1 - box.left,
                                step.y + rect->y1 - box.top});
    for (int i = 0; i < 3; i++)
        pixman_region32_fini(&ways[i]);
}

void plan_init(struct plan *plan, const struct frame *frame, struct sheets *sheets)
{
    struct plan all = {0}, reversed = {0};
    for (int i = 0; i < frame->count; i++)
        add_layer(&all, frame, &frame->layers[i], sheets);

    pixman_region32_t hidden[2]; // by every opaque slab, and by the large ones
    pixman_region32_init(&hidden[0]);
    pixman_region32_init(&hidden[1]);
    for (int i = all.count - 1; i >= 0; i--) {
        const struct step step = all.steps[i];
        add_visible(&reversed, step, hidden);
        const int width = step.box.right - step.box.left, height = step.box.bottom - step.box.top;
        const bool large = width * height >= frame->width * frame->height / LARGE_SLAB_SHARE;
        for (int way = 0; way <= large && step.action <= ACTION_COPY; way++)
            pixman_region32_union_rect(&hidden[way], &hidden[way], step.box.left, step.box.top,
                                       width, height);
    }
    *plan = (struct plan){0};
    for (int i = reversed.count - 1; i >= 0; i--)
        add(plan, reversed.steps[i]);
    pixman_region32_fini(&hidden[0]);
    pixman_region32_fini(&hidden[1]);
    plan_finish(&all);
    plan_finish(&reversed);
}

void plan_finish(struct plan *plan)
{
    free(plan->steps);
}
