#include "cabinet/service/setting_words.h"

#include <string.h>

#include "cabinet/game_assets.h"
#include "cabinet/sums.h"
#include "settings/formats.h"

static const char *words_for(const struct cabinet *cabinet, const char *kind, const char *name,
                             const char *english)
{
    const char *words =
        theme_find_word(cabinet->parts.theme, text_format("service/%s-%s", kind, name).chars);
    return words ? words : english;
}

struct text setting_section(const struct setting *setting)
{
    return text_format("%.*s", (int)strcspn(setting->name, "."), setting->name);
}

const char *setting_words_label(const struct cabinet *cabinet, const struct setting *setting)
{
    return words_for(cabinet, "label", setting->name, setting->label);
}

const char *setting_words_help(const struct cabinet *cabinet, const struct setting *setting)
{
    return words_for(cabinet, "help", setting->name, setting->help);
}

struct text setting_words_with_game(const struct cabinet *cabinet, const struct setting *setting,
                                    const char *words)
{
    const struct game *game = games_find(setting_section(setting).chars);
    return game
               ? text_format("%s – %s", scene_word(cabinet, game_asset(game, "title").chars), words)
               : text_format("%s", words);
}

struct text setting_words_value(const struct cabinet *cabinet, const char *value)
{
    const struct screen_list *screens = &cabinet->status.screens;
    for (int i = 0; i < screens->count; i++)
        if (text_equal(value, screens->items[i].id))
            return text_format("%s", screens->items[i].label);
    return text_format("%s", words_for(cabinet, "choice", value, value));
}

struct text setting_words_value_of(const struct cabinet *cabinet, const struct setting *setting,
                                   const char *value)
{
    const char *own =
        words_for(cabinet, "choice", text_format("%s-%s", setting->name, value).chars, NULL);
    if (own || !*value)
        return text_format("%s", own ? own : scene_word(cabinet, "service/not-set"));
    // A name that the owner typed stays as it is, even if it is "board" or "de".
    const bool is_typed = setting->type == SETTING_TEXT && setting != SETTING(display.connector) &&
                          !text_equal(value, setting->fallback) && !text_equal(value, "off");
    return is_typed ? text_format("%s", value) : setting_words_value(cabinet, value);
}

struct text setting_words_value_in(const struct cabinet *cabinet, const struct setting *setting,
                                   const struct settings *settings)
{
    const struct text value = setting_format(setting, settings);
    if (setting->accepts != form_sum || !*value.chars)
        return setting_words_value_of(cabinet, setting, value.chars);
    const char *currency = settings_currency(settings);
    return sums_thousandths(cabinet->parts.theme, currency,
                            form_sum_thousandths(value.chars, currency));
}
