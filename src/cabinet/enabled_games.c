#include "cabinet/enabled_games.h"

#include "cabinet/course.h"

static struct enabled_games configured_games(const struct cabinet *cabinet)
{
    if (cabinet->parts.only_game)
        return (struct enabled_games){{cabinet->parts.only_game}, .count = 1};
    unsigned set;
    struct error error;
    if (!games_parse_set(cabinet->settings.game.enabled.chars, &set, &error))
        set = ALL_GAMES;
    struct enabled_games enabled = {0};
    for (int i = 0; i < games_count(); i++)
        if (set >> i & 1)
            enabled.games[enabled.count++] = games_at(i);
    return enabled;
}

struct enabled_games enabled_games_list(const struct cabinet *cabinet)
{
    struct enabled_games enabled = configured_games(cabinet), playable = {0};
    for (int i = 0; i < enabled.count; i++)
        if (!level_cache_is_known_empty(cabinet->parts.level_cache, enabled.games[i]))
            playable.games[playable.count++] = enabled.games[i];
    enabled.out_of_order = true;
    return playable.count ? playable : enabled;
}

bool enabled_games_check(const struct cabinet *cabinet)
{
    const struct enabled_games enabled = configured_games(cabinet);
    for (int i = 0; i < enabled.count; i++)
        level_cache_levels(cabinet->parts.level_cache, enabled.games[i]);
    return !enabled_games_list(cabinet).out_of_order;
}

struct game_setup enabled_games_setup(const struct cabinet *cabinet, const struct game *game,
                                      int level)
{
    return (struct game_setup){
        .seed = course_seed(cabinet),
        .players = 1,
        .styles = {roster_pad_style(cabinet)},
        .difficulty = settings_difficulty(&cabinet->settings, game),
        .lives = settings_lives(&cabinet->settings, game),
        .variant = settings_variant(&cabinet->settings, game),
        .level = level,
        .time_limit = cabinet->settings.game.time_limit,
    };
}

struct session *enabled_games_demo(struct cabinet *cabinet, const struct game *game)
{
    struct level_cache *level_cache = cabinet->parts.level_cache;
    const int level =
        rng_int(&cabinet->demo_seeds, 0, level_cache_level_count(level_cache, game) - 1);
    struct game_setup setup = enabled_games_setup(cabinet, game, level);
    setup.seed = rng_next(&cabinet->demo_seeds);
    setup.styles[0] = roster_shown_style(cabinet, 0);
    struct session *session = session_create(level_cache, game, &setup);
    session_add_bots(session, SKILL_EXPERT);
    return session;
}
