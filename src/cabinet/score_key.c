#include "cabinet/score_key.h"

#include <string.h>

struct table_key score_key_for(const struct cabinet *cabinet, const struct game *game,
                               const struct game_setup *setup)
{
    struct text rules = text_format("%s", difficulty_name(setup->difficulty));
    if (game->has_lives)
        rules = text_format("%s,lives=%d", rules.chars, setup->lives);
    if (setup->variant)
        rules = text_format("%s,variant=%d", rules.chars, setup->variant);
    if (game->levels && game->levels->table_per_level)
        rules = text_format("%s,%s", rules.chars,
                            level_cache_level(cabinet->parts.level_cache, game, setup->level).name);
    return table_key_of(game->name, rules.chars);
}

// A table can outlive its level, so what is not known is shown as it is stored.
static struct text rule_words(const struct cabinet *cabinet, const struct game *game,
                              const char *rule)
{
    for (int i = 0; game && i < level_cache_level_count(cabinet->parts.level_cache, game); i++) {
        const struct level_info level = level_cache_level(cabinet->parts.level_cache, game, i);
        if (text_equal(level.name, rule))
            return text_format("%s", level.title);
    }
    const char *value = strchr(rule, '=');
    const struct text name = value ? text_format("service/rule-%.*s", (int)(value - rule), rule)
                                   : text_format("service/choice-%s", rule);
    const char *pattern = theme_find_word(cabinet->parts.theme, name.chars);
    return pattern ? text_fill(pattern, value ? value + 1 : NULL, NULL) : text_format("%s", rule);
}

struct text score_key_words(const struct cabinet *cabinet, const struct table_key *key)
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

int score_key_best(const struct cabinet *cabinet, const struct game *game,
                   const struct game_setup *setup)
{
    const struct table_key key = score_key_for(cabinet, game, setup);
    const struct table table = ledger_table(cabinet->parts.ledger, &key, SPAN_ALL_TIME);
    return table.count ? (int)table.rows[0].points : 0;
}
