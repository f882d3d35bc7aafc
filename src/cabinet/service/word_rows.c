#include "cabinet/service/word_rows.h"

static void explain(const struct cabinet *cabinet, struct menu *menu, const char *label,
                    const char *icon)
{
    menu_icon(menu, icon);
    menu_help(menu, scene_word(cabinet, text_format("%s-help", label).chars));
}

void word_row_note(const struct cabinet *cabinet, struct menu *menu, const char *label,
                   const char *value, const char *icon)
{
    menu_note(menu, scene_word(cabinet, label), value);
    explain(cabinet, menu, label, icon);
}

bool word_row_button(const struct cabinet *cabinet, struct menu *menu, const char *label,
                     const char *value, const char *icon)
{
    const bool chosen = menu_button(menu, scene_word(cabinet, label), value);
    explain(cabinet, menu, label, icon);
    return chosen;
}

bool word_row_link(const struct cabinet *cabinet, struct menu *menu, const char *label,
                   const char *value, const char *icon)
{
    const bool chosen = menu_link(menu, scene_word(cabinet, label), value);
    explain(cabinet, menu, label, icon);
    return chosen;
}

bool word_row_confirmed(const struct cabinet *cabinet, struct menu *menu, const char *label,
                        const char *icon)
{
    const bool confirmed =
        menu_confirmed(menu, scene_word(cabinet, label), "",
                       scene_word(cabinet, text_format("%s-warning", label).chars));
    menu_icon(menu, icon);
    return confirmed;
}
