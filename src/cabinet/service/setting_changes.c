#include "cabinet/service/setting_changes.h"

#include <stdio.h>
#include <string.h>

#include "cabinet/service/setting_words.h"

// With a last line that counts the rest, they fill a dialog.
enum { CHANGES_LISTED = 6 };

static void add_line(struct setting_changes *changes, const char *line)
{
    const size_t length = strlen(changes->chars);
    snprintf(changes->chars + length, sizeof changes->chars - length, "%s\n", line);
}

struct setting_changes setting_changes_begin(const struct cabinet *cabinet,
                                             const struct settings *to)
{
    struct setting_changes changes = {0};
    if (to->coins.mode != cabinet->settings.coins.mode)
        add_line(&changes,
                 scene_word(cabinet, to->coins.mode == COINS_PAID ? "service/becomes-paid"
                                                                  : "service/becomes-free"));
    return changes;
}

void setting_changes_add(struct setting_changes *changes, const struct cabinet *cabinet,
                         const char *label, const char *after, const char *before)
{
    if (++changes->count > CHANGES_LISTED)
        return;
    const struct text change =
        text_fill(before ? scene_word(cabinet, "service/change") : "{1}", after, before);
    add_line(changes, text_format("%s: %s", label, change.chars).chars);
}

void setting_changes_end(struct setting_changes *changes, const struct cabinet *cabinet)
{
    if (changes->count > CHANGES_LISTED)
        add_line(changes, text_fill_number(scene_word(cabinet, "service/more-changes"),
                                           changes->count - CHANGES_LISTED)
                              .chars);
}

static void add_if_changed(struct setting_changes *changes, const struct cabinet *cabinet,
                           const struct setting *setting, const struct settings *to)
{
    const struct settings *now = &cabinet->settings;
    const struct text label =
        setting_words_with_game(cabinet, setting, setting_words_label(cabinet, setting));
    if (!text_equal(setting_format(setting, now).chars, setting_format(setting, to).chars))
        setting_changes_add(changes, cabinet, label.chars,
                            setting_words_value_in(cabinet, setting, to).chars,
                            setting_words_value_in(cabinet, setting, now).chars);
}

struct setting_changes setting_changes_of(const struct cabinet *cabinet, const struct settings *to)
{
    struct setting_changes changes = setting_changes_begin(cabinet, to);
    for (int prices = 1; prices >= 0; prices--)
        for (int i = 0; i < settings_count(); i++)
            if (text_equal(setting_section(settings_at(i)).chars, "coins") == prices)
                add_if_changed(&changes, cabinet, settings_at(i), to);
    setting_changes_end(&changes, cabinet);
    if (changes.count == 0)
        add_line(&changes, scene_word(cabinet, "service/no-changes"));
    return changes;
}
