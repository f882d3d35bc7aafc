#include "cabinet/service/preview_rows.h"

#include <inttypes.h>

#include "cabinet/dates.h"
#include "cabinet/scene.h"
#include "cabinet/service/setting_words.h"

static const char *word(const struct cabinet *cabinet, const char *name)
{
    return scene_word(cabinet, text_format("service/stick-%s", name).chars);
}

static void add_pair(struct menu *menu, const char *label, const char *before, const char *after)
{
    // Each gets half of the row's text, so that a long one cannot push the other out.
    char cells[2][sizeof(struct text) / 2];
    TEXT_COPY(cells[0], before);
    TEXT_COPY(cells[1], after);
    menu_note(menu, label, text_format("%s\t%s", cells[0], cells[1]).chars);
}

static void add_faults(const struct cabinet *cabinet, struct menu *menu,
                       const struct problems *faults)
{
    for (int i = 0; i < MIN(faults->count, PROBLEMS_KEPT); i++)
        menu_fault(menu, faults->first[i].message);
    if (faults->count > PROBLEMS_KEPT)
        menu_fault(menu, text_fill_number(scene_word(cabinet, "service/more-changes"),
                                          faults->count - PROBLEMS_KEPT)
                             .chars);
}

static struct text files_words(const struct cabinet *cabinet, const struct file_change *change,
                               bool after)
{
    const int files = after ? change->files_after : change->files_before;
    if (files == 0)
        return text_format("%s", word(cabinet, "none"));
    if (change->item == ITEM_LOGO)
        return text_format("%s", word(cabinet, after ? "logo-new" : "logo-old"));
    return text_fill_number(word(cabinet, "files"), files);
}

static void add_files(const struct cabinet *cabinet, struct menu *menu,
                      const struct import_preview *preview)
{
    static const char *const LABELS[] = {[ITEM_LOGO] = "logo",
                                         [ITEM_SLIDES] = "slides",
                                         [ITEM_THEME] = "theme",
                                         [ITEM_LEVELS] = "levels",
                                         [ITEM_OTHER] = "other"};
    for (const struct file_change *change = preview->files;
         change < preview->files + preview->file_count; change++)
        add_pair(
            menu, text_fill(word(cabinet, LABELS[change->item]), change->name.chars, NULL).chars,
            files_words(cabinet, change, false).chars, files_words(cabinet, change, true).chars);
}

// A label that the games' own settings have too gets its section, and a game's own its game.
static struct text label_of(const struct cabinet *cabinet, const struct setting *setting)
{
    const char *label = setting_words_label(cabinet, setting);
    const char *section =
        theme_find_word(cabinet->parts.theme,
                        text_format("service/section-%s", setting_section(setting).chars).chars);
    for (int i = 0; section && i < settings_count(); i++)
        if (settings_at(i) != setting && text_equal(settings_at(i)->label, setting->label))
            return text_format("%s (%s)", label, section);
    return setting_words_with_game(cabinet, setting, label);
}

static void add_settings(const struct cabinet *cabinet, struct menu *menu,
                         const struct import_preview *preview)
{
    for (int i = 0; i < settings_count(); i++) {
        const struct setting *setting = settings_at(i);
        if (!preview_changes_setting(preview, setting))
            continue;
        add_pair(menu, label_of(cabinet, setting).chars,
                 setting_words_value_in(cabinet, setting, &preview->before).chars,
                 setting_words_value_in(cabinet, setting, &preview->after).chars);
        menu_help(menu, setting_words_help(cabinet, setting));
    }
}

static const char *role_word(const struct cabinet *cabinet, enum link_role role)
{
    return scene_word(cabinet, text_format("link/role-%s", link_role_name(role)).chars);
}

static void add_link(const struct cabinet *cabinet, struct menu *menu,
                     const struct link_import *link)
{
    if (link_import_changes_link(link)) {
        add_pair(menu, scene_word(cabinet, "link/title"), role_word(cabinet, link->before.role),
                 role_word(cabinet, link->after.role));
        menu_help(menu, scene_word(cabinet, "link/import-help"));
    }
    if (link_import_changes_wifi(link)) {
        const bool goes = link->wifi.action == WIFI_UNDO;
        add_pair(menu, scene_word(cabinet, "link/wifi"), goes ? link->wifi.network : "",
                 goes ? "" : link->wifi.network);
        menu_help(menu, scene_word(cabinet, "link/wifi-help"));
    }
}

static void add_heads(const struct cabinet *cabinet, struct menu *menu)
{
    menu_heads(menu, word(cabinet, "what"),
               text_format("%s\t%s", word(cabinet, "now"), word(cabinet, "after")).chars);
}

void preview_rows_import(const struct cabinet *cabinet, struct menu *menu,
                         const struct import_preview *preview)
{
    add_faults(cabinet, menu, &preview->faults);
    if (preview->change_count > 0)
        add_heads(cabinet, menu);
    add_files(cabinet, menu, preview);
    add_settings(cabinet, menu, preview);
    add_link(cabinet, menu, &preview->link);
}

static void add_counts(struct menu *menu, const char *label, int64_t before, int64_t after)
{
    if (before || after)
        menu_note(menu, label, text_format("%" PRId64 "\t%" PRId64, before, after).chars);
}

void preview_rows_restore(const struct cabinet *cabinet, struct menu *menu,
                          const struct restore_preview *preview)
{
    const struct books_summary *now = &preview->present, *then = &preview->backup;
    const struct theme *theme = cabinet->parts.theme;
    add_faults(cabinet, menu, &preview->changes.faults);
    add_heads(cabinet, menu);
    add_pair(menu, word(cabinet, "cabinet"), now->name.chars, then->name.chars);
    add_pair(menu, word(cabinet, "last-used"), dates_moment(theme, now->date).chars,
             dates_moment(theme, then->date).chars);
    add_counts(menu, word(cabinet, "plays"), now->plays, then->plays);
    add_counts(menu, word(cabinet, "collections"), now->collections, then->collections);
    add_counts(menu, word(cabinet, "credits"), now->credits, then->credits);
    add_counts(menu, word(cabinet, "tickets"), now->tickets_owed, then->tickets_owed);
    add_files(cabinet, menu, &preview->changes);
    add_settings(cabinet, menu, &preview->changes);
}

void preview_rows_held(const struct cabinet *cabinet, struct menu *menu,
                       const struct books_summary *books)
{
    menu_note(menu, word(cabinet, "credits"), text_format("%" PRId64, books->credits).chars);
    if (books->tickets_owed)
        menu_note(menu, word(cabinet, "tickets"),
                  text_format("%" PRId64, books->tickets_owed).chars);
}
