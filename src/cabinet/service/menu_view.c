#include "cabinet/service/menu_view.h"

#include <string.h>

#include "cabinet/service/fitted_text.h"
#include "cabinet/ui/widgets.h"

enum { TABLE_COLUMNS_MAX = 5 };

static const float TEXT_SIZE = 14, MESSAGE_SIZE = 16, HEAD_SIZE = 10, HELP_SIZE = 12;
static const float PADDING = 14, COLUMN_GAP = 18, ICON_SIDE = 32, CHEVRON_WIDTH = 18;

// The columns right of a table's labels.
struct table_columns {
    int count;
    float widths[TABLE_COLUMNS_MAX];
    float inset; // from the right, which leaves room for the mark of a link
};

const char *menu_tone_colour(enum row_tone tone)
{
    return tone == TONE_GOOD ? "service/good" : tone == TONE_BAD ? "service/bad" : "kit/gold";
}

void menu_draw_icon(const struct stage *stage, const char *icon, vec2 centre, float side)
{
    const vec2 size = draw_sprite_size(&stage->view, icon);
    draw_sprite_posed(&stage->view, icon, centre,
                      (struct pose){.scale = pose_scale(side / fmaxf(size.x, size.y))});
}

void menu_draw_header(const struct menu_header *header, const struct stage *stage,
                      const char *title, const char *icon)
{
    const float indent = icon ? 52 : 0;
    vec2 at = rect_point(header->title, 0, 0.46f);
    widget_arrow(stage, header->back, 2);
    if (icon)
        menu_draw_icon(stage, icon, vec(at.x + 22, at.y + 1), 46);
    struct text_style style = skin_lettering(stage->theme, "kit/paper", 22);
    style.align = ALIGN_LEFT;
    style.max_width = header->title.width - indent - 6;
    at.x += indent + 2;
    draw_text(&stage->view, title, at, style);
}

static float width_of(const struct stage *stage, const char *text, float size)
{
    return ceilf(draw_text_width(&stage->view, text, (struct text_style){.size = size})) + 1;
}

// Takes the first cell off a row's value.
static struct text take_cell(const char **cells)
{
    const int length = (int)strcspn(*cells, "\t");
    const struct text cell = text_format("%.*s", length, *cells);
    *cells += length + ((*cells)[length] == '\t');
    return cell;
}

static int count_cells(const struct row *row)
{
    int count = 1;
    for (const char *tab = row->value.chars; (tab = strchr(tab, '\t')); tab++)
        count++;
    return MIN(count, TABLE_COLUMNS_MAX);
}

static bool is_in_table(const struct menu *menu, int shown)
{
    const struct row *row = &menu->rows[shown];
    return menu_has_heads(menu) && menu->first + shown >= menu->table_start &&
           row->kind != ROW_STEPPER && row->kind != ROW_SWITCH &&
           count_cells(row) == count_cells(&menu->heads);
}

static void widen(struct table_columns *columns, const struct stage *stage, const struct row *row,
                  float size, float most)
{
    const char *cells = row->value.chars;
    for (int i = 0; i < columns->count; i++)
        columns->widths[i] =
            fmaxf(columns->widths[i], fminf(most, width_of(stage, take_cell(&cells).chars, size)));
    if (row->kind == ROW_LINK)
        columns->inset = CHEVRON_WIDTH;
}

static struct table_columns measure_table(const struct menu *menu, const struct menu_layout *layout,
                                          const struct stage *stage)
{
    struct table_columns columns = {.count = count_cells(&menu->heads)};
    const float most = layout->heads.width / ((float)columns.count + 1.5f);
    widen(&columns, stage, &menu->heads, HEAD_SIZE, most);
    for (int shown = 0; shown < layout->shown; shown++)
        if (is_in_table(menu, shown))
            widen(&columns, stage, &menu->rows[shown], TEXT_SIZE, most);
    return columns;
}

