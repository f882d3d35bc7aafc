// The themes. Several can be on at once, and the one switched on last is the strongest.
#include "cabinet/service/pages/setting_pages.h"
#include "cabinet/service/setting_rows.h"
#include "cabinet/service/setting_words.h"

// Returns the list of folders without one of them, and says whether it was there.
static struct text without(const char *list, const char *folder, bool *found)
{
    struct text rest = {0};
    *found = false;
    while (*list) {
        const struct text each = config_take_folder(&list);
        if (text_equal(each.chars, folder))
            *found = true;
        else if (*each.chars)
            rest = text_format("%s%s%s", rest.chars, *rest.chars ? ", " : "", each.chars);
    }
    return rest;
}

static void add_folders(struct name_table *names, const char *list)
{
    while (*list) {
        const struct text each = config_take_folder(&list);
        if (*each.chars)
            name_table_add(names, each.chars);
    }
}

static void list_themes(struct service *service, void *state, struct menu *menu)
{
    struct name_table *names = state;
    struct cabinet *cabinet = service_cabinet(service);
    const struct setting *setting = SETTING(theme.dir);
    menu->title = setting_words_label(cabinet, setting);
    add_folders(names, cabinet->settings.theme.dir.chars);
    for (int i = 0; i < names->count; i++) {
        const char *name = names->by_index[i];
        bool on;
        const struct text rest = without(cabinet->settings.theme.dir.chars, name, &on);
        // The language setting has taken this theme's place.
        if (!on && text_equal(name, "deutsch"))
            continue;
        if (menu_switch(menu, name, on))
            live_settings_set(
                cabinet, setting,
                on ? rest.chars
                   : text_format("%s%s%s", rest.chars, *rest.chars ? ", " : "", name).chars);
        menu_help(menu, scene_word(cabinet, "service/themes-help"));
    }
    if (menu_link(menu, scene_word(cabinet, "service/type-it"), ""))
        setting_type_in(service, setting);
    menu_icon(menu, "service/keyboard");
    menu_help(menu, setting_words_help(cabinet, setting));
}

static void leave_themes(struct service *service, void *state)
{
    (void)service;
    name_table_finish(state);
}

static const struct page themes_page = {
    .state_size = sizeof(struct name_table), .list = list_themes, .leave = leave_themes};

void themes_page_open(struct service *service, const struct setting *setting)
{
    (void)setting;
    const struct cabinet *cabinet = service_cabinet(service);
    const struct inventory *inventory = &cabinet->parts.inventory;
    struct name_table *names = service_open(service, &themes_page);
    inventory->list(inventory->context, INVENTORY_THEMES, names);
    add_folders(names, live_settings_without_menu(cabinet).theme.dir.chars);
}
