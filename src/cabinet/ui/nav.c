#include "cabinet/ui/nav.h"

enum {
    HOLD_TICKS = TICKS_FROM_MS(600),
    TAP_TICKS = TICKS_FROM_MS(150), // a hold shows no progress before this
    REPEAT_AFTER_TICKS = TICKS_FROM_MS(400),
    REPEAT_EVERY_TICKS = TICKS_FROM_MS(100),
    DIRECTIONS = BUTTON_UP | BUTTON_DOWN | BUTTON_LEFT | BUTTON_RIGHT,
};

static void read_stick(struct nav *nav, const struct pad *pad, struct nav_action *choice)
{
    const bool steady = nav->held & DIRECTIONS && !(pad->pressed & DIRECTIONS);
    nav->stick_ticks = steady ? nav->stick_ticks + 1 : 0;
    const bool repeats =
        nav->stick_ticks >= REPEAT_AFTER_TICKS && nav->stick_ticks % REPEAT_EVERY_TICKS == 0;
    const unsigned moved = repeats ? nav->held : pad->pressed;
    choice->x = !!(moved & BUTTON_RIGHT) - !!(moved & BUTTON_LEFT);
    choice->y = !!(moved & BUTTON_DOWN) - !!(moved & BUTTON_UP);
}

static void read_one_button(struct nav *nav, const struct pad *pad, struct nav_action *choice)
{
    if (pad->pressed & BUTTONS_PUSH)
        nav->hold_ticks = 1;
    if (nav->hold_ticks == 0)
        return;
    choice->next = !(nav->held & BUTTONS_PUSH);
    choice->choose = !choice->next && ++nav->hold_ticks > HOLD_TICKS;
    if (choice->next || choice->choose)
        nav->hold_ticks = 0;
}

struct nav_action nav_tick(struct nav *nav, const struct pad *pad, enum control_style style)
{
    struct nav_action choice = {0};
    nav->held = (pad->pressed ? pad->pressed : nav->held) & pad->held;
    read_stick(nav, pad, &choice);
    if (style == STYLE_ONE_BUTTON) {
        read_one_button(nav, pad, &choice);
    } else {
        choice.choose = pad->pressed & (BUTTON_A | BUTTON_START);
        choice.back = pad->pressed & BUTTON_B;
    }
    return choice;
}

float nav_hold(const struct nav *nav)
{
    return MAX(0, nav->hold_ticks - TAP_TICKS) / (float)(HOLD_TICKS - TAP_TICKS);
}

void nav_move(struct cabinet *cabinet, struct nav_action choice, int *cursor, int count,
              int columns)
{
    const int rows = (count + columns - 1) / columns;
    const int along = wrap(*cursor + choice.x + choice.next, count);
    const int moved = MIN(wrap(along + choice.y * columns, rows * columns), count - 1);
    if (moved != *cursor)
        scene_sound(cabinet, "cabinet/move");
    *cursor = moved;
}

const char *nav_hint(const struct cabinet *cabinet, enum control_style style)
{
    static const char *const hints[STYLE_COUNT] = {
        [STYLE_ONE_BUTTON] = "cabinet/hint-button",
        [STYLE_STICK] = "cabinet/hint-stick",
        [STYLE_TOUCH] = "cabinet/hint-touch",
    };
    return scene_word(cabinet, hints[style]);
}
