#include "cabinet/service/setting_words.h"

#include <stdio.h>
#include <string.h>

// With a last line that counts the rest, they fill a dialog.
enum { CHANGES_LISTED = 6 };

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
    return setting_words_value(cabinet, value);
}

static void add_line(struct setting_changes *changes, const char *line)
{
    const size_t length = strlen(changes->chars);
    snprintf(changes->chars + length, sizeof changes->chars - length, "%s\n", line);
}

static void add_change(const struct cabinet *cabinet, const struct setting *setting,
                       const struct settings *to, struct setting_changes *changes)
{
    const struct text old = setting_format(setting, &cabinet->settings);
    const struct text new = setting_format(setting, to);
    if (text_equal(old.chars, new.chars) || ++changes->count > CHANGES_LISTED)
        return;
    const struct text change = text_fill(scene_word(cabinet, "service/change"),
                                         setting_words_value_of(cabinet, setting, new.chars).chars,
                                         setting_words_value_of(cabinet, setting, old.chars).chars);
    add_line(changes,
             text_format("%s: %s", setting_words_label(cabinet, setting), change.chars).chars);
}

struct setting_changes setting_words_changes(const struct cabinet *cabinet,
                                             const struct settings *to)
{
    struct setting_changes changes = {0};
    if (to->coins.mode != cabinet->settings.coins.mode)
        add_line(&changes,
                 scene_word(cabinet, to->coins.mode == COINS_PAID ? "service/becomes-paid"
                                                                  : "service/becomes-free"));
    for (int prices = 1; prices >= 0; prices--)
        for (int i = 0; i < settings_count(); i++)
            if (text_equal(setting_section(settings_at(i)).chars, "coins") == prices)
                add_change(cabinet, settings_at(i), to, &changes);
    if (changes.count > CHANGES_LISTED)
        add_line(&changes, text_fill_number(scene_word(cabinet, "service/more-changes"),
                                            changes.count - CHANGES_LISTED)
                               .chars);
    else if (changes.count == 0)
        add_line(&changes, scene_word(cabinet, "service/no-changes"));
    return changes;
}
