#include "cabinet/service/menu.h"

#include "cabinet/ui/widgets.h"
#include "gfx/text/line_break.h"

// The cursor is on the back button.
enum { CURSOR_BACK = -1 };

static const float HELP_SIZE = 11, HELP_LEADING = 21, CHART_HEIGHT_MAX = 440;

// Where the parts of a list lie, for both touching and drawing them.
struct menu_layout {
    struct rect back, title, help;
    struct rect scrolls[2]; // up and down
    struct rect first_row;
    int rows;
};

static struct menu_layout lay_out(struct rect screen)
{
    const float width = fminf(screen.width - 24, 780);
    const float left = (screen.width - width) / 2, right = left + width;
    const float help_height = screen.width < 640 ? 84 : 58;
    const int rows = MIN(MENU_ROWS_SHOWN, (int)((screen.height - 76 - help_height) / 48));
    return (struct menu_layout){
        .back = {left, 12, 64, 48},
        .title = {left + 76, 12, width - 212, 48},
        .help = {left + 8, screen.height - help_height - 2, width - 16, help_height},
        .scrolls = {{right - 124, 12, 58, 48}, {right - 58, 12, 58, 48}},
        .first_row = {left, 74, width, 43},
        .rows = rows,
    };
}

static struct rect row_area(const struct menu_layout *layout, int shown)
{
    return rect_shift(layout->first_row, vec(0, shown * 48.0f));
}

// A stepper's value lies between its two arrows.
static struct rect step_area(struct rect row, int step)
{
    return (struct rect){row.x + row.width - (step < 0 ? 214 : 50), row.y, 50, row.height};
}

static void touch(struct menu *menu, const struct menu_layout *layout, vec2 at)
{
    if (rect_contains(rect_grow(layout->back, 8), at)) {
        menu->cursor = CURSOR_BACK;
        menu->chosen = true;
    }
    for (int side = 0; side < 2 && menu->count > layout->rows; side++) {
        if (rect_contains(rect_grow(layout->scrolls[side], 4), at)) {
            const int first = menu->first + (side ? layout->rows : -layout->rows);
            menu->cursor = menu->first = CLAMP(first, 0, menu->count - layout->rows);
        }
    }
    for (int shown = 0; shown < MIN(layout->rows, menu->count - menu->first); shown++) {
        const struct rect row = row_area(layout, shown);
        if (!rect_contains(rect_grow(row, 2.5f), at))
            continue;
        menu->cursor = menu->first + shown;
        menu->touched_right = at.x > rect_centre(row).x;
        menu->step = rect_contains(step_area(row, 1), at) - rect_contains(step_area(row, -1), at);
        menu->chosen = menu->rows[shown].kind != ROW_STEPPER;
    }
}

static void empty(struct menu *menu)
{
    menu->count = 0;
    menu->help.chars[0] = '\0';
}

void menu_begin_again(struct menu *menu)
{
    menu->chosen = menu->confirmed = menu->touched_right = false;
    menu->step = 0;
    empty(menu);
}

bool menu_begin(struct menu *menu, struct cabinet *cabinet, const struct input_frame *input)
{
    menu->confirmed = false;
    if (menu->dialog.open) {
        menu_begin_again(menu);
        menu->confirmed = dialog_tick(&menu->dialog, cabinet, input);
        return true;
    }
    const struct menu_layout layout = lay_out(scene_screen(cabinet).bounds);
    const struct pad pad = input_frame_any_pad(input);
    const struct nav_action choice = nav_tick(&menu->nav, &pad, roster_pad_style(cabinet));
    const int before = menu->cursor;
    if (choice.y || choice.next)
        menu->cursor = wrap(menu->cursor + 1 + choice.y + choice.next, menu->count + 1) - 1;
    else if (menu->count)
        menu->cursor = MIN(menu->cursor, menu->count - 1);
    menu->chosen = choice.choose;
    menu->step = choice.x;
    vec2 at;
    if (scene_tap(cabinet, input, &at))
        touch(menu, &layout, at);

    bool back = choice.back || (menu->chosen && menu->cursor == CURSOR_BACK);
    if (back && menu->save_row) {
        menu->cursor = menu->save_row;
        menu->chosen = true;
        back = false;
    }
    if (back || menu->chosen)
        scene_sound(cabinet, back ? "cabinet/back" : "cabinet/letter");
    else if (menu->step || menu->cursor != before)
        scene_sound(cabinet, "cabinet/move");
    menu->first = MAX(0, CLAMP(menu->first, menu->cursor - layout.rows + 1, menu->cursor));
    empty(menu);
    return !back;
}

