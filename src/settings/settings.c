#include "settings/settings.h"

#include <stdlib.h>
#include <string.h>
#include <strings.h>

#include "base/suggestion.h"
#include "types/currency.h"

static void *field(const struct setting *setting, struct settings *settings)
{
    return (char *)settings + setting->offset;
}

static const void *const_field(const struct setting *setting, const struct settings *settings)
{
    return (const char *)settings + setting->offset;
}

const struct setting *settings_at_offset(size_t offset)
{
    for (int i = 0; i < settings_count(); i++)
        if (settings_at(i)->offset == offset)
            return settings_at(i);
    abort();
}

const struct setting *settings_find(const char *name, struct error *error)
{
    struct suggestion nearest = {.typed = name};
    for (int i = 0; i < settings_count(); i++) {
        if (strcasecmp(settings_at(i)->name, name) == 0)
            return settings_at(i);
        suggestion_consider(&nearest, settings_at(i)->name);
    }
    if (strncasecmp(name, "link.", 5) == 0 || strncasecmp(name, "wifi.", 5) == 0)
        error_set(error, "%s works only in a file that is imported; or set it in the menu", name);
    else
        error_set(error, "there is no setting \"%s\"; did you mean %s?", name, nearest.name);
    return NULL;
}

struct settings settings_defaults(void)
{
    struct settings settings = {0};
    for (int i = 0; i < settings_count(); i++) {
        struct error error;
        if (!setting_parse(settings_at(i), settings_at(i)->fallback, &settings, &error))
            abort();
    }
    return settings;
}

enum difficulty settings_difficulty(const struct settings *settings, const struct game *game)
{
    const int own = settings->games[games_index(game)].difficulty;
    return own ? own - 1 : settings->game.difficulty;
}

int settings_lives(const struct settings *settings, const struct game *game)
{
    const int own = settings->games[games_index(game)].lives;
    return own ? own : settings->game.lives;
}

const char *settings_currency(const struct settings *settings)
{
    const char *code = currency_find(settings->coins.currency.chars);
    return code ? code : "";
}

bool settings_pulse_worth(const struct settings *settings, int64_t *minor, struct error *error)
{
    const char *currency = settings_currency(settings), *worth = settings->coins.pulse_worth.chars;
    *minor = 0;
    if (!*currency)
        return true;
    if (*worth && !currency_parse(currency, worth, minor, error))
        return failure(error, "coins.pulse_worth: %s", error->message);
    return *minor > 0 || failure(error, "coins.currency needs coins.pulse_worth, such as %s",
                                 currency_format(currency, 10).chars);
}

int settings_variant(const struct settings *settings, const struct game *game)
{
    int variant = 0;
    for (int i = GAME_SETTINGS_MAX - 1; i >= 0; i--)
        variant = variant * GAME_CHOICES_MAX + settings->game_choices[games_index(game)][i];
    return variant;
}

static int find_choice(const char *const *choices, const char *value)
{
    for (int i = 0; choices[i]; i++)
        if (strcasecmp(choices[i], value) == 0)
            return i;
    return -1;
}

static int count_choices(const struct setting *setting)
{
    int count = 1;
    while (setting->choices[count])
        count++;
    return count;
}

// Returns the value, or -1 if it is not one that the setting takes.
static int parse_int(const struct setting *setting, const char *value)
{
    static const char *const switches[] = {"off",  "on", "no", "yes", "false",
                                           "true", "0",  "1",  NULL};
    if (setting->type == SETTING_SWITCH)
        return find_choice(switches, value) % 2;
    if (setting->type == SETTING_CHOICE)
        return find_choice(setting->choices, value);

    if (setting->min == 0 && strcasecmp(value, "off") == 0)
        return 0;
    char *end;
    const long number = strtol(value, &end, 10);
    const bool whole = end != value && end[strspn(end, " %")] == '\0';
    return whole && number >= setting->min && number <= setting->max ? (int)number : -1;
}

static bool parse_text(const struct setting *setting, const char *value, struct text *text,
                       struct error *error)
{
    if (strlen(value) >= sizeof text->chars)
        return failure(error, "%s is longer than %zu bytes", setting->name, sizeof text->chars - 1);
    // A word such as "auto" means the same in any letter case, and a blank means it too.
    const bool is_default = !*value || strcasecmp(value, setting->fallback) == 0;
    if (!is_default && setting->accepts && !setting->accepts(value, error))
        return failure(error, "%s: %s", setting->name, error->message);
    *text = text_format("%s", is_default ? setting->fallback : value);
    return true;
}

bool setting_parse(const struct setting *setting, const char *value, struct settings *settings,
                   struct error *error)
{
    if (setting->type == SETTING_TEXT)
        return parse_text(setting, value, field(setting, settings), error);
    const int number = parse_int(setting, value);
    if (number < 0)
        return failure(error, "%s cannot be \"%s\"; it takes %s", setting->name, value,
                       setting_range(setting).chars);
    *(int *)field(setting, settings) = number;
    return true;
}

static struct text format_int(const struct setting *setting, int value)
{
    return setting->choices ? text_format("%s", setting->choices[value]) : text_format("%d", value);
}

struct text setting_format(const struct setting *setting, const struct settings *settings)
{
    if (setting->type == SETTING_TEXT)
        return *(const struct text *)const_field(setting, settings);
    return format_int(setting, *(const int *)const_field(setting, settings));
}

struct text setting_file_help(const struct setting *setting)
{
    return setting->in_file ? text_format("%s %s", setting->help, setting->in_file)
                            : text_format("%s", setting->help);
}

struct text setting_range(const struct setting *setting)
{
    if (setting->type == SETTING_NUMBER)
        return text_format("%d to %d", setting->min, setting->max);
    if (setting->type == SETTING_TEXT)
        return text_format("text");
    struct text list = format_int(setting, 0);
    for (int i = 1; setting->choices[i]; i++)
        list = text_format("%s%s%s", list.chars, setting->choices[i + 1] ? ", " : " or ",
                           setting->choices[i]);
    return list;
}

struct text setting_step(const struct setting *setting, const struct settings *settings, int by)
{
    if (setting->type == SETTING_TEXT)
        return setting_format(setting, settings);
    const int value = *(const int *)const_field(setting, settings);
    if (setting->choices)
        return format_int(setting, wrap(value + by, count_choices(setting)));
    return format_int(setting, CLAMP(value + by * setting->step, setting->min, setting->max));
}
