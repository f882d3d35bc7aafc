// What games and the cabinet write over a play. Banners and scores are left off a stage that wants
// no HUD.
#pragma once

#include "games/game.h"

// A centred line of outlined words, in a colour of the theme, shrunk to fit `max_width`.
void hud_text(const struct stage *stage, const char *text, vec2 at, const char *fill, float size,
              float max_width);

// The same line on a dark strip, for words that must be read over any scenery.
void hud_tag(const struct stage *stage, const char *text, vec2 at, const char *fill, float size,
             float max_width);

// A slab in a colour of the theme, for a board or a button.
void hud_box(const struct stage *stage, struct rect area, const char *fill);

// Returns where a banner comes to rest.
vec2 hud_banner_place(const struct stage *stage);

// Big words that drop in with a bounce `seconds` after they began, and slide off again so as to be
// gone after `length`. The colour is the theme's, such as "kit/gold".
void hud_banner(const struct stage *stage, const char *text, const char *fill, float seconds,
                float length);

// Returns the usual place for the score: top centre, and lower on a tall screen.
vec2 hud_score_place(const struct stage *stage);

// The big score, with the best beneath it. It swells for a moment when `since_change` is small.
void hud_score(const struct stage *stage, vec2 at, int score, float since_change);

// The top of a title screen, HUD or no: the pack's logo, which drops in and floats, and its
// tagline.
void hud_title(const struct stage *stage, const char *pack);