// Draws the cells at the right of `room`, and the label in what they leave.
static void draw_cells(const struct stage *stage, const struct row *row, struct rect room,
                       const struct table_columns *columns, float size, const char *label_fill,
                       const char *fill)
{
    room.width -= columns->inset;
    for (int i = 0; i < columns->count; i++)
        room.width -= columns->widths[i] + COLUMN_GAP;
    fitted_text_draw(stage, row->label.chars, room, size, label_fill, ALIGN_LEFT);
    const char *cells = row->value.chars;
    for (int i = 0; i < columns->count; i++) {
        room.x += room.width + COLUMN_GAP;
        room.width = columns->widths[i];
        fitted_text_draw(stage, take_cell(&cells).chars, room, size, fill, ALIGN_RIGHT);
    }
}

static void draw_ringed_disc(const struct stage *stage, vec2 at, float radius, colour fill)
{
    draw_disc(&stage->view, at, radius + 2.5f, theme_colour(stage->theme, "kit/ink"));
    draw_disc(&stage->view, at, radius, fill);
}

static void draw_switch(const struct stage *stage, vec2 at, bool on)
{
    const struct rect track = rect_around(at, 48, 22);
    draw_round_rect(&stage->view, rect_grow(track, 2.5f), 13.5f,
                    theme_colour(stage->theme, "kit/ink"));
    draw_round_rect(&stage->view, track, 11,
                    theme_colour(stage->theme, on ? "kit/mint" : "kit/row"));
    draw_ringed_disc(stage, vec(at.x + (on ? 13.0f : -13.0f), at.y), 11,
                     theme_colour(stage->theme, on ? "kit/paper" : "kit/dim"));
}

// Draws what stands left of a row's label, and returns the width that it takes.
static float draw_marks(const struct stage *stage, const struct row *row, vec2 left)
{
    float width = 0;
    if (row->kind == ROW_OPTION) {
        const vec2 at = vec(left.x + 11, left.y);
        draw_ringed_disc(stage, at, 10,
                         theme_colour(stage->theme, row->on ? "kit/mint" : "kit/row"));
        if (row->on)
            menu_draw_icon(stage, "service/tick", at, 20);
        width += 34;
    }
    const vec2 at = vec(left.x + width + ICON_SIDE / 2 - 3, left.y);
    if (row->swatch)
        draw_ringed_disc(stage, at, 12, row->swatch);
    else if (row->icon)
        menu_draw_icon(stage, row->icon, at, ICON_SIDE);
    return width + (row->swatch || row->icon ? ICON_SIDE + 6 : 0);
}

// `table` is NULL for a row that is in none.
static void draw_row(const struct stage *stage, const struct row *row, struct rect area,
                     const struct table_columns *table, bool selected)
{
    const bool is_note = row->kind == ROW_NOTE, lit = selected && !is_note;
    const char *fill = lit ? "kit/ink" : menu_tone_colour(row->tone);
    if (is_note)
        draw_round_rect(&stage->view, area, 12, theme_colour(stage->theme, "kit/row"));
    else
        hud_box(stage, area, lit ? "kit/cream" : "kit/board");

    struct rect room = {area.x + PADDING, area.y + (is_note ? 3.0f : 1.0f),
                        area.width - 2 * PADDING, area.height - 6};
    const vec2 right = rect_point(room, 1, 0.5f);
    const float indent = draw_marks(stage, row, rect_point(room, 0, 0.5f));
    room.x += indent;
    room.width -= indent;
    struct table_columns own = {0};
    if (row->kind == ROW_STEPPER) {
        const struct rect less = menu_step_area(area, -1), more = menu_step_area(area, 1);
        const float left = less.x + less.width + 4;
        widget_arrow(stage, less, 2);
        widget_arrow(stage, more, 0);
        fitted_text_draw(stage, row->value.chars,
                         (struct rect){left, room.y, more.x - 4 - left, room.height}, TEXT_SIZE,
                         fill, ALIGN_CENTRE);
        own.inset = right.x - less.x + 8;
    } else if (row->kind == ROW_SWITCH) {
        draw_switch(stage, vec(right.x - 24, right.y), row->on);
        own.inset = 62;
    } else {
        // The value gets what the label leaves, and at least half.
        const float most = fmaxf(room.width / 2, room.width - COLUMN_GAP - CHEVRON_WIDTH -
                                                     width_of(stage, row->label.chars, TEXT_SIZE));
        own.count = *row->value.chars != '\0';
        widen(&own, stage, row, TEXT_SIZE, most);
    }
    if (row->kind == ROW_LINK)
        draw_sprite_posed(
            &stage->view, "service/chevron", vec(right.x - 4, right.y),
            (struct pose){.tint = theme_colour(stage->theme, lit ? "kit/ink" : "kit/dim")});
    draw_cells(stage, row, room, table ? table : &own, TEXT_SIZE, lit ? "kit/ink" : "kit/paper",
               fill);
}

