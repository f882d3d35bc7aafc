// The output that drives a lamp, the coin meter or a motor.
#include <fnmatch.h>

#include "cabinet/service/pages/setting_pages.h"
#include "cabinet/service/setting_rows.h"
#include "cabinet/service/setting_words.h"

struct lamp_choice {
    const struct setting *setting;
    struct name_table names;
};

static void list_lamps(struct service *service, void *state, struct menu *menu)
{
    struct lamp_choice *choice = state;
    struct cabinet *cabinet = service_cabinet(service);
    const struct text now = setting_format(choice->setting, &cabinet->settings);
    menu->title = setting_words_label(cabinet, choice->setting);
    name_table_add(&choice->names, now.chars);
    for (int i = 0; i < choice->names.count; i++) {
        const char *name = choice->names.by_index[i];
        if (menu_option(menu, setting_words_value_of(cabinet, choice->setting, name).chars, "",
                        text_equal(name, now.chars))) {
            live_settings_set(cabinet, choice->setting, name);
            service_close(service);
        }
        menu_help(menu, setting_words_help(cabinet, choice->setting));
    }
    if (menu_link(menu, scene_word(cabinet, "service/type-it"), ""))
        setting_type_in(service, choice->setting);
    menu_icon(menu, "service/keyboard");
    menu_help(menu, scene_word(cabinet, "service/lamp-type-help"));
}

static void leave_lamps(struct service *service, void *state)
{
    (void)service;
    name_table_finish(&((struct lamp_choice *)state)->names);
}

static const struct page lamp_page = {
    .state_size = sizeof(struct lamp_choice), .list = list_lamps, .leave = leave_lamps};

void lamp_page_open(struct service *service, const struct setting *setting)
{
    static const char *const keyboard_lamps[] = {"numlock", "capslock", "scrolllock"};
    const struct inventory *inventory = &service_cabinet(service)->parts.inventory;
    struct lamp_choice *choice = service_open(service, &lamp_page);
    struct name_table found = {0};
    choice->setting = setting;
    name_table_add(&choice->names, "");
    inventory->list(inventory->context, INVENTORY_LAMPS, &found);
    // A keyboard's lamps are switched by their short names, since it ignores these while grabbed.
    for (int i = 0; i < found.count; i++)
        if (fnmatch("input*::*lock", found.by_index[i], 0) != 0)
            name_table_add(&choice->names, found.by_index[i]);
    for (int i = 0; i < COUNT_OF(keyboard_lamps) && setting != SETTING(tickets.motor); i++)
        name_table_add(&choice->names, keyboard_lamps[i]);
    name_table_finish(&found);
}
