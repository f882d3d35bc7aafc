// Where the parts of a service page lie, for both touching and drawing them.
#pragma once

#include "cabinet/service/menu.h"

// The strip at the top of every page.
struct menu_header {
    struct rect back, title;
    struct rect body; // all the room below it
};

struct menu_layout {
    struct menu_header header;
    struct rect scrolls[2]; // up and down
    struct rect message, heads, help;
    struct rect spare; // for a picture: below a short list, or the panel beside tiles
    struct rect rows[MENU_ROWS_SHOWN];
    int room, shown; // how many rows fit, and how many there are to show
    int columns;
};

struct menu_header menu_header_in(struct rect screen);
struct menu_layout menu_lay_out(const struct menu *menu, struct rect screen);

// Returns a stepper's arrow for a step of -1 or 1. Its value lies between the two.
struct rect menu_step_area(struct rect row, int step);
