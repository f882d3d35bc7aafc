#include "games/race/view/view.h"

#include "base/ease.h"

enum { WIPE_TICKS = TICKS_FROM_MS(450) };

static const float DIVIDER = 6;
static const float PREVIEW_CROP = 70;

static void draw_panes(const struct race_state *state, const struct stage *stage)
{
    const int players = state->race.setup.players;
    for (int i = 0; i < players; i++) {
        struct stage pane = *stage;
        pane.view = race_pane(&stage->view, i, players);
        if (stage->preview)
            pane.view = view_inset(&pane.view, rect_grow(pane.view.bounds, PREVIEW_CROP));
        race_draw_world(state, &pane, i);
        if (stage->hud)
            race_draw_hud(state, &pane, i);
    }
    const struct rect screen = stage->view.bounds;
    const bool portrait = view_is_portrait(&stage->view);
    if (players > 1)
        draw_rect(&stage->view,
                  rect_around(rect_centre(screen), portrait ? screen.width : DIVIDER,
                              portrait ? DIVIDER : screen.height),
                  theme_colour(stage->theme, "kit/ink"));
}

void race_draw(const struct race_state *state, const struct stage *stage)
{
    const struct race *race = &state->race;
    const bool podium = race->phase == RACE_PODIUM;
    const float wiped = podium ? ease_in_out((race->phase_ticks + stage->blend) / WIPE_TICKS) : 0;
    struct stage part = *stage;
    // The rovers stand still once the race has ended.
    part.blend = race->phase > RACE_RUNNING ? 1 : stage->blend;
    if (wiped < 1)
        draw_panes(state, &part);
    part = *stage;
    part.view = view_shift(&stage->view, vec(stage->view.bounds.width * (1 - wiped), 0));
    if (wiped > 0)
        race_draw_podium(race, &part);
}
