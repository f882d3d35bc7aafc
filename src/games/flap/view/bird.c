#include "games/flap/view/bird.h"

#include "base/text.h"
#include "games/kit/skin.h"
#include "gfx/draw.h"

static const float ART_SIZE = 3;
static const vec2 SHOULDER = {-8.5f, 6.5f};
static const float ANGLE_STEP = 5 * DEGREE;

enum flap_wing flap_wing_beating(float seconds)
{
    static const enum flap_wing BEAT[] = {FLAP_WING_UP, FLAP_WING_MIDDLE, FLAP_WING_DOWN,
                                          FLAP_WING_MIDDLE};
    return BEAT[(int)(seconds / FLAP_BEAT_SECONDS * COUNT_OF(BEAT)) % COUNT_OF(BEAT)];
}

enum flap_wing flap_wing_after_tap(float seconds)
{
    return seconds < 2 * FLAP_BEAT_SECONDS ? flap_wing_beating(seconds) : FLAP_WING_MIDDLE;
}

void flap_bird_draw(const struct view *view, struct flap_pose figure)
{
    static const float WING_ANGLES[] = {[FLAP_WING_UP] = 50 * DEGREE,
                                        [FLAP_WING_MIDDLE] = 5 * DEGREE,
                                        [FLAP_WING_DOWN] = -45 * DEGREE};
    figure.angle = quantize(figure.angle, ANGLE_STEP);
    const float scale = figure.size / ART_SIZE;
    const struct pose body = {
        .scale = vec(scale * (1 + figure.stretch), scale * (1 - figure.stretch)),
        .angle = figure.angle,
        .fade = figure.fade,
    };
    draw_sprite_posed(view, text_format("flap/bird-%d", figure.player + 1).chars, figure.at, body);
    if (figure.dazed)
        draw_sprite_posed(view, "flap/dazed", figure.at, body);
    draw_sprite_posed(view, text_format("flap/wing-%d", figure.player + 1).chars,
                      vec_add(figure.at, vec_turn(vec_scale(SHOULDER, figure.size), figure.angle)),
                      (struct pose){.scale = pose_scale(scale),
                                    .angle = figure.angle + WING_ANGLES[figure.wing],
                                    .fade = figure.fade});
}