static void draw_tile(const struct stage *stage, const struct row *row, struct rect area,
                      bool selected)
{
    const struct rect caption = {area.x + 7, area.y + area.height - 46, area.width - 14, 40};
    const float side = fminf(58, caption.y - area.y);
    hud_box(stage, area, selected ? "kit/cream" : "kit/board");
    menu_draw_icon(stage, row->icon ? row->icon : "service/settings",
                   vec(rect_centre(area).x, (area.y + caption.y) / 2 + 6), side);
    fitted_text_draw(stage, row->label.chars, caption, 11, selected ? "kit/ink" : "kit/paper",
                     ALIGN_CENTRE);
    if (!*row->value.chars)
        return;
    const float width = CLAMP(width_of(stage, row->value.chars, 10) + 12, 22, area.width / 2);
    const struct rect badge = {area.x + area.width - width - 8, area.y + 8, width, 22};
    draw_round_rect(&stage->view, rect_grow(badge, 2.5f), 13.5f,
                    theme_colour(stage->theme, "kit/ink"));
    draw_round_rect(&stage->view, badge, 11,
                    theme_colour(stage->theme, menu_tone_colour(row->tone)));
    fitted_text_draw(stage, row->value.chars, rect_grow(badge, -3), 10, "kit/ink", ALIGN_CENTRE);
}

// The mechanic says it, from below the bubble in a tall area and from its left in a wide one.
static void draw_help(const struct stage *stage, const char *text, struct rect area)
{
    const bool tall = area.height > area.width;
    const float side = tall ? 132 : fminf(area.height + 8, 92), bottom = area.y + area.height;
    const vec2 mechanic = tall ? vec(area.x + area.width - side * 0.6f, bottom - side / 2)
                               : vec(area.x + side / 2 - 4, bottom - side / 2 + 2);
    struct rect bubble = {area.x + side + 4, area.y, area.width - side - 4, area.height};
    if (tall)
        bubble = (struct rect){area.x + 4, area.y, area.width - 4, area.height - side - 10};
    const float needed = fitted_text_height(stage, text, HELP_SIZE, bubble.width - 2 * PADDING);
    const float spare = fmaxf(0, bubble.height - fmaxf(60, needed + 30));
    bubble.y += spare;
    bubble.height -= spare;

    menu_draw_icon(stage, "service/mechanic", mechanic, side);
    draw_round_rect(&stage->view, bubble, 18, theme_colour(stage->theme, "kit/ink"));
    draw_round_rect(&stage->view, rect_grow(bubble, -3), 15,
                    theme_colour(stage->theme, "kit/paper"));
    draw_sprite_posed(&stage->view, "service/bubble-tail",
                      tall ? vec(mechanic.x - 34, bubble.y + bubble.height + 4)
                           : vec(bubble.x - 4, bottom - 31),
                      (struct pose){.angle = tall ? 0 : TAU / 4});
    fitted_text_draw(stage, text,
                     (struct rect){bubble.x + PADDING, bubble.y + 5, bubble.width - 2 * PADDING,
                                   bubble.height - 10},
                     HELP_SIZE, "kit/ink", ALIGN_LEFT);
}

