// Spelling a name: on a keyboard that touch, a stick or one button can work, or on a wheel of the
// same keys that is small enough for each player to have one.
#pragma once

#include "cabinet/ui/nav.h"

enum { INITIALS_LETTERS = 3 };
enum { NAME_KEY_DELETE = 26, NAME_KEY_DONE, NAME_KEY_COUNT }; // after the letters

struct name_entry {
    int letters; // the most that a name may have
    char name[NAME_LETTERS_MAX + 1];
    bool typed; // the name is no longer the one that was offered
    int cursor;
    struct nav nav;
    int refusal_ticks; // left for which a blocked name is being refused
};

struct name_entry name_entry_make(const struct cabinet *cabinet, const char *offered);

// Each returns whether the name has just been accepted. It may be empty.
bool name_entry_tick_keyboard(struct name_entry *entry, struct cabinet *cabinet,
                              const struct pad *pad, const struct input_frame *touches);
bool name_entry_tick_wheel(struct name_entry *entry, struct cabinet *cabinet,
                           const struct pad *pad);

// Returns what someone who walks away keeps: what they had typed, unless it is blocked.
const char *name_entry_so_far(const struct name_entry *entry, const struct cabinet *cabinet);

// Returns where the keyboard's board must be for touches to land on its keys.
struct rect name_entry_board(struct rect screen);

const char *name_entry_heading(const struct name_entry *entry, const struct cabinet *cabinet);

// Leaves the board's top right corner free.
void name_entry_draw_keyboard(const struct name_entry *entry, const struct cabinet *cabinet,
                              const struct stage *stage, struct rect board, int player,
                              enum control_style style);
void name_entry_draw_wheel(const struct name_entry *entry, const struct cabinet *cabinet,
                           const struct stage *stage, vec2 centre);