// Returns whether the row is at the cursor.
static bool add(struct menu *menu, enum row_kind kind, const char *label, const char *value)
{
    const int shown = menu->count - menu->first;
    if (shown >= 0 && shown < MENU_ROWS_SHOWN)
        menu->rows[shown] = (struct row){kind, text_format("%s", label), text_format("%s", value)};
    return menu->count++ == menu->cursor;
}

void menu_note(struct menu *menu, const char *label, const char *value)
{
    add(menu, ROW_NOTE, label, value);
}

bool menu_button(struct menu *menu, const char *label, const char *value)
{
    return add(menu, ROW_BUTTON, label, value) && menu->chosen;
}

bool menu_confirmed(struct menu *menu, const char *label, const char *value, const char *warning)
{
    if (!add(menu, ROW_BUTTON, label, value))
        return false;
    if (menu->chosen)
        dialog_open(&menu->dialog, label, warning, menu->touched_right);
    return menu->confirmed;
}

int menu_stepper(struct menu *menu, const char *label, const char *value)
{
    if (!add(menu, ROW_STEPPER, label, value))
        return 0;
    return menu->step ? menu->step : menu->chosen;
}

void menu_help(struct menu *menu, const char *help)
{
    if (menu->count - 1 == menu->cursor)
        menu->help = text_format("%s", help);
}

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
    widget_arrow(stage, step_area(area, -1), 2);
    widget_arrow(stage, step_area(area, 1), 0);
    widget_label(stage, value, vec(right - 107, y), 14, "kit/gold", ALIGN_CENTRE, 106);
}

void menu_draw(const struct menu *menu, const struct cabinet *cabinet, const struct stage *stage,
               const char *title)
{
    if (menu->dialog.open) {
        dialog_draw(&menu->dialog, cabinet, stage);
        return;
    }
    const struct menu_layout layout = lay_out(stage->view.bounds);
    struct text_style heading = skin_lettering(stage->theme, "kit/paper", 22);
    heading.align = ALIGN_LEFT;
    heading.max_width = layout.title.width;
    draw_text(&stage->view, title, rect_point(layout.title, 0.02f, 0.46f), heading);
    for (int side = 0; side < 2 && menu->count > layout.rows; side++)
        if (side ? menu->first + layout.rows < menu->count : menu->first > 0)
            widget_arrow(stage, layout.scrolls[side], side ? 1 : 3);

    const struct rect cursor =
        menu->cursor == CURSOR_BACK ? layout.back : row_area(&layout, menu->cursor - menu->first);
    if (menu->cursor < menu->count)
        widget_cursor(stage, rect_grow(cursor, -1.5f), nav_hold(&menu->nav));
    widget_arrow(stage, layout.back, 2);
    for (int shown = 0; shown < MIN(layout.rows, menu->count - menu->first); shown++)
        draw_row(stage, &menu->rows[shown], row_area(&layout, shown));
    if (menu->chart) {
        struct rect area = menu_area_below(menu, stage->view.bounds);
        area.height = fminf(area.height, CHART_HEIGHT_MAX);
        bar_chart_draw(menu->chart, stage, area);
    }

    const enum control_style style =
        roster_cabinet_has_buttons(cabinet) ? roster_pad_style(cabinet) : STYLE_TOUCH;
    draw_help(stage, *menu->help.chars ? menu->help.chars : nav_hint(cabinet, style), layout.help);
}

struct rect menu_row_area(struct rect screen, int shown)
{
    const struct menu_layout layout = lay_out(screen);
    return row_area(&layout, shown);
}

struct rect menu_area_below(const struct menu *menu, struct rect screen)
{
    const struct menu_layout layout = lay_out(screen);
    struct rect area = rect_shift(row_area(&layout, menu->count), vec(0, 6));
    area.height = layout.help.y - 10 - area.y;
    return area;
}
