#include "cabinet/page_look.h"

#include <stdlib.h>
#include <string.h>

#include "base/hash.h"
#include "cabinet/game_assets.h"
#include "cabinet/scene.h"
#include "cabinet/ui/score_table.h"
#include "theme/palette.h"

static json_t *css_colour(colour value)
{
    return json_sprintf("#%06x", value & 0xffffff);
}

static json_t *create_colours(const struct cabinet *cabinet)
{
    json_t *colours = json_object();
    for (enum palette_role role = 0; role < PALETTE_ROLES; role++)
        json_object_set_new(colours, strchr(palette_name(role), '/') + 1,
                            css_colour(theme_colour(cabinet->parts.theme, palette_name(role))));
    return colours;
}

static void add_word(const struct cabinet *cabinet, json_t *words, const char *name)
{
    json_object_set_new(words, strchr(name, '/') + 1, json_string(scene_word(cabinet, name)));
}

static json_t *create_words(const struct cabinet *cabinet)
{
    static const char *const NAMES[] = {"cabinet/live-scores", "cabinet/today",
                                        "cabinet/no-scores",   "cabinet/new-record",
                                        "cabinet/best-today",  "cabinet/not-connected"};
    json_t *words = json_pack("{s:s}", "all-time", score_table_title(cabinet, SPAN_ALL_TIME));
    for (int i = 0; i < COUNT_OF(NAMES); i++)
        add_word(cabinet, words, NAMES[i]);

    // Those that `score_key_words` puts rules into.
    const struct name_table *all = theme_word_names(cabinet->parts.theme);
    for (int i = 0; i < all->count; i++)
        if (strncmp(all->by_index[i], "service/rule-", strlen("service/rule-")) == 0)
            add_word(cabinet, words, all->by_index[i]);
    for (enum difficulty difficulty = 0; difficulty <= DIFFICULTY_HARD; difficulty++)
        add_word(cabinet, words,
                 text_format("service/choice-%s", difficulty_name(difficulty)).chars);
    return words;
}

static json_t *create_game(const struct cabinet *cabinet, const struct game *game)
{
    struct level_cache *cache = cabinet->parts.level_cache;
    json_t *levels = json_object();
    for (int i = 0; game->levels && i < level_cache_level_count(cache, game); i++) {
        const struct level_info level = level_cache_level(cache, game, i);
        json_object_set_new(levels, level.name, json_string(level.title));
    }
    return json_pack(
        "{s:s, s:o, s:o}", "title", scene_word(cabinet, game_asset(game, "title").chars), "accent",
        css_colour(theme_colour(cabinet->parts.theme, game_asset(game, "accent").chars)), "levels",
        levels);
}

static json_t *create_without_logo(const struct cabinet *cabinet)
{
    json_t *games = json_object();
    for (int i = 0; i < games_count(); i++)
        json_object_set_new(games, games_at(i)->name, create_game(cabinet, games_at(i)));
    return json_pack("{s:s, s:o, s:o, s:o}", "language",
                     setting_format(SETTING(cabinet.language), &cabinet->settings).chars, "words",
                     create_words(cabinet), "colours", create_colours(cabinet), "games", games);
}

// The logo is too large to go over each time, but its name changes with it.
uint64_t page_look_stamp(const struct cabinet *cabinet)
{
    json_t *look = create_without_logo(cabinet);
    char *text = json_dumps(look, JSON_COMPACT);
    const uint64_t stamp = hash_text(hash_text(0, text), cabinet->parts.brand->logo.chars);
    free(text);
    json_decref(look);
    return stamp;
}

json_t *page_look_create(const struct cabinet *cabinet)
{
    const struct brand *brand = cabinet->parts.brand;
    json_t *look = create_without_logo(cabinet);
    if (*brand->logo.chars)
        json_object_set_new(look, "logo",
                            json_pack("{s:s, s:o}", "png", brand->logo_base64, "ground",
                                      css_colour(brand->logo_colours.ground)));
    return look;
}
