#include "games/sling/view/card.h"

#include "games/sling/view/scenery.h"
#include "games/sling/view/sprites.h"

void sling_draw_card(const struct sling_level *level, int stars, const struct stage *stage)
{
    const struct rect screen = stage->view.bounds;
    const float star_width = 132, deck_share = 0.24f;
    const float height = fmaxf(-level->fort.y + 30, 380) / (1 - deck_share);
    const struct rect must_see = {level->fort.x - 40, -height * (1 - deck_share),
                                  level->fort.width + 80, height};
    const struct view world = view_camera(&stage->view, must_see, vec(0.5f, 1 - deck_share), 1);
    sling_draw_plain_sky(&world, stage->theme, level->sky);
    sling_draw_deck(&world);
    const struct sling_painter painter = {&world, stage->theme, stage->seconds};
    for (int i = 0; i < level->placement_count; i++)
        sling_draw_piece(&painter, &level->placements[i], 0, FACE_CALM);
    sling_draw_stars(&stage->view, vec(screen.width / 2, screen.height - star_width * 0.5f),
                     star_width, stars);
}
