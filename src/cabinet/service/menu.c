#include "cabinet/service/menu.h"

#include "cabinet/service/menu_layout.h"

static void touch(struct menu *menu, const struct menu_layout *layout, struct rect screen, vec2 at)
{
    if (rect_contains(rect_grow(layout->header.back, 8), at)) {
        menu->cursor = CURSOR_BACK;
        menu->chosen = true;
    }
    for (int side = 0; side < 2 && menu->count > layout->room; side++) {
        if (rect_contains(rect_grow(layout->scrolls[side], 4), at)) {
            const int first = menu->first + (side ? layout->room : -layout->room);
            menu->cursor = menu->first = CLAMP(first, 0, menu->count - layout->room);
        }
    }
    for (int shown = 0; shown < layout->shown; shown++) {
        const struct rect row = layout->rows[shown];
        if (!rect_contains(rect_grow(row, 2.5f), at))
            continue;
        menu->cursor = menu->first + shown;
        menu->touched_right = at.x > rect_centre(screen).x;
        menu->chosen = menu->rows[shown].kind != ROW_STEPPER;
        if (!menu->chosen)
            menu->step = rect_contains(menu_step_area(row, 1), at) -
                         rect_contains(menu_step_area(row, -1), at);
    }
}

// The back button comes before the first row and after the last.
static void move(struct menu *menu, struct nav_action choice, int columns)
{
    int by = choice.next + choice.y;
    if (columns > 1) {
        const int below = menu->cursor + choice.y * columns, last = menu->count - 1;
        if (choice.y && menu->cursor != CURSOR_BACK)
            by = (below < 0 || below / columns > last / columns ? CURSOR_BACK : MIN(below, last)) -
                 menu->cursor;
        by += choice.x;
    }
    if (by)
        menu->cursor = wrap(menu->cursor + 1 + by, menu->count + 1) - 1;
    else if (menu->count)
        menu->cursor = MIN(menu->cursor, menu->count - 1);
}

// Left and right go through a long list of options a screenful at a time.
static void turn_page(struct menu *menu, int by, int room)
{
    const int shown = menu->cursor - menu->first;
    if (by && menu->count > room && shown >= 0 && shown < room &&
        menu->rows[shown].kind == ROW_OPTION)
        menu->cursor = CLAMP(menu->cursor + by * room, 0, menu->count - 1);
}

static void empty(struct menu *menu)
{
    menu->count = 0;
    menu->help.chars[0] = menu->message.chars[0] = '\0';
    menu->heads = (struct row){0};
}

void menu_begin_again(struct menu *menu)
{
    menu->chosen = menu->confirmed = menu->touched_right = false;
    menu->step = 0;
    empty(menu);
}

void menu_follow_cursor(struct menu *menu, struct rect screen)
{
    const int room = menu_lay_out(menu, screen).room;
    const int first = MIN(menu->first, menu->count - room);
    menu->first = MAX(0, CLAMP(first, menu->cursor - room + 1, menu->cursor));
}

bool menu_begin(struct menu *menu, struct cabinet *cabinet, const struct input_frame *input)
{
    menu->confirmed = false;
    if (menu->dialog.open) {
        menu_begin_again(menu);
        menu->confirmed = dialog_tick(&menu->dialog, cabinet, input);
        return true;
    }
    const struct rect screen = scene_screen(cabinet).bounds;
    const struct menu_layout layout = menu_lay_out(menu, screen);
    const struct pad pad = input_frame_any_pad(input);
    const struct nav_action choice = nav_tick(&menu->nav, &pad, roster_pad_style(cabinet));
    const int before = menu->cursor;
    move(menu, choice, layout.columns);
    turn_page(menu, choice.x, layout.room);
    menu->chosen = choice.choose;
    menu->step = menu->as_tiles ? 0 : choice.x;
    vec2 at;
    if (scene_tap(cabinet, input, &at))
        touch(menu, &layout, screen, at);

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
    menu_follow_cursor(menu, screen);
    empty(menu);
    return !back;
}

// Returns the row that was added last, or NULL if it is scrolled out of view.
static struct row *last_row(struct menu *menu)
{
    const int shown = menu->count - 1 - menu->first;
    return shown >= 0 && shown < MENU_ROWS_SHOWN ? &menu->rows[shown] : NULL;
}

// Returns whether the row is at the cursor.
static bool add(struct menu *menu, enum row_kind kind, const char *label, const char *value,
                bool on)
{
    const bool at_cursor = menu->count++ == menu->cursor;
    struct row *row = last_row(menu);
    if (row)
        *row = (struct row){kind, text_format("%s", label), text_format("%s", value), .on = on};
    return at_cursor;
}

void menu_message(struct menu *menu, const char *message)
{
    menu->message = text_format("%s", message);
}

void menu_heads(struct menu *menu, const char *label, const char *values)
{
    menu->heads =
        (struct row){.label = text_format("%s", label), .value = text_format("%s", values)};
    menu->table_start = menu->count;
}

void menu_note(struct menu *menu, const char *label, const char *value)
{
    add(menu, ROW_NOTE, label, value, false);
}

void menu_fault(struct menu *menu, const char *message)
{
    menu_note(menu, message, "");
    menu_icon(menu, "service/faults");
    menu_help(menu, message);
}

bool menu_button(struct menu *menu, const char *label, const char *value)
{
    return add(menu, ROW_BUTTON, label, value, false) && menu->chosen;
}

bool menu_link(struct menu *menu, const char *label, const char *value)
{
    return add(menu, ROW_LINK, label, value, false) && menu->chosen;
}

bool menu_option(struct menu *menu, const char *label, const char *value, bool in_force)
{
    return add(menu, ROW_OPTION, label, value, in_force) && menu->chosen;
}

bool menu_confirmed(struct menu *menu, const char *label, const char *value, const char *warning)
{
    if (!add(menu, ROW_BUTTON, label, value, false))
        return false;
    menu_help(menu, warning);
    if (menu->chosen)
        dialog_open(&menu->dialog, label, warning, menu->touched_right);
    return menu->confirmed;
}

bool menu_switch(struct menu *menu, const char *label, bool on)
{
    return add(menu, ROW_SWITCH, label, "", on) && (menu->chosen || menu->step);
}

int menu_stepper(struct menu *menu, const char *label, const char *value)
{
    if (!add(menu, ROW_STEPPER, label, value, false))
        return 0;
    return menu->step ? menu->step : menu->chosen;
}

void menu_help(struct menu *menu, const char *help)
{
    if (menu->count - 1 == menu->cursor)
        menu->help = text_format("%s", help);
}

void menu_icon(struct menu *menu, const char *icon)
{
    if (last_row(menu))
        last_row(menu)->icon = icon;
}

void menu_swatch(struct menu *menu, colour swatch)
{
    if (last_row(menu))
        last_row(menu)->swatch = swatch;
}

void menu_tone(struct menu *menu, enum row_tone tone)
{
    if (last_row(menu))
        last_row(menu)->tone = tone;
}
