// A question over a service list, before something that destroys or changes prices. It says what
// will happen. Repeating the press that opened it always cancels: the cursor starts on Cancel, and
// Cancel lies on the side that was touched.
#pragma once

#include "cabinet/ui/nav.h"

enum { DIALOG_WARNING_SIZE = 1024 };

struct dialog {
    bool open;
    struct text title;
    char warning[DIALOG_WARNING_SIZE]; // paragraphs, with a line feed between them
    int confirm_side, cursor;          // 0 for the left button and 1 for the right
    struct nav nav;
};

void dialog_open(struct dialog *dialog, const char *title, const char *warning, bool touched_right);

// Returns where the left or the right button lies.
struct rect dialog_button_area(struct rect screen, int side);

// Returns true at the tick on which it is confirmed. Either answer closes it.
bool dialog_tick(struct dialog *dialog, struct cabinet *cabinet, const struct input_frame *input);

void dialog_draw(const struct dialog *dialog, const struct cabinet *cabinet,
                 const struct stage *stage);
