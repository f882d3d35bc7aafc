#include "cabinet/score_key.h"

#include <string.h>

#include "base/hash.h"
#include "cabinet/course.h"
#include "cabinet/shared_scores.h"
#include "games/list.h"

// Covers what the settings do not: the game's own rules, and each map that a play can reach.
static int64_t fingerprint(const struct cabinet *cabinet, const struct game *game, int level)
{
    struct level_cache *levels = cabinet->parts.level_cache;
    uint64_t hash = game->rules_version;
    for (int i = 0; game->levels && i < level_cache_level_count(levels, game); i++)
        if (i == level || !game->levels->table_per_level)
            hash = hash_add(hash, level_cache_level(levels, game, i).hash);
    return (int64_t)hash;
}

static struct table_key key_of(const struct cabinet *cabinet, const struct game *game,
                               const char *rules, int level)
{
    struct table_key key = {.fingerprint = fingerprint(cabinet, game, level)};
    TEXT_COPY(key.game, game->name);
    TEXT_COPY(key.rules, rules);
    if (game->levels && game->levels->table_per_level)
        TEXT_COPY(key.level, level_cache_level(cabinet->parts.level_cache, game, level).name);
    return key;
}

struct table_key score_key_for(const struct cabinet *cabinet, const struct game *game,
                               const struct game_setup *setup)
{
    struct text rules = text_format("%s", difficulty_name(setup->difficulty));
    if (game->has_lives)
        rules = text_format("%s,lives=%d", rules.chars, setup->lives);
    if (setup->variant)
        rules = text_format("%s,variant=%d", rules.chars, setup->variant);
    if (setup->time_limit)
        rules = text_format("%s,seconds=%d", rules.chars, setup->time_limit);
    if (course_of(setup))
        rules = text_format("%s,course=%d", rules.chars, course_of(setup));
    return key_of(cabinet, game, rules.chars, setup->level);
}

// Release 0.1.0 kept "RULES,LEVEL" in RULES_SIZE bytes, which cut a long name, even inside a
// letter.
static bool was_named(const struct table_key *old, const struct table_key *key)
{
    return strncmp(text_format("%s,%s", key->rules, key->level).chars,
                   text_format("%s,%s", old->rules, old->level).chars, RULES_SIZE - 1) == 0;
}

static void adopt(struct cabinet *cabinet, struct table_key old)
{
    const struct game *game = games_find(old.game);
    for (int i = 0; game && i < level_cache_level_count(cabinet->parts.level_cache, game); i++) {
        const struct table_key key = key_of(cabinet, game, old.rules, i);
        if (was_named(&old, &key)) {
            ledger_rekey(cabinet->parts.ledger, &old, &key);
            return;
        }
    }
}

void score_key_adopt_old_tables(struct cabinet *cabinet)
{
    // Backwards, since a table that gets a new key moves to the end of the list.
    const struct leaderboards *boards = ledger_leaderboards(cabinet->parts.ledger);
    for (int i = boards->count - 1; i >= 0; i--)
        if (boards->items[i].key.fingerprint == 0)
            adopt(cabinet, boards->items[i].key);
}

// A table can outlive its level, so what is not known is shown as it is stored.
const char *score_key_level_title(const struct cabinet *cabinet, const struct table_key *key)
{
    const struct game *game = games_find(key->game);
    for (int i = 0; game && i < level_cache_level_count(cabinet->parts.level_cache, game); i++) {
        const struct level_info level = level_cache_level(cabinet->parts.level_cache, game, i);
        if (text_equal(level.name, key->level))
            return level.title;
    }
    return key->level;
}

static struct text rule_words(const struct cabinet *cabinet, const char *rule)
{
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
            text_format("%s%s%s", words.chars, rule_words(cabinet, rule).chars, rest ? ", " : "");
    return key->level[0] ? text_format("%s, %s", words.chars, score_key_level_title(cabinet, key))
                         : words;
}

int score_key_best(const struct cabinet *cabinet, const struct game *game,
                   const struct game_setup *setup)
{
    const struct table_key key = score_key_for(cabinet, game, setup);
    return shared_scores_best(cabinet, &key, SPAN_ALL_TIME);
}
