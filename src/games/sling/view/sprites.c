#include "games/sling/view/sprites.h"

#include "base/ease.h"
#include "base/text.h"
#include "games/kit/skin.h"
#include "gfx/draw.h"

static const vec2 PULLEYS[2] = {{52, -222}, {-52, -222}};
static const float FULL_PULL = 175;
static const float ROUND_ANGLE_STEP = 5 * DEGREE; // round things look fine with few angles
static const float ARC_GAP = 56;
static const float BOSS_WIDTH = 128; // faces are drawn for it
static const float BURST_SECONDS = 0.25f;

static bool is_blinking(float seconds)
{
    return fmodf(fabsf(seconds), 3.1f) < 0.13f;
}

// A ledge is a cargo container, or a platform on jets where it is flat and off the ground.
static void draw_ledge(const struct sling_painter *painter, struct rect area)
{
    const struct view *world = painter->world;
    const float bottom = area.y + area.height;
    if (bottom < -32 && area.width > area.height)
        for (int side = 0; side < 2; side++) {
            const float flicker = roundf(2 * ease_wave(painter->seconds + side * 0.2f, 0.5f)) * 2;
            const vec2 at =
                vec(area.x + lerp(36, area.width - 36, side), bottom + 26 + flicker / 2);
            draw_sprite_posed(world, "sling/jet", at,
                              (struct pose){.scale = vec(1, 1 + flicker / 64)});
        }
    draw_nine_slice(world, "sling/ledge", area, 14, COLOUR_WHITE);
    const struct rect inside = rect_grow(area, -5);
    if (area.height > 64)
        draw_pattern(world, "sling/ledge-ribs",
                     (struct rect){inside.x, area.y + 36, inside.width, area.height - 54},
                     rect_point(area, 0, 0), COLOUR_WHITE);
    draw_pattern(world, "sling/hazard", (struct rect){inside.x, inside.y, inside.width, 15},
                 rect_point(inside, 0, 0), COLOUR_WHITE);
}

void sling_draw_piece(const struct sling_painter *painter, const struct sling_placement *placement,
                      int cracks, enum sling_face face)
{
    static const char *const FACES[] = {
        [FACE_CALM] = "sling/face-blink",
        [FACE_SCARED] = "sling/face-scared",
        [FACE_HURT] = "sling/face-hurt",
        [FACE_GRIN] = "sling/face-grin",
    };
    const struct sling_piece *piece = placement->piece;
    if (piece->material == MATERIAL_LEDGE) {
        draw_ledge(painter, rect_around(placement->at, placement->size.x, placement->size.y));
        return;
    }
    struct pose pose = {.angle = placement->angle};
    if (piece->shape == SHAPE_CIRCLE)
        pose.angle = quantize(pose.angle, ROUND_ANGLE_STEP);
    draw_sprite_posed(painter->world, text_format("sling/%s", piece->name).chars, placement->at,
                      pose);
    if (piece->material == MATERIAL_ROBOT) {
        pose.scale = pose_scale(piece->size.x / BOSS_WIDTH);
        const float own_time = painter->seconds + (placement->at.x + placement->at.y) / 170;
        if (face != FACE_CALM || is_blinking(own_time))
            draw_sprite_posed(painter->world, FACES[face], placement->at, pose);
    } else if (cracks > 0) {
        draw_sprite_posed(painter->world,
                          text_format("sling/crack-%s-%d", piece->form, cracks).chars,
                          placement->at, pose);
    }
}

void sling_draw_bird(const struct sling_painter *painter, enum sling_bird bird,
                     enum sling_bird_pose pose, vec2 at, float angle, vec2 scale)
{
    const char *ending = pose == POSE_FLYING ? "-flying" : "";
    if (pose == POSE_HIT)
        ending = bird == BIRD_BOMB ? "-lit" : "-dazed";
    else if (pose == POSE_READY && is_blinking(painter->seconds + 1))
        ending = "-blink";
    draw_sprite_posed(painter->world,
                      text_format("sling/%s%s", sling_bird_piece(bird)->name, ending).chars, at,
                      (struct pose){.angle = quantize(angle, ROUND_ANGLE_STEP), .scale = scale});
}

void sling_draw_waiting_bird(const struct sling_painter *painter, enum sling_bird bird, float x,
                             int place)
{
    struct sling_painter own = *painter;
    own.seconds += 0.83f * (place + 1);
    const float t = fmodf(own.seconds, 2.2f) / 0.36f;
    const float hop = t < 1 ? 4 * t * (1 - t) : 0;
    const float squash = t >= 1 && t < 1.3f ? 0.1f : 0;
    const float height = (sling_bird_piece(bird)->size.y / 2 + 4) * (1 - squash);
    sling_draw_bird(&own, bird, POSE_READY, vec(x, -height - 34 * hop), 0,
                    vec(1 + squash, 1 - squash));
}

