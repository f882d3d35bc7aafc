// What players may do on a cabinet at home: pause a play, and turn the sound up, down or off. It
// needs free play, and under the unit also the setting controls.at_home.
#pragma once

#include "games/game.h"

struct cabinet;

struct volume_keys {
    bool muted;      // until the next change of volume, or the next start
    int shown_ticks; // left for which the bar shows
};

bool at_home(const struct cabinet *cabinet);

// Follows the keys for volume and mute, on any screen.
void at_home_tick(struct cabinet *cabinet, const struct input_frame *input);

// Changes the setting audio.volume by so many steps, and ends a mute.
void at_home_step_volume(struct cabinet *cabinet, int steps);

// Draws a loudspeaker, and the volume as a row of rising bars.
void at_home_draw_volume(const struct cabinet *cabinet, const struct stage *stage,
                         struct rect area);

// Draws that at the top of the screen, for a moment after one of the keys.
void at_home_draw(const struct cabinet *cabinet, const struct stage *stage);
