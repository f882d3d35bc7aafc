#include "cabinet/service/menu.h"

#include "cabinet/service/menu_layout.h"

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
        const struct rect row = menu_row_area(layout, shown);
        if (!rect_contains(rect_grow(row, 2.5f), at))
            continue;
        menu->cursor = menu->first + shown;
        menu->touched_right = at.x > rect_centre(row).x;
        menu->step =
            rect_contains(menu_step_area(row, 1), at) - rect_contains(menu_step_area(row, -1), at);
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
    const struct menu_layout layout = menu_lay_out(scene_screen(cabinet).bounds);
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
