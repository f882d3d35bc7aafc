// Pictures of the controls (hand, button, stick) and a caption, for how-to screens. A game animates
// them in step with a small scene. Views are in screen units, and each control is about HINT_SIZE
// units square.
#pragma once

#include "games/game.h"

#define HINT_SIZE 96.0f

// A gloved hand that points at `tip` from below. Pressed, it touches that point inside a ring.
void hint_hand(const struct view *view, vec2 tip, bool pressed);

// An arcade button, seen from the player's side.
void hint_button(const struct view *view, vec2 centre, bool pressed);

// A stick, pushed by `direction`: from -1 to 1 each way, with y down.
void hint_stick(const struct view *view, vec2 centre, vec2 direction);

// The hand for touch and the button for the other styles, filling the same square.
void hint_press(const struct view *view, enum control_style style, vec2 centre, bool pressed);

// The same on a disc, to stand out from scenery that goes by behind it.
void hint_press_on_disc(const struct stage *stage, enum control_style style, vec2 centre,
                        bool pressed);

// A line of words on a board at the top of the stage, which popped up `seconds` ago.
void hint_caption(const struct stage *stage, const char *text, float seconds);
