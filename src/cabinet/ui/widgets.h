// The parts that the cabinet's screens are made of. Colours are named as in the theme.
#pragma once

#include "games/game.h"
#include "games/kit/hud.h"
#include "games/kit/skin.h"

// Equal cells in rows, centred in an area.
struct grid {
    struct rect area;
    int count, columns;
    vec2 cell;
    float gap;
};

// Finds the layout with the largest cells that are `aspect` times as wide as high.
struct grid grid_fit(struct rect area, int count, float aspect, float gap);
struct rect grid_cell(const struct grid *grid, int index);

// Returns the cell at a point, or -1. The gaps belong to the nearest cell.
int grid_find(const struct grid *grid, vec2 point);

// Plain words, for use on a slab.
void widget_label(const struct stage *stage, const char *text, vec2 at, float size,
                  const char *fill, enum align align, float max_width);

int widget_count_lines(const struct stage *stage, const char *text, float size, float width);

// Plain words, wrapped to an area. A line feed begins a new line, and the last line is shrunk to
// hold the rest of its paragraph.
void widget_paragraphs(const struct stage *stage, const char *text, struct rect area, float size,
                       float leading, const char *fill);

// Outlined words across the screen, which drop in as the scene begins.
void widget_heading(const struct stage *stage, const char *text, float y);

// Words on a ribbon in a game's colour, to head a board.
void widget_ribbon(const struct stage *stage, const struct game *game, const char *text, vec2 at,
                   float size, float max_width);

// A sprite, scaled to a height.
void widget_sprite(const struct stage *stage, const char *name, vec2 centre, float height);

// Darkens all that has been drawn, by `amount` from 0 to 1.
void widget_dim(const struct stage *stage, float amount);

// A game's logo, as large as fits the area.
void widget_logo(const struct stage *stage, const struct game *game, struct rect area);

// Small words across the screen.
void widget_hint(const struct stage *stage, const char *text, float y);

// A slab with words on it.
void widget_button(const struct stage *stage, struct rect area, const char *text, const char *fill);

// A slab with an arrow on it, turned clockwise from pointing right.
void widget_arrow(const struct stage *stage, struct rect area, int quarters);

// A slab with the sign for rubbing out.
void widget_delete(const struct stage *stage, struct rect area, const char *fill);

// The bright frame behind what the cursor is on. It fills with colour as `hold` goes from 0 to 1.
void widget_cursor(const struct stage *stage, struct rect area, float hold);

// A bar that fills as `progress` goes from 0 to 1.
void widget_progress(const struct stage *stage, struct rect bar, float progress);

// A card with a title below its picture. Returns the stage for the picture.
struct stage widget_card(const struct stage *stage, struct rect area, const char *title,
                         colour fill);
