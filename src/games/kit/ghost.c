#include "games/kit/ghost.h"

#include "games/kit/hud.h"

void ghost_draw_name(const struct stage *stage, const struct view *world, vec2 at, float radius)
{
    const vec2 top = view_convert(world, vec(at.x, at.y - radius), &stage->view);
    hud_text(stage, stage->ghost.name, vec(top.x, top.y - 20), "kit/dim", 11, 110);
}
