#include "games/kit/fireworks.h"

#include "base/ease.h"
#include "base/rng.h"
#include "games/kit/skin.h"

enum { SPARKS = 10, TAIL_SPARKS = 3 };

static const float RADIUS = 52, DROOP = 22;

static void draw_spark(const struct stage *stage, vec2 at, float scale, colour tint, float fade)
{
    draw_sprite_posed(
        &stage->view, "kit/spark", at,
        (struct pose){.scale = pose_scale(quantize(scale, 0.25f)), .tint = tint, .fade = fade});
}

void firework_draw(const struct stage *stage, int character, float across, int seed, float age)
{
    if (age < 0 || age >= FIREWORK_SECONDS)
        return;
    struct rng rng = rng_seeded(seed, character);
    const colour tint = skin_player_colour(stage->theme, character);
    const vec2 from = rect_point(stage->view.bounds, across, 1);
    const float sideways = rng_float(&rng, -0.1f, 0.1f);
    const vec2 to = rect_point(stage->view.bounds, CLAMP(across + sideways, 0.08f, 0.92f),
                               rng_float(&rng, 0.24f, 0.45f));
    for (int i = 0; i < TAIL_SPARKS && age < FIREWORK_RISE_SECONDS; i++)
        draw_spark(stage, vec_lerp(from, to, ease_out(age / FIREWORK_RISE_SECONDS - 0.04f * i)),
                   1 - 0.25f * i, tint, 0);

    const float burst =
        ease_progress(age, FIREWORK_RISE_SECONDS, FIREWORK_SECONDS - FIREWORK_RISE_SECONDS);
    const vec2 centre = vec(to.x, to.y + DROOP * ease_in(burst));
    // The sparks begin small, or together they would look like a saw.
    const float size = fminf(0.4f + 4 * burst, 1.35f - 0.85f * burst);
    for (int i = 0; i < 2 * SPARKS && burst > 0; i++) {
        const float share = i % 2 ? 0.55f : 1;
        const vec2 out = vec_polar(seed + i * TAU / (2 * SPARKS),
                                   share * RADIUS * lerp(0.35f, 1, ease_out(burst)));
        draw_spark(stage, vec_add(centre, out), share * size, tint, ease_in(burst));
    }
}
