#include "cabinet/service/menu.h"
#include "cabinet/service/menu_layout.h"
#include "cabinet/ui/widgets.h"
#include "gfx/text/line_break.h"

static const float HELP_SIZE = 11, HELP_LEADING = 21;

static void draw_help(const struct stage *stage, const char *text, struct rect area)
{
    const struct rect screen = stage->view.bounds;
    draw_rect(&stage->view, (struct rect){0, area.y - 4, screen.width, screen.height - area.y + 4},
              theme_colour(stage->theme, "kit/ink"));
    widget_paragraphs(stage, text, area, HELP_SIZE, HELP_LEADING, "kit/cream");
}

// A label shrinks to fit. A message that would get too small is cut, and given in full as the help.
static struct text cut_to_fit(const struct stage *stage, const char *label, float width)
{
    const int length = line_break(&stage->view, label, HELP_SIZE, width * 1.3f);
    return text_format("%.*s%s", length, label, label[length] ? "…" : "");
}

static void draw_row(const struct stage *stage, const struct row *row, struct rect area)
{
    const float y = area.y + area.height * 0.45f, right = area.x + area.width;
    const char *value = row->value.chars;
    if (row->kind == ROW_NOTE)
        draw_round_rect(&stage->view, area, 13, theme_colour(stage->theme, "kit/row"));
    else
        hud_box(stage, area, "kit/board");

    const float value_width =
        row->kind == ROW_STEPPER
            ? 214
            : draw_text_width(&stage->view, value,
                              (struct text_style){.size = 14, .max_width = area.width * 0.45f}) +
                  8;
    const float label_width = area.width - value_width - 36;
    widget_label(stage, cut_to_fit(stage, row->label.chars, label_width).chars, vec(area.x + 16, y),
                 14, "kit/paper", ALIGN_LEFT, label_width);
    if (row->kind != ROW_STEPPER) {
        widget_label(stage, value, vec(right - 16, y), 14, "kit/gold", ALIGN_RIGHT, value_width);
        return;
    }
    widget_arrow(stage, menu_step_area(area, -1), 2);
    widget_arrow(stage, menu_step_area(area, 1), 0);
    widget_label(stage, value, vec(right - 107, y), 14, "kit/gold", ALIGN_CENTRE, 106);
}

void menu_draw(const struct menu *menu, const struct cabinet *cabinet, const struct stage *stage,
               const char *title)
{
    if (menu->dialog.open) {
        dialog_draw(&menu->dialog, cabinet, stage);
        return;
    }
    const struct menu_layout layout = menu_lay_out(stage->view.bounds);
    const int at_cursor = menu->cursor - menu->first;
    struct text_style heading = skin_lettering(stage->theme, "kit/paper", 22);
    heading.align = ALIGN_LEFT;
    heading.max_width = layout.title.width;
    draw_text(&stage->view, title, rect_point(layout.title, 0.02f, 0.46f), heading);
    for (int side = 0; side < 2 && menu->count > layout.rows; side++)
        if (side ? menu->first + layout.rows < menu->count : menu->first > 0)
            widget_arrow(stage, layout.scrolls[side], side ? 1 : 3);

    const struct rect cursor =
        menu->cursor == CURSOR_BACK ? layout.back : menu_row_area(&layout, at_cursor);
    if (menu->cursor < menu->count)
        widget_cursor(stage, rect_grow(cursor, -1.5f), nav_hold(&menu->nav));
    widget_arrow(stage, layout.back, 2);
    for (int shown = 0; shown < MIN(layout.rows, menu->count - menu->first); shown++)
        draw_row(stage, &menu->rows[shown], menu_row_area(&layout, shown));

    const enum control_style style =
        roster_cabinet_has_buttons(cabinet) ? roster_pad_style(cabinet) : STYLE_TOUCH;
    draw_help(stage, *menu->help.chars ? menu->help.chars : nav_hint(cabinet, style), layout.help);
}
