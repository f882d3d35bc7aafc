// Choosing a game, from cards on which the bot is playing each.
#include "cabinet/credits.h"
#include "cabinet/enabled_games.h"
#include "cabinet/game_assets.h"
#include "cabinet/screens/screens.h"
#include "cabinet/ui/card_grid.h"
#include "cabinet/ui/price_tags.h"
#include "cabinet/ui/widgets.h"

enum { HURRY_TICKS = 20, HURRY_SPEED = 10 };

static const float LOGO_SHARE = 0.24f; // of a card's height, for the logo

struct select_screen {
    struct card_grid card_grid;
    struct enabled_games enabled;
    struct session *previews[MAX_GAMES];
};

// Returns the credits for all those seated who would fit into the game.
static int credits_due(const struct cabinet *cabinet, const struct game *game)
{
    struct roster playing = cabinet->roster;
    roster_fit(&playing, game);
    return roster_count(&playing) * credits_game_price(cabinet, game);
}

static enum next tick(struct cabinet *cabinet, struct scene *scene, const struct input_frame *input)
{
    struct select_screen *select = scene->state;
    select->card_grid.too_dear = 0;
    for (int i = 0; i < select->enabled.count; i++) {
        if (!credits_cover(cabinet, credits_due(cabinet, select->enabled.games[i])))
            select->card_grid.too_dear |= 1u << i;
        if (session_is_done(select->previews[i])) {
            session_destroy(select->previews[i]);
            select->previews[i] = enabled_games_demo(cabinet, select->enabled.games[i]);
        }
        // While the cards slide in, the games hurry past their "get ready".
        for (int step = 0; step < (scene->ticks <= HURRY_TICKS ? HURRY_SPEED : 1); step++)
            session_tick(select->previews[i], NULL, &(struct cues){0});
    }
    const int picked = card_grid_tick(&select->card_grid, cabinet, input);
    if (picked == PICKED_CUP) {
        cabinet->cup = (struct cup){0};
        return NEXT_CUP;
    }
    if (picked < 0)
        return picked == PICKED_BACK ? NEXT_BACK : NEXT_STAY;
    cabinet->handover.game = select->enabled.games[picked];
    cabinet->handover.level = 0;
    return NEXT_ON;
}

static void draw_card(const struct cabinet *cabinet, const struct scene *scene,
                      const struct stage *stage, struct rect area, int index)
{
    const struct select_screen *select = scene->state;
    const struct game *game = select->enabled.games[index];
    const struct rect well = {area.x + 8, area.y + 8, area.width - 16, area.height - 22};
    const float sign = floorf(well.height * LOGO_SHARE);
    hud_box(stage, area, game_asset(game, "accent").chars);
    draw_round_rect(&stage->view, well, 9, theme_colour(stage->theme, "kit/ink"));
    draw_round_rect(&stage->view, rect_grow(well, -3), 6, theme_colour(stage->theme, "kit/board"));

    const struct rect window = {well.x + 3, well.y + 3, well.width - 6, well.height - sign - 3};
    struct stage picture = *stage;
    picture.view = view_inset(&stage->view, window);
    picture.hud = false;
    picture.preview = true;
    game->draw(select->previews[index]->state, &picture);
    price_tags_draw_on_card(cabinet, game, stage, window, credits_due(cabinet, game));
    widget_logo(
        stage, game,
        (struct rect){well.x + 2, well.y + well.height - sign - 6, well.width - 4, sign + 4});
    if (roster_count(&cabinet->roster) > game->max_players)
        hud_tag(
            stage,
            text_fill_number(scene_word(cabinet, "cabinet/only-players"), game->max_players).chars,
            rect_point(area, 0.5f, credits_are_needed(cabinet) ? 0.22f : 0.12f), "kit/gold", 12,
            area.width - 30);
}

static void draw(const struct cabinet *cabinet, const struct scene *scene,
                 const struct stage *stage)
{
    const struct select_screen *select = scene->state;
    card_grid_draw(&select->card_grid, cabinet, scene, stage,
                   scene_word(cabinet, "cabinet/choose-game"), draw_card);
}

static void finish(struct scene *scene)
{
    const struct select_screen *select = scene->state;
    for (int i = 0; i < select->enabled.count; i++)
        session_destroy(select->previews[i]);
}

static bool is_skipped(const struct cabinet *cabinet)
{
    return enabled_games_list(cabinet).count == 1;
}

static void enter(struct cabinet *cabinet, struct scene *scene)
{
    struct select_screen *select = scene->state;
    select->enabled = enabled_games_list(cabinet);
    select->card_grid = (struct card_grid){.count = select->enabled.count, .aspect = 0.72f};
    select->card_grid.has_cup = cup_capacity(cabinet) > 0;
    cabinet->roster.open = true;
    for (int i = 0; i < select->enabled.count; i++) {
        select->previews[i] = enabled_games_demo(cabinet, select->enabled.games[i]);
        if (select->enabled.games[i] == scene->game)
            select->card_grid.cursor = i;
    }
}

const struct screen select_screen = {
    .name = "select",
    .state_size = sizeof(struct select_screen),
    .idle_limit_seconds = 20,
    .age_limit_seconds = 60,
    .precedes_choice = true,
    .enter = enter,
    .tick = tick,
    .draw = draw,
    .is_skipped = is_skipped,
    .finish = finish,
};
