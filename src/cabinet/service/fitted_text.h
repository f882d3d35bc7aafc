// Words that must stay readable in a box, in any language: they wrap, and then get smaller, and
// only past the smallest readable size are they cut, with an ellipsis.
#pragma once

#include "games/game.h"
#include "games/kit/skin.h"

// The height of a capital, in units.
#define SMALLEST_TEXT 9.0f

// Returns the height that a text takes at its full size.
float fitted_text_height(const struct stage *stage, const char *text, float size, float width);

// Centres the lines up and down. `fill` is a colour of the theme.
void fitted_text_draw(const struct stage *stage, const char *text, struct rect area, float size,
                      const char *fill, enum align align);
