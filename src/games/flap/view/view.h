// Flap's drawing functions. Each fills the stage.
#pragma once

#include "games/flap/view/effects.h"

struct flap_state {
    struct flap_rules rules;
    struct flap_effects effects;
};

void flap_draw_game(const struct flap_rules *rules, const struct flap_effects *effects,
                    const struct stage *stage);

void flap_draw_backdrop(const struct stage *stage);
void flap_draw_title(const struct stage *stage);
void flap_draw_how_to(const struct stage *stage, enum control_style style);
void flap_draw_character(const struct stage *stage, int character, vec2 foot, float height,
                         float cheering);
