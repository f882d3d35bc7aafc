// Draws a service list, and the parts of it that other pages share.
#pragma once

#include "cabinet/service/menu_layout.h"

// `icon` may be NULL.
void menu_draw(const struct menu *menu, const struct cabinet *cabinet, const struct stage *stage,
               const char *title, const char *icon);
void menu_draw_header(const struct menu_header *header, const struct stage *stage,
                      const char *title, const char *icon);

// Draws a sprite as large as fits a square of that side.
void menu_draw_icon(const struct stage *stage, const char *icon, vec2 centre, float side);

// Returns the theme's name for the colour of a value on a board.
const char *menu_tone_colour(enum row_tone tone);
