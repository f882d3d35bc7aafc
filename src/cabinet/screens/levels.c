// Choosing the level or track to start on.
#include "cabinet/game_assets.h"
#include "cabinet/screens/screens.h"
#include "cabinet/ui/card_grid.h"
#include "cabinet/ui/widgets.h"

enum { STARTS_AFTER_SECONDS = 6, COUNTED_SECONDS = 3 };

static enum next tick(struct cabinet *cabinet, struct scene *scene, const struct input_frame *input)
{
    struct card_grid *card_grid = scene->state;
    int picked = card_grid_tick(card_grid, cabinet, input);
    // With --game, a player who presses nothing more gets the suggested level.
    if (cabinet->parts.only_game && !card_grid->on_back && picked == PICKED_NOTHING) {
        const int left = STARTS_AFTER_SECONDS - scene->idle_ticks / TICKS_PER_SECOND;
        card_grid->starts_in = left <= COUNTED_SECONDS ? left : 0;
        picked = left <= 0 ? card_grid->cursor : PICKED_NOTHING;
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
    struct level_cache *level_cache = cabinet->parts.level_cache;
    const struct stage picture =
        widget_card(stage, area, level_cache_level(level_cache, game, index).title,
                    theme_colour(stage->theme, "kit/board"));
    game->levels->draw_card(level_cache_levels(level_cache, game), index,
                            settings_difficulty(&cabinet->settings, game), &picture);
}

static void draw(const struct cabinet *cabinet, const struct scene *scene,
                 const struct stage *stage)
{
    const char *own = theme_find_word(stage->theme, game_asset(scene->game, "choose").chars);
    card_grid_draw(scene->state, cabinet, scene, stage,
                   own ? own : scene_word(cabinet, "cabinet/choose-level"), draw_card);
}

static bool is_skipped(const struct cabinet *cabinet)
{
    return level_cache_level_count(cabinet->parts.level_cache, cabinet->handover.game) == 1;
}

static void enter(struct cabinet *cabinet, struct scene *scene)
{
    *(struct card_grid *)scene->state = (struct card_grid){
        .game = scene->game,
        .count = level_cache_level_count(cabinet->parts.level_cache, scene->game),
        .cursor = cabinet->handover.level,
        .aspect = 1.3f,
    };
    cabinet->roster.open = true;
    scene_log(cabinet, (struct log_event){LOG_LEVELS, .name = scene->game->name});
}

const struct screen levels_screen = {
    .name = "levels",
    .state_size = sizeof(struct card_grid),
    .idle_limit_seconds = 20,
    .age_limit_seconds = 60,
    .enter = enter,
    .tick = tick,
    .draw = draw,
    .is_skipped = is_skipped,
};
