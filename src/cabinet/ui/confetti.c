#include "cabinet/ui/confetti.h"

#include "base/ease.h"
#include "base/hash.h"
#include "games/kit/skin.h"

enum { PIECES = 120, COLOURS = 4 };

// Each piece's path follows from its number, so confetti needs no state.
void confetti_draw(const struct stage *stage, float seconds)
{
    const struct rect screen = stage->view.bounds;
    for (int i = 0; i < PIECES && seconds > 0; i++) {
        const uint64_t bits = hash_add(0, (uint64_t)i);
        const float across = (bits & 0xff) / 255.0f, delay = (bits >> 8 & 0xff) / 255.0f;
        const float age = seconds * (1 + (bits >> 16 & 0xff) / 255.0f);
        const float y = fmodf(screen.height * (0.3f * age - delay), screen.height + 20) - 10;
        const float x = across * screen.width + 16 * ease_wave(age + i, 1.7f);
        const float height = 2 + 11 * fabsf(ease_wave(age + 0.37f * i, 1.3f));
        draw_rect(&stage->view, rect_around(vec(x, y), 9, height),
                  skin_player_colour(stage->theme, i % COLOURS));
    }
}
