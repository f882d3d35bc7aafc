#include "games/race/touch_layout.h"

// A finger works the nearest button within this many of its radii, as nobody looks at their hands.
static const float REACH = 2.4f;

struct view race_pane(const struct view *screen, int player, int players)
{
    struct rect area = screen->bounds;
    if (players > 2) {
        const vec2 corner = rect_point(area, player % 2 / 2.0f, player < 2 ? 0 : 0.5f);
        area = (struct rect){corner.x, corner.y, area.width / 2, area.height / 2};
    } else if (view_is_portrait(screen)) {
        area.height /= players;
        area.y += player * area.height;
    } else {
        area.width /= players;
        area.x += player * area.width;
    }
    return view_inset(screen, area);
}

struct race_button race_button(const struct view *pane, int index)
{
    // They clear the line of text that the cabinet writes along the bottom.
    static const struct race_button FROM_CORNER[RACE_BUTTONS] = {
        {BUTTON_LEFT, {56, -74}, 44},
        {BUTTON_RIGHT, {154, -74}, 44},
        {BUTTON_B, {-160, -66}, 36},
        {BUTTON_A, {-62, -80}, 50},
    };
    struct race_button button = FROM_CORNER[index];
    button.centre = vec_add(button.centre, rect_point(pane->bounds, button.centre.x < 0, 1));
    return button;
}

static unsigned button_at(const struct view *pane, vec2 at)
{
    unsigned found = 0;
    float least = REACH;
    for (int i = 0; i < RACE_BUTTONS && rect_contains(rect_grow(pane->bounds, 0.01f), at); i++) {
        const struct race_button button = race_button(pane, i);
        const float radii = vec_distance(at, button.centre) / button.radius;
        if (radii < least) {
            least = radii;
            found = button.button;
        }
    }
    return found;
}

void race_touch(const struct game_setup *setup, const struct view *screen,
                const struct finger fingers[MAX_FINGERS], const struct game_input *before,
                struct game_input *input)
{
    for (int player = 0; player < setup->players; player++) {
        const struct view pane = race_pane(screen, player, setup->players);
        const bool one_button = setup->styles[player] == STYLE_ONE_BUTTON;
        struct pad *pad = &input->players[player].pad;
        for (const struct finger *finger = fingers; finger < fingers + MAX_FINGERS; finger++) {
            const vec2 at =
                view_convert(screen, rect_point(screen->bounds, finger->at.x, finger->at.y), &pane);
            const unsigned button =
                one_button ? BUTTON_A * rect_contains(pane.bounds, at) : button_at(&pane, at);
            if (finger->held)
                pad->held |= button;
            if (finger->pressed || (finger->held && !(before->players[player].pad.held & button)))
                pad->pressed |= button;
        }
        pad->released |= before->players[player].pad.held & ~pad->held;
    }
}