static void draw_scrolling(const struct menu *menu, const struct menu_layout *layout,
                           const struct stage *stage)
{
    for (int side = 0; side < 2; side++) {
        const struct rect button = layout->scrolls[side];
        const int quarters = side ? 1 : 3;
        if (side ? menu->first + layout->room < menu->count : menu->first > 0) {
            widget_arrow(stage, button, quarters);
            continue;
        }
        hud_box(stage, button, "kit/row");
        draw_sprite_posed(&stage->view, "service/chevron", rect_point(button, 0.5f, 0.45f),
                          (struct pose){.angle = (float)quarters * TAU / 4,
                                        .tint = theme_colour(stage->theme, "kit/board")});
    }
    const struct rect top = layout->rows[0], last = layout->rows[MAX(0, layout->shown - 1)];
    struct rect bar = {top.x + top.width + 4, top.y, 4, last.y + last.height - top.y};
    draw_round_rect(&stage->view, bar, 2, theme_colour(stage->theme, "service/shade"));
    bar.y += bar.height * (float)menu->first / (float)menu->count;
    bar.height = fmaxf(8, roundf(bar.height * (float)layout->room / (float)menu->count));
    draw_round_rect(&stage->view, bar, 2, theme_colour(stage->theme, "kit/gold"));
}

void menu_draw(const struct menu *menu, const struct cabinet *cabinet, const struct stage *stage,
               const char *title, const char *icon)
{
    if (menu->dialog.open) {
        dialog_draw(&menu->dialog, cabinet, stage);
        return;
    }
    const struct menu_layout layout = menu_lay_out(menu, stage->view.bounds);
    const int selected = menu->cursor - menu->first;
    if (menu->count > layout.room)
        draw_scrolling(menu, &layout, stage);
    if (*menu->message.chars) {
        draw_round_rect(&stage->view, layout.message, 14, theme_colour(stage->theme, "kit/ink"));
        fitted_text_draw(stage, menu->message.chars,
                         (struct rect){layout.message.x + PADDING, layout.message.y + 5,
                                       layout.message.width - 2 * PADDING,
                                       layout.message.height - 10},
                         MESSAGE_SIZE, "kit/cream", ALIGN_CENTRE);
    }
    const struct table_columns table = measure_table(menu, &layout, stage);
    if (layout.heads.width > 0) {
        const struct rect heads = layout.heads;
        const struct rect room = {heads.x + PADDING, heads.y, heads.width - 2 * PADDING, 21};
        draw_round_rect(&stage->view, (struct rect){heads.x, heads.y, heads.width, 21}, 8,
                        theme_colour(stage->theme, "kit/ink"));
        draw_cells(stage, &menu->heads, room, &table, HEAD_SIZE, "kit/dim", "kit/dim");
    }

    if (menu->cursor == CURSOR_BACK)
        widget_cursor(stage, rect_grow(layout.header.back, -2), nav_hold(&menu->nav));
    else if (selected >= 0 && selected < layout.shown)
        widget_cursor(stage, rect_grow(layout.rows[selected], -2), nav_hold(&menu->nav));
    menu_draw_header(&layout.header, stage, title, icon);
    for (int shown = 0; shown < layout.shown; shown++) {
        if (menu->as_tiles)
            draw_tile(stage, &menu->rows[shown], layout.rows[shown], shown == selected);
        else
            draw_row(stage, &menu->rows[shown], layout.rows[shown],
                     is_in_table(menu, shown) ? &table : NULL, shown == selected);
    }
    if (menu->chart) {
        struct rect area = layout.spare;
        area.height = fminf(area.height, 440);
        bar_chart_draw(menu->chart, stage, area);
    }

    const enum control_style style =
        roster_cabinet_has_buttons(cabinet) ? roster_pad_style(cabinet) : STYLE_TOUCH;
    draw_help(stage, *menu->help.chars ? menu->help.chars : nav_hint(cabinet, style), layout.help);
}
