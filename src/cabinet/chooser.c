#include "cabinet/chooser.h"

enum {
    HOLD_TICKS = TICKS_FROM_MS(600),
    TAP_TICKS = TICKS_FROM_MS(150), // a hold shows no progress before this
    REPEAT_AFTER_TICKS = TICKS_FROM_MS(400),
    REPEAT_EVERY_TICKS = TICKS_FROM_MS(100),
    DIRECTIONS = BUTTON_UP | BUTTON_DOWN | BUTTON_LEFT | BUTTON_RIGHT,
};

static void read_stick(struct chooser *chooser, const struct pad *pad, struct choice *choice)
{
    const bool steady = chooser->held & DIRECTIONS && !(pad->pressed & DIRECTIONS);
    chooser->stick_ticks = steady ? chooser->stick_ticks + 1 : 0;
    const bool repeats = chooser->stick_ticks >= REPEAT_AFTER_TICKS &&
                         chooser->stick_ticks % REPEAT_EVERY_TICKS == 0;
    const unsigned moved = repeats ? chooser->held : pad->pressed;
    choice->x = !!(moved & BUTTON_RIGHT) - !!(moved & BUTTON_LEFT);
    choice->y = !!(moved & BUTTON_DOWN) - !!(moved & BUTTON_UP);
}

static void read_one_button(struct chooser *chooser, const struct pad *pad, struct choice *choice)
{
    if (pad->pressed & BUTTONS_PUSH)
        chooser->hold_ticks = 1;
    if (chooser->hold_ticks == 0)
        return;
    choice->next = !(chooser->held & BUTTONS_PUSH);
    choice->choose = !choice->next && ++chooser->hold_ticks > HOLD_TICKS;
    if (choice->next || choice->choose)
        chooser->hold_ticks = 0;
}

struct choice chooser_tick(struct chooser *chooser, const struct pad *pad, enum control_style style)
{
    struct choice choice = {0};
    chooser->held = (pad->pressed ? pad->pressed : chooser->held) & pad->held;
    read_stick(chooser, pad, &choice);
    if (style == STYLE_ONE_BUTTON) {
        read_one_button(chooser, pad, &choice);
    } else {
        choice.choose = pad->pressed & (BUTTON_A | BUTTON_START);
        choice.back = pad->pressed & BUTTON_B;
    }
    return choice;
}

float chooser_hold(const struct chooser *chooser)
{
    return MAX(0, chooser->hold_ticks - TAP_TICKS) / (float)(HOLD_TICKS - TAP_TICKS);
}

void chooser_move(struct cabinet *cabinet, struct choice choice, int *cursor, int count,
                  int columns)
{
    const int rows = (count + columns - 1) / columns;
    const int along = wrap(*cursor + choice.x + choice.next, count);
    const int moved = MIN(wrap(along + choice.y * columns, rows * columns), count - 1);
    if (moved != *cursor)
        scene_sound(cabinet, "cabinet/move");
    *cursor = moved;
}

const char *chooser_hint(const struct cabinet *cabinet, enum control_style style)
{
    static const char *const hints[STYLE_COUNT] = {
        [STYLE_ONE_BUTTON] = "cabinet/hint-button",
        [STYLE_STICK] = "cabinet/hint-stick",
        [STYLE_TOUCH] = "cabinet/hint-touch",
    };
    return scene_word(cabinet, hints[style]);
}
