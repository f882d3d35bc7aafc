// Choosing the level or track to start on.
#include "cabinet/game_assets.h"
#include "cabinet/picker.h"
#include "cabinet/screens.h"
#include "cabinet/widgets.h"

enum { STARTS_AFTER_SECONDS = 6, COUNTED_SECONDS = 3 };

static enum next tick(struct cabinet *cabinet, struct scene *scene, const struct panel *panel)
{
    struct picker *picker = scene->state;
    int picked = picker_tick(picker, cabinet, panel);
    // With --game, a player who presses nothing more gets the suggested level.
    if (cabinet->parts.only_game && !picker->on_back && picked == PICKED_NOTHING) {
        const int left = STARTS_AFTER_SECONDS - scene->idle_ticks / TICKS_PER_SECOND;
        picker->starts_in = left <= COUNTED_SECONDS ? left : 0;
        picked = left <= 0 ? picker->cursor : PICKED_NOTHING;
    }

    if (picked < 0)
        return picked == PICKED_BACK ? NEXT_BACK : NEXT_STAY;
    cabinet->handover.level = picked;
    return NEXT_ON;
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

static bool is_skipped(const struct cabinet *cabinet)
{
    return shelf_level_count(cabinet->parts.shelf, cabinet->handover.game) == 1;
}

static void enter(struct cabinet *cabinet, struct scene *scene)
{
    *(struct picker *)scene->state = (struct picker){
        .game = scene->game,
        .count = shelf_level_count(cabinet->parts.shelf, scene->game),
        .cursor = cabinet->handover.level,
        .aspect = 1.3f,
    };
    cabinet->roster.open = true;
    scene_log(cabinet, (struct log_event){LOG_LEVELS, .name = scene->game->name});
}

const struct screen levels_screen = {
    .name = "levels",
    .state_size = sizeof(struct picker),
    .patience_seconds = 20,
    .limit_seconds = 60,
    .enter = enter,
    .tick = tick,
    .draw = draw,
    .is_skipped = is_skipped,
};
