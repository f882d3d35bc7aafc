#include "games/sling/touch.h"

#include "games/sling/rules/aim.h"

static vec2 pointer_of(const struct view *screen, const struct finger *finger)
{
    return vec_scale(rect_point(screen->bounds, finger->at.x, finger->at.y),
                     1 / SLING_POINTER_UNIT);
}

// Returns the finger that was already followed, or else one that has just come down. So a hand that
// rests on the screen neither takes the bird nor keeps it from being let go.
static const struct finger *followed_finger(const struct view *screen,
                                            const struct finger fingers[MAX_FINGERS],
                                            const struct player_input *before)
{
    const bool following = before->pad.held & BUTTON_POINTER;
    const struct finger *best = NULL;
    float nearest = INFINITY;
    for (const struct finger *finger = fingers; finger < fingers + MAX_FINGERS; finger++) {
        const float distance = vec_distance(pointer_of(screen, finger), vec(before->x, before->y));
        const bool was_down = !finger->pressed && (finger->held || finger->released);
        if ((following ? was_down : finger->pressed) && distance < nearest) {
            best = finger;
            nearest = distance;
        }
    }
    return best;
}

void sling_touch(int players, const struct view *screen, const struct finger fingers[MAX_FINGERS],
                 const struct game_input *before, struct game_input *input)
{
    for (int i = 0; i < players; i++) {
        const struct player_input *last = &before->players[i];
        struct player_input *now = &input->players[i];
        const struct finger *finger = followed_finger(screen, fingers, last);
        const vec2 at = finger ? pointer_of(screen, finger) : vec(last->x, last->y);
        now->x = (int16_t)lrintf(at.x);
        now->y = (int16_t)lrintf(at.y);
        now->pad.held |= last->pad.held & BUTTON_POINTER;
        if (finger)
            pad_set(&now->pad, BUTTON_POINTER, true);
        if (!finger || !finger->held)
            pad_set(&now->pad, BUTTON_POINTER, false);
        for (int j = 0; j < MAX_FINGERS; j++)
            now->pad.pressed |= fingers[j].pressed ? BUTTON_POINTER : 0;
    }
}
