// A scrolling list for the service menu, worked by touch, by stick or by buttons alone. It is
// rebuilt at each tick: a page adds its rows in order, and each call says what was just done to
// that row. Labels and values are the words to show.
#pragma once

#include "cabinet/service/dialog.h"
#include "cabinet/ui/bar_chart.h"

enum { MENU_ROWS_SHOWN = 16 };

enum row_kind { ROW_NOTE, ROW_BUTTON, ROW_STEPPER };

struct row {
    enum row_kind kind;
    struct text label, value;
};

// A zeroed menu is ready.
struct menu {
    const char *title; // in place of the page's, if its list sets one
    int cursor, first;
    int count;                        // of all its rows
    struct row rows[MENU_ROWS_SHOWN]; // from `first` on
    struct text help;                 // for the row at the cursor
    const struct bar_chart *chart;    // drawn below the rows, if its list sets one
    struct nav nav;
    struct dialog dialog;
    int save_row; // if not zero, going back chooses this row instead, as there is something to save

    // What this tick did to the row at the cursor.
    bool chosen, confirmed;
    bool touched_right; // of the middle of the screen
    int step;
};

// Reads the input and empties the list. Returns false if the operator has gone back.
bool menu_begin(struct menu *menu, struct cabinet *cabinet, const struct input_frame *input);

// Empties the list, to build it again with nothing done to it.
void menu_begin_again(struct menu *menu);

void menu_note(struct menu *menu, const char *label, const char *value);

// Returns whether it was chosen.
bool menu_button(struct menu *menu, const char *label, const char *value);

// Choosing this row asks first, with a warning of what will happen. Returns whether the answer
// was yes.
bool menu_confirmed(struct menu *menu, const char *label, const char *value, const char *warning);

// Returns -1 or 1 if it was stepped, or else 0.
int menu_stepper(struct menu *menu, const char *label, const char *value);

// Explains the row added last, while the cursor is on it.
void menu_help(struct menu *menu, const char *help);

// `shown` counts from the first row on the screen.
struct rect menu_row_area(struct rect screen, int shown);

// Returns the room between the last row and the help.
struct rect menu_area_below(const struct menu *menu, struct rect screen);

void menu_draw(const struct menu *menu, const struct cabinet *cabinet, const struct stage *stage,
               const char *title);