vec2 sling_pouch_at(struct sling_aim aim)
{
    const float pull = FULL_PULL * aim.power / SLING_POWER_MAX;
    return vec_sub(SLING_POUCH, vec_scale(sling_aim_direction(aim), pull));
}

// A band grows thinner as it stretches.
static void draw_band(const struct sling_painter *painter, vec2 pulley, vec2 end, const char *fill)
{
    const float width = roundf(lerp(13, 6, ease_progress(vec_distance(pulley, end), 60, 200)));
    draw_line(painter->world, pulley, end, width + 8, theme_colour(painter->theme, "kit/ink"));
    draw_line(painter->world, pulley, end, width, theme_colour(painter->theme, fill));
}

static void draw_frame(const struct sling_painter *painter, vec2 band_end)
{
    const vec2 size = draw_sprite_size(painter->world, "sling/sling");
    draw_sprite(painter->world, "sling/sling", vec(0, -size.y / 2));
    draw_band(painter, PULLEYS[0], band_end, "sling/band-far");
    draw_band(painter, PULLEYS[1], band_end, "sling/band");
}

void sling_draw_loaded(const struct sling_painter *painter, enum sling_bird bird,
                       struct sling_aim aim)
{
    const vec2 at = sling_pouch_at(aim);
    const float angle = -aim.angle * DEGREE * fminf(1, aim.power / 30.0f);
    const float radius = sling_bird_piece(bird)->size.x / 2;
    const vec2 behind = vec_sub(at, vec_polar(angle - 0.35f, radius - 2));
    const float squash = roundf(aim.power / 34.0f) * 0.035f;
    draw_frame(painter, behind);
    sling_draw_bird(painter, bird, POSE_READY, at, angle, vec(1 - squash, 1 + squash));
    draw_sprite_posed(painter->world, "sling/pouch", behind, (struct pose){.angle = angle - 0.35f});
}

void sling_draw_empty(const struct sling_painter *painter, struct sling_aim aim, float since)
{
    const float swing = since < 1 ? -0.8f * expf(-6 * since) * cosf(30 * since) : 0;
    const vec2 end = vec_lerp(SLING_POUCH, sling_pouch_at(aim), swing);
    draw_frame(painter, end);
    draw_sprite_posed(painter->world, "sling/pouch", end, (struct pose){.angle = -TAU / 4});
}

void sling_draw_arc(const struct sling_painter *painter, struct sling_aim aim, float reach)
{
    const float speed = vec_length(sling_aim_velocity(aim));
    const float seconds = reach / speed, gap_seconds = ARC_GAP / speed;
    const float march = fmodf(painter->seconds * 1.5f, 1);
    for (int i = 1; (i + march) * gap_seconds < seconds; i++) {
        const float t = (i + march) * gap_seconds;
        const vec2 at = sling_aim_path(aim, t);
        const float radius = roundf(lerp(11, 4, t / seconds));
        if (at.y > -radius)
            break;
        draw_disc(painter->world, at, radius + 4, theme_colour(painter->theme, "kit/ink"));
        draw_disc(painter->world, at, radius, theme_colour(painter->theme, "sling/arc"));
    }
}

void sling_draw_trail_dot(const struct sling_painter *painter, vec2 at, int index)
{
    draw_disc(painter->world, at, index % 3 ? 5 : 9, theme_colour(painter->theme, "sling/trail"));
}

void sling_draw_burst(const struct sling_painter *painter, vec2 at, float size, float age)
{
    // A few sizes, like the frames of a cartoon, since each is rasterised once.
    static const float SIZES[] = {0.6f, 1, 1, 0.85f, 0.6f};
    const int frame = (int)floorf(age / BURST_SECONDS * COUNT_OF(SIZES));
    if (frame >= 0 && frame < COUNT_OF(SIZES))
        draw_sprite_posed(painter->world, "sling/burst", at,
                          (struct pose){.scale = pose_scale(size * SIZES[frame])});
}

void sling_draw_stars(const struct view *view, vec2 centre, float star_width, int won)
{
    const struct pose pose = {.scale =
                                  pose_scale(star_width / draw_sprite_size(view, "sling/star").x)};
    for (int i = 0; i < 3; i++)
        draw_sprite_posed(view, i < won ? "sling/star" : "sling/star-empty",
                          vec(centre.x + (i - 1) * star_width * 0.95f, centre.y), pose);
}
