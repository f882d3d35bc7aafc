#include "cabinet/offer.h"

#include <string.h>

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

struct table_key offer_table(const struct cabinet *cabinet, const struct game *game,
                             const struct game_setup *setup)
{
    struct text rules = text_format("%s", difficulty_name(setup->difficulty));
    if (game->has_lives)
        rules = text_format("%s,lives=%d", rules.chars, setup->lives);
    if (setup->variant)
        rules = text_format("%s,variant=%d", rules.chars, setup->variant);
    if (game->levels && game->levels->table_each)
        rules = text_format("%s,%s", rules.chars,
                            shelf_level(cabinet->parts.shelf, game, setup->level).name);
    return table_key_of(game->name, rules.chars);
}

// A table can outlive its level, so what is not known is shown as it is stored.
static struct text rule_words(const struct cabinet *cabinet, const struct game *game,
                              const char *rule)
{
    for (int i = 0; game && i < shelf_level_count(cabinet->parts.shelf, game); i++) {
        const struct level_info level = shelf_level(cabinet->parts.shelf, game, i);
        if (text_equal(level.name, rule))
            return text_format("%s", level.title);
    }
    const char *value = strchr(rule, '=');
    const struct text name = value ? text_format("service/rule-%.*s", (int)(value - rule), rule)
                                   : text_format("service/choice-%s", rule);
    const char *pattern = theme_find_word(cabinet->parts.theme, name.chars);
    return pattern ? text_fill(pattern, value ? value + 1 : NULL, NULL) : text_format("%s", rule);
}

struct text offer_table_words(const struct cabinet *cabinet, const struct table_key *key)
{
    struct table_key parts = *key;
    struct text words = {0};
    char *rest = parts.rules;
    for (const char *rule; (rule = strsep(&rest, ","));)
        words =
            text_format("%s%s%s", words.chars,
                        rule_words(cabinet, games_find(key->game), rule).chars, rest ? ", " : "");
    return words;
}

int offer_best(const struct cabinet *cabinet, const struct game *game,
               const struct game_setup *setup)
{
    const struct table_key key = offer_table(cabinet, game, setup);
    const struct table table = ledger_table(cabinet->parts.ledger, &key, SPAN_ALL_TIME);
    return table.count ? (int)table.rows[0].points : 0;
}

struct text offer_asset(const struct game *game, const char *name)
{
    return text_format("%s/%s", game->name, name);
}

const char *offer_music(const struct cabinet *cabinet, const struct game *game)
{
    const struct text wanted = offer_asset(game, "theme");
    const struct theme_files music = theme_files(cabinet->parts.theme, THEME_MUSIC);
    for (int i = 0; i < music.count; i++)
        if (text_equal(music.items[i].name, wanted.chars))
            return music.items[i].name;
    return NULL;
}
