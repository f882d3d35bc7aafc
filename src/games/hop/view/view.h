// Hop's drawing functions. Each fills the stage.
#pragma once

#include "games/hop/view/effects.h"

struct hop_state {
    struct hop_rules rules;
    struct hop_effects effects;
};

void hop_draw_game(const struct hop_rules *rules, const struct hop_effects *effects,
                   const struct stage *stage);

void hop_draw_backdrop(const struct stage *stage);
void hop_draw_title(const struct stage *stage);
void hop_draw_how_to(const struct stage *stage, enum control_style style);
void hop_draw_character(const struct stage *stage, int character, vec2 foot, float height,
                        float cheering);
