#include "games/race/track/props.h"

#include <stdlib.h>

static const float CELL = 384;

void props_add(struct props *props, struct prop prop)
{
    props->items = allocate_one_more(props->items, props->count, sizeof prop);
    prop.order = props->count;
    props->items[props->count++] = prop;
}

static float foot_of(const struct prop *prop)
{
    return prop->bounds.y + prop->bounds.height;
}

static int compare_props(const void *left, const void *right)
{
    const struct prop *a = left, *b = right;
    if (a->layer != b->layer)
        return (int)a->layer - (int)b->layer;
    if (a->layer == PROP_SCENERY && foot_of(a) != foot_of(b))
        return foot_of(a) < foot_of(b) ? -1 : 1;
    return a->order - b->order;
}

static int cell_along(float from_edge, int cells)
{
    return (int)CLAMP(from_edge / CELL, 0, cells - 1);
}

static struct box cells_of(const struct props *props, struct rect area)
{
    const vec2 corner = vec(area.x - props->area.x, area.y - props->area.y);
    return (struct box){cell_along(corner.x, props->columns), cell_along(corner.y, props->rows),
                        cell_along(corner.x + area.width, props->columns) + 1,
                        cell_along(corner.y + area.height, props->rows) + 1};
}

// With no entries yet, counts each cell's props. Otherwise fills each cell from its end.
static void file_props(struct props *props)
{
    for (int i = props->count - 1; i >= 0; i--) {
        const struct box cells = cells_of(props, props->items[i].bounds);
        for (int y = cells.top; y < cells.bottom; y++) {
            for (int x = cells.left; x < cells.right; x++) {
                int *start = &props->starts[y * props->columns + x];
                if (props->entries)
                    props->entries[--*start] = i;
                else
                    ++*start;
            }
        }
    }
}

void props_index(struct props *props, struct rect area)
{
    if (props->count > 0)
        qsort(props->items, props->count, sizeof *props->items, compare_props);
    props->area = area;
    props->columns = (int)(area.width / CELL) + 1;
    props->rows = (int)(area.height / CELL) + 1;
    const int cells = props->columns * props->rows;
    props->starts = allocate(cells + 1, sizeof *props->starts);
    file_props(props);
    for (int i = 1; i <= cells; i++)
        props->starts[i] += props->starts[i - 1];
    props->entries = allocate(props->starts[cells] + 1, sizeof *props->entries);
    file_props(props);
}

void props_finish(struct props *props)
{
    for (int i = 0; i < props->count; i++)
        free(props->items[i].road.corners);
    free(props->items);
    free(props->starts);
    free(props->entries);
}

static int compare_indices(const void *left, const void *right)
{
    return *(const int *)left - *(const int *)right;
}

int props_in(const struct props *props, struct rect area, int found[PROPS_IN_VIEW_MAX])
{
    const struct box cells = cells_of(props, area);
    int count = 0;
    for (int y = cells.top; y < cells.bottom; y++) {
        for (int x = cells.left; x < cells.right; x++) {
            const int *start = &props->starts[y * props->columns + x];
            for (int entry = start[0]; entry < start[1] && count < PROPS_IN_VIEW_MAX; entry++) {
                // A prop that lies in several cells is listed from the first that is looked at.
                const struct rect bounds = props->items[props->entries[entry]].bounds;
                const struct box shared = box_intersect(cells_of(props, bounds), cells);
                if (shared.left == x && shared.top == y && rect_overlaps(bounds, area))
                    found[count++] = props->entries[entry];
            }
        }
    }
    qsort(found, count, sizeof *found, compare_indices);
    return count;
}

int props_near(const struct props *props, struct rect area, float margin,
               int found[PROPS_IN_VIEW_MAX])
{
    const int count = props_in(props, rect_grow(area, margin), found);
    return count < PROPS_IN_VIEW_MAX ? count : props_in(props, area, found);
}

const struct prop *props_under(const struct props *props, vec2 at)
{
    const struct box cell = cells_of(props, rect_around(at, 0, 0));
    const int *start = &props->starts[cell.top * props->columns + cell.left];
    for (int entry = start[1] - 1; entry >= start[0]; entry--) {
        const struct prop *prop = &props->items[props->entries[entry]];
        if ((prop->layer == PROP_ROAD || prop->layer == PROP_GROUND) &&
            rect_contains(prop->bounds, at) &&
            (prop->road.count == 0 || polygon_contains(prop->road, at)))
            return prop;
    }
    return NULL;
}
