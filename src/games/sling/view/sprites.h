// Draws pieces, birds and the sling from plain values, so the game, the title and the how-to can
// share them.
#pragma once

#include "games/sling/rules/level.h"

enum sling_face { FACE_CALM, FACE_SCARED, FACE_HURT, FACE_GRIN };
enum sling_bird_pose { POSE_READY, POSE_FLYING, POSE_HIT };

// The view, theme and time to draw with.
struct sling_painter {
    const struct view *world;
    const struct theme *theme;
    float seconds;
};

// `cracks` is from 0 to 2. Only a robot has a face.
void sling_draw_piece(const struct sling_painter *painter, const struct sling_placement *placement,
                      int cracks, enum sling_face face);

void sling_draw_bird(const struct sling_painter *painter, enum sling_bird bird,
                     enum sling_bird_pose pose, vec2 at, float angle, vec2 scale);

// A bird that stands on the deck and hops with impatience. Each `place` keeps its own time.
void sling_draw_waiting_bird(const struct sling_painter *painter, enum sling_bird bird, float x,
                             int place);

// Returns where the pouch is when it is drawn back for an aim.
vec2 sling_pouch_at(struct sling_aim aim);

// The sling, drawn back, with a bird in it.
void sling_draw_loaded(const struct sling_painter *painter, enum sling_bird bird,
                       struct sling_aim aim);

// The sling, quivering `since` seconds after it shot.
void sling_draw_empty(const struct sling_painter *painter, struct sling_aim aim, float since);

// Dots that march along the start of a shot, which they follow for about `reach` units.
void sling_draw_arc(const struct sling_painter *painter, struct sling_aim aim, float reach);

// One of the dots that a bird leaves behind it.
void sling_draw_trail_dot(const struct sling_painter *painter, vec2 at, int index);

// The flash of a hit or a blast, `age` seconds after it.
void sling_draw_burst(const struct sling_painter *painter, vec2 at, float size, float age);

// A row of three stars of which some are won, in any view.
void sling_draw_stars(const struct view *view, vec2 centre, float star_width, int won);
