// A scrolling list for the service menu, worked by touch, by stick or by buttons alone. It is
// rebuilt at each tick: a page adds its rows in order, and each call says what was just done to
// that row. Labels and values are the words to show.
#pragma once

#include "cabinet/service/dialog.h"
#include "cabinet/ui/bar_chart.h"

enum { MENU_ROWS_SHOWN = 18, CURSOR_BACK = -1 };

enum row_kind { ROW_NOTE, ROW_BUTTON, ROW_LINK, ROW_STEPPER, ROW_SWITCH, ROW_OPTION };

enum row_tone { TONE_PLAIN, TONE_GOOD, TONE_BAD };

struct row {
    enum row_kind kind;
    struct text label, value;
    const char *icon; // a sprite's name, or NULL
    colour swatch;    // shown in the icon's place, unless zero
    enum row_tone tone;
    bool on; // of a switch or an option
};

// A zeroed menu is ready.
struct menu {
    // A list may set these.
    const char *title;             // in place of the page's
    const char *icon;              // likewise
    const struct bar_chart *chart; // drawn below the rows
    float room_below;              // that is kept for the page's picture, however long the list
    bool as_tiles;                 // a grid of icons, all in view, beside a panel
    int save_row; // if not zero, going back chooses this row instead, as there is something to save

    int cursor, first;
    int count;                        // of all its rows
    struct row rows[MENU_ROWS_SHOWN]; // from `first` on
    struct text help;                 // for the row at the cursor
    struct text message;
    struct row heads;
    int table_start; // the row below the heads
    struct nav nav;
    struct dialog dialog;

    // What this tick did to the row at the cursor.
    bool chosen, confirmed;
    bool touched_right; // of the middle of the screen
    int step;
};

// Reads the input and empties the list. Returns false if the operator has gone back.
bool menu_begin(struct menu *menu, struct cabinet *cabinet, const struct input_frame *input);

// Empties the list, to build it again with nothing done to it.
void menu_begin_again(struct menu *menu);

// Scrolls so that the cursor is in view. If `first` changes, the list must be built again.
void menu_follow_cursor(struct menu *menu, struct rect screen);

// Puts a sentence or two above the rows.
void menu_message(struct menu *menu, const char *message);

// Begins the page's one table: its heads stay in view above the rows that follow. A tab parts the
// columns, in `values` and in each row's value. They are aligned to the right.
void menu_heads(struct menu *menu, const char *label, const char *values);

void menu_note(struct menu *menu, const char *label, const char *value);

// A note that says what is wrong. The help repeats it, having room for more of it.
void menu_fault(struct menu *menu, const char *message);

// Each returns whether it was chosen. A button acts, a link opens another page, and an option is
// one of several, of which the one in force is marked.
bool menu_button(struct menu *menu, const char *label, const char *value);
bool menu_link(struct menu *menu, const char *label, const char *value);
bool menu_option(struct menu *menu, const char *label, const char *value, bool in_force);

// Choosing this row asks first, with a warning of what will happen. Returns whether the answer
// was yes.
bool menu_confirmed(struct menu *menu, const char *label, const char *value, const char *warning);

// Returns whether it was flipped.
bool menu_switch(struct menu *menu, const char *label, bool on);

// Returns -1 or 1 if it was stepped, or else 0.
int menu_stepper(struct menu *menu, const char *label, const char *value);

// These add to the row that was added last. Its help shows while the cursor is on it. An icon is a
// sprite such as "service/sound", and the name must last. The tone colours its value.
void menu_help(struct menu *menu, const char *help);
void menu_icon(struct menu *menu, const char *icon);
void menu_swatch(struct menu *menu, colour swatch);
void menu_tone(struct menu *menu, enum row_tone tone);

static inline bool menu_has_heads(const struct menu *menu)
{
    return *menu->heads.label.chars || *menu->heads.value.chars;
}
