#include "cabinet/offer.h"

static struct offer enabled_games(const struct cabinet *cabinet)
{
    if (cabinet->parts.only_game)
        return (struct offer){{cabinet->parts.only_game}, .count = 1};
    unsigned enabled;
    struct error error;
    if (!games_parse_set(cabinet->settings.game.enabled.chars, &enabled, &error))
        enabled = ALL_GAMES;
    struct offer offer = {0};
    for (int i = 0; i < games_count(); i++)
        if (enabled >> i & 1)
            offer.games[offer.count++] = games_at(i);
    return offer;
}

struct offer offer_games(const struct cabinet *cabinet)
{
    struct offer enabled = enabled_games(cabinet), playable = {0};
    for (int i = 0; i < enabled.count; i++)
        if (!shelf_is_known_empty(cabinet->parts.shelf, enabled.games[i]))
            playable.games[playable.count++] = enabled.games[i];
    enabled.out_of_order = true;
    return playable.count ? playable : enabled;
}

bool offer_check(const struct cabinet *cabinet)
{
    const struct offer enabled = enabled_games(cabinet);
    for (int i = 0; i < enabled.count; i++)
        shelf_levels(cabinet->parts.shelf, enabled.games[i]);
    return !offer_games(cabinet).out_of_order;
}

struct game_setup offer_setup(const struct cabinet *cabinet, const struct game *game, int level)
{
    return (struct game_setup){
        .players = 1,
        .styles = {roster_pad_style(cabinet)},
        .difficulty = cabinet->settings.game.difficulty,
        .lives = cabinet->settings.game.lives,
        .variant = game->variant ? game->variant(&cabinet->settings) : 0,
        .level = level,
    };
}

struct play *offer_demo(struct cabinet *cabinet, const struct game *game)
{
    struct shelf *shelf = cabinet->parts.shelf;
    const int level = rng_int(&cabinet->demo_seeds, 0, shelf_level_count(shelf, game) - 1);
    struct game_setup setup = offer_setup(cabinet, game, level);
    setup.seed = rng_next(&cabinet->demo_seeds);
    setup.styles[0] = roster_shown_style(cabinet, 0);
    struct play *play = play_create(shelf, game, &setup);
    play_seat_bots(play, SKILL_EXPERT);
    return play;
}
