// Choosing the level or track to start on.
#include "cabinet/offer.h"
#include "cabinet/picker.h"
#include "cabinet/screens.h"
#include "cabinet/widgets.h"

enum { STARTS_AFTER_SECONDS = 6, COUNTED_SECONDS = 3 };

static void tick(struct cabinet *cabinet, struct scene *scene, const struct panel *panel)
{
    struct picker *picker = scene->state;
    int picked = picker_tick(picker, cabinet, panel);
    // With --game, start alone leads into the game.
    if (cabinet->parts.only_game && !picker->on_back && picked == PICKED_NOTHING) {
        const int left = STARTS_AFTER_SECONDS - scene->idle_ticks / TICKS_PER_SECOND;
        picker->starts_in = left <= COUNTED_SECONDS ? left : 0;
        picked = left <= 0 ? picker->cursor : PICKED_NOTHING;
    }

    if (picked == PICKED_BACK && offer_games(cabinet).count == 1)
        attract_show(cabinet);
    else if (picked == PICKED_BACK)
        select_show(cabinet, scene->game);
    else if (picked >= 0)
        playing_show(cabinet, scene->game, picked);
}

static void draw_card(const struct cabinet *cabinet, const struct scene *scene,
                      const struct stage *stage, struct rect area, int index)
{
    const struct game *game = scene->game;
    struct shelf *shelf = cabinet->parts.shelf;
    const struct stage picture = widget_card(stage, area, shelf_level(shelf, game, index).title,
                                             theme_colour(stage->theme, "kit/board"));
    game->levels->draw_card(shelf_levels(shelf, game), index, cabinet->settings.game.difficulty,
                            &picture);
}

static void draw(const struct cabinet *cabinet, const struct scene *scene,
                 const struct stage *stage)
{
    const char *own = theme_find_word(stage->theme, offer_asset(scene->game, "choose").chars);
    picker_draw(scene->state, cabinet, scene, stage,
                own ? own : scene_word(cabinet, "cabinet/choose-level"), draw_card);
}

static const struct screen levels_screen = {
    .name = "levels",
    .state_size = sizeof(struct picker),
    .patience_seconds = 20,
    .limit_seconds = 60,
    .tick = tick,
    .draw = draw,
};

void levels_show(struct cabinet *cabinet, const struct game *game, int suggested)
{
    const int count = shelf_level_count(cabinet->parts.shelf, game);
    cabinet->roster.open = true;
    if (count == 1) {
        playing_show(cabinet, game, 0);
        return;
    }
    struct picker *picker = scene_show(cabinet, &levels_screen, game, TRANSITION_WIPE)->state;
    *picker = (struct picker){.game = game, .count = count, .cursor = suggested, .aspect = 1.3f};
    scene_log(cabinet, "levels game=%s", game->name);
}
