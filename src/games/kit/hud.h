// Text and boxes that are drawn over a game: labels, banners, the score and the title logo. Colours
// are theme names such as "kit/gold". Banners and scores are skipped when `stage->hud` is false.
#pragma once

#include "games/game.h"

// A centred line of outlined words, in a colour of the theme, shrunk to fit `max_width`.
void hud_text(const struct stage *stage, const char *text, vec2 at, const char *fill, float size,
              float max_width);

// The same line on a dark strip, for words that must be read over any scenery.
void hud_tag(const struct stage *stage, const char *text, vec2 at, const char *fill, float size,
             float max_width);

// A `skin_box` in a colour of the theme.
void hud_box(const struct stage *stage, struct rect area, const char *fill);

// Returns where a banner comes to rest.
vec2 hud_banner_place(const struct stage *stage);

// Big words that drop in with a bounce `seconds` after they began, and slide off again so as to be
// gone after `length`. The colour is the theme's, such as "kit/gold".
void hud_banner(const struct stage *stage, const char *text, const char *fill, float seconds,
                float length);

// Returns the usual place for the score: top centre, and lower on a tall screen.
vec2 hud_score_place(const struct stage *stage);

// The score to beat, if there is one, or a cheer once `score` has passed it.
void hud_score_to_beat(const struct stage *stage, vec2 at, int score);

// The big score, with the best beneath it. It swells for a moment when `since_change` is small.
void hud_score(const struct stage *stage, vec2 at, int score, float since_change);

// Draws a title screen's logo, which drops in and floats, and its tagline, both from the pack.
void hud_title(const struct stage *stage, const char *pack);
