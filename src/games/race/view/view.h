// Race's drawing functions, grouped by the file that holds them.
#pragma once

#include "base/text.h"
#include "games/race/race.h"
#include "games/race/touch_layout.h"

// view.c: a pane for each player, and then the podium.
void race_draw(const struct race_state *state, const struct stage *stage);

// common.c: what several screens draw. Rovers need a view whose units are the art's pixels.
// Racers are numbered as their drivers are, except when people take turns.
static inline int race_driver(const struct stage *stage, int racer)
{
    return (stage->first_character + racer) % RACERS;
}

const char *race_driver_sprite(int driver);
const char *race_driver_name(const struct theme *theme, int driver);
colour race_colour(const struct theme *theme, int driver);
void race_draw_rover(const struct view *view, const struct theme *theme, int driver,
                     struct motion motion);
void race_draw_ghost(const struct view *view, const struct theme *theme, struct motion motion);

void race_draw_button(const struct view *view, const struct theme *theme, struct race_button button,
                      bool held);

// Rounds an angle to one of `steps`, for a sprite that looks the same `symmetry` times a turn.
float race_stepped_angle(float angle, int steps, int symmetry);

// Returns a time as "1:23.45", or "23.45" under a minute.
struct text race_time_text(int ticks);

// Returns a view whose units are the art's pixels, with (0, 0) at a point of `view`.
struct view race_art_view(const struct view *view, vec2 origin, float zoom);

// hud.c
void race_draw_hud(const struct race_state *state, const struct stage *pane, int player);

// minimap.c: the track's shape fitted into an area, and the level picker's card.
void race_draw_minimap(const struct race *race, const struct stage *stage, struct rect area,
                       int player);
void race_draw_card(const struct track *track, const struct record *lap, const struct stage *stage);

// title.c. The roadside is the space port seen from the side, with its road `road` of the way down.
void race_draw_roadside(const struct stage *stage, float road, float scroll);
void race_draw_backdrop(const struct stage *stage);
void race_draw_title(const struct stage *stage);

// podium.c
void race_draw_podium(const struct race *race, const struct stage *stage);

void race_draw_character(const struct stage *stage, int character, vec2 foot, float height,
                         float cheering);

// how_to.c
void race_draw_how_to(const struct stage *stage, enum control_style style);
