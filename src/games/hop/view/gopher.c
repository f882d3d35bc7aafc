#include "games/hop/view/gopher.h"

#include "base/text.h"
#include "gfx/draw.h"

static const float ART_SIZE = 2;
static const float STRIDE_LENGTH = 34;
static const float HALF = HOP_GOPHER_SIZE / 2.0f;

vec2 hop_gopher_centre(const struct hop_motion *motion)
{
    return vec(motion->x + HALF, -(float)motion->height / HOP_TENTHS - HALF);
}

struct hop_pose hop_gopher_pose(int player, const struct hop_motion *motion, vec2 at)
{
    struct hop_pose figure = {.player = player, .at = at, .size = 1};
    if (!motion->in_air) {
        figure.stride = at.x * TAU / STRIDE_LENGTH;
        return figure;
    }
    // Few poses, since a sprite is rasterised once for each.
    figure.angle = 4 * DEGREE * CLAMP(-motion->rise / 8, -3, 3);
    figure.stretch = motion->rise > HOP_JUMP_SPEED * 3 / 4 ? 0.12f : 0;
    figure.jet = motion->flapped && motion->rise > 0;
    return figure;
}

static void draw_part(const struct view *view, const struct hop_pose *figure, const char *sprite,
                      vec2 offset, float stretch)
{
    const float scale = figure->size / ART_SIZE;
    draw_sprite_posed(view, sprite,
                      vec_add(figure->at, vec_turn(vec_scale(offset, figure->size), figure->angle)),
                      (struct pose){.scale = vec(scale * (1 - stretch), scale * (1 + stretch)),
                                    .angle = figure->angle,
                                    .fade = figure->fade});
}

static void draw_boot(const struct view *view, const struct hop_pose *figure, float stride)
{
    const vec2 round = vec_polar(stride, 1);
    draw_part(view, figure, "hop/boot", vec(6.5f * round.x, 13.2f + 3.5f * fminf(round.y, 0)), 0);
}

void hop_gopher_draw(const struct view *view, struct hop_pose figure)
{
    // It squashes towards its feet, and rises between steps.
    const vec2 body = vec(0, -HALF * figure.stretch - 1.6f * fabsf(sinf(figure.stride)));
    if (figure.jet)
        draw_part(view, &figure, "hop/flame", vec_add(body, vec(-13, 16)), 0);
    draw_boot(view, &figure, figure.stride);
    draw_part(view, &figure, text_format("hop/gopher-%d", figure.player + 1).chars, body,
              figure.stretch);
    if (figure.dazed)
        draw_part(view, &figure, "hop/dazed", body, figure.stretch);
    draw_boot(view, &figure, figure.stride + TAU / 2);
    draw_part(view, &figure, "hop/glove", vec(1 + 4.5f * cosf(figure.stride), body.y + 9), 0);
}
