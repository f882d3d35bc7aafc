#include "cabinet/service/menu_layout.h"

static const float MARGIN = 12, WIDTH_MAX = 900, HEADER_HEIGHT = 56, GAP = 10;
static const float ROW_PITCH = 47, ROW_GAP = 5, HEADS_HEIGHT = 26;
static const float SIDE_WIDTH = 236, SIDE_NEEDS_WIDTH = 720;
static const float STEPPER_WIDTH = 200, STEP_WIDTH = 48;

// Each cuts a strip and a gap off one side of an area, and returns the strip.
static struct rect cut_top(struct rect *area, float height, float gap)
{
    const struct rect strip = {area->x, area->y, area->width, height};
    area->y += height + gap;
    area->height -= height + gap;
    return strip;
}

static struct rect cut_bottom(struct rect *area, float height)
{
    area->height -= height + GAP;
    return (struct rect){area->x, area->y + area->height + GAP, area->width, height};
}

static struct rect cut_right(struct rect *area, float width)
{
    area->width -= width + GAP;
    return (struct rect){area->x + area->width + GAP, area->y, width, area->height};
}

struct menu_header menu_header_in(struct rect screen)
{
    const float width = floorf(fminf(screen.width - 2 * MARGIN, WIDTH_MAX));
    struct rect body = {floorf((screen.width - width) / 2), GAP, width, screen.height - GAP - 8};
    const struct rect top = cut_top(&body, HEADER_HEIGHT - GAP, GAP + 2);
    return (struct menu_header){
        .back = {top.x, top.y, 56, top.height},
        .title = {top.x + 68, top.y, top.width - 68, top.height},
        .body = body,
    };
}

static void lay_out_tiles(struct menu_layout *layout, int count, struct rect body, bool portrait)
{
    layout->help = cut_bottom(&body, portrait ? 104 : 60);
    layout->spare = portrait ? cut_top(&body, 176, GAP + 2) : cut_right(&body, SIDE_WIDTH);
    layout->room = MENU_ROWS_SHOWN;
    layout->shown = MIN(count, layout->room);
    layout->columns = body.width < 500 ? 3 : count > 16 ? 5 : 4;
    const int lines = MAX(3, (layout->shown + layout->columns - 1) / layout->columns);
    const vec2 pitch = vec(floorf((body.width + GAP) / (float)layout->columns),
                           floorf((body.height + GAP) / (float)lines));
    for (int i = 0; i < layout->shown; i++) {
        const int line = i / layout->columns, column = i % layout->columns;
        layout->rows[i] =
            (struct rect){body.x + (float)column * pitch.x, body.y + (float)line * pitch.y,
                          pitch.x - GAP, pitch.y - GAP};
    }
}

static void lay_out_rows(struct menu_layout *layout, const struct menu *menu, struct rect body)
{
    const bool has_heads = menu_has_heads(menu);
    layout->columns = 1;
    layout->room =
        MIN(MENU_ROWS_SHOWN,
            (int)((body.height + ROW_GAP - menu->room_below - (has_heads ? HEADS_HEIGHT : 0)) /
                  ROW_PITCH));
    layout->shown = CLAMP(menu->count - menu->first, 0, layout->room);
    for (int i = 0; i < layout->shown; i++) {
        if (has_heads && i == MAX(0, menu->table_start - menu->first))
            layout->heads = cut_top(&body, HEADS_HEIGHT, 0);
        layout->rows[i] = cut_top(&body, ROW_PITCH - ROW_GAP, ROW_GAP);
    }
    cut_top(&body, ROW_GAP, 0);
    layout->spare = body;
}

struct menu_layout menu_lay_out(const struct menu *menu, struct rect screen)
{
    struct menu_layout layout = {.header = menu_header_in(screen)};
    struct rect body = layout.header.body;
    const bool portrait = screen.height > screen.width;
    if (menu->as_tiles) {
        lay_out_tiles(&layout, menu->count, body, portrait);
        return layout;
    }
    layout.help = screen.width >= SIDE_NEEDS_WIDTH ? cut_right(&body, SIDE_WIDTH)
                                                   : cut_bottom(&body, portrait ? 132 : 70);
    if (*menu->message.chars)
        layout.message = cut_top(&body, 2 * ROW_PITCH - GAP, GAP);
    lay_out_rows(&layout, menu, body);
    for (int side = 1; side >= 0 && menu->count > layout.room; side--)
        layout.scrolls[side] = cut_right(&layout.header.title, 56);
    return layout;
}

struct rect menu_step_area(struct rect row, int step)
{
    return (struct rect){row.x + row.width - (step < 0 ? STEPPER_WIDTH : STEP_WIDTH), row.y,
                         STEP_WIDTH, row.height};
}
