#include "cabinet/cup/entrant_card.h"

#include "cabinet/ui/character.h"

static const float TALLEST_PAGE = 810;

struct rect cup_page(struct rect screen)
{
    return rect_around(rect_centre(screen), screen.width, fminf(screen.height, TALLEST_PAGE));
}

struct rect entrant_card_draw(const struct stage *stage, struct rect card, int entrant,
                              float since_jump, float strip_height)
{
    const struct rect strip = {card.x + 7, card.y + card.height - strip_height - 13,
                               card.width - 14, strip_height};
    const float room = strip.y - card.y;
    skin_box(&stage->view, stage->theme, card,
             colour_mix(skin_player_colour(stage->theme, entrant),
                        theme_colour(stage->theme, "kit/paper"), 0.4f));
    draw_round_rect(&stage->view, strip, 9, theme_colour(stage->theme, "kit/ink"));
    character_draw_jumping(stage, NULL, entrant, vec(rect_centre(card).x, strip.y - 4),
                           fminf(92, floorf(room * 0.8f)), since_jump);
    skin_player_badge(&stage->view, stage->theme, entrant, vec(card.x + 19, card.y + 19), 13);
    return strip;
}

float cup_seconds_since(const struct stage *stage, int tick)
{
    return tick ? stage->seconds - (tick - 1) * TICK_SECONDS : INFINITY;
}
