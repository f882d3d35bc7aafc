// The settings, a page for each section, built from their table.
#include <string.h>

#include "cabinet/credits.h"
#include "cabinet/service/pages/tickets.h"
#include "cabinet/service/setting_rows.h"
#include "cabinet/service/setting_words.h"

static const struct section {
    const char *name, *icon;
    const struct page *page; // in place of the usual list
} SECTIONS[] = {
    {"game", "service/games", NULL},         {"coins", "service/coin", &prices_page},
    {"tickets", "service/ticket", NULL},     {"scores", "service/scores", NULL},
    {"attract", "service/star", NULL},       {"audio", "service/sound", NULL},
    {"display", "service/screen", NULL},     {"controls", "service/controls", NULL},
    {"lamps", "service/lamp", NULL},         {"theme", "service/palette", NULL},
    {"brand", "service/brand", &brand_page}, {"share", "service/qr", NULL},
    {"event", "service/moon", NULL},         {"cabinet", "service/machine", NULL},
};

static struct section find_section(const char *name)
{
    for (int i = 0; i < COUNT_OF(SECTIONS); i++)
        if (text_equal(SECTIONS[i].name, name))
            return SECTIONS[i];
    return (struct section){name, games_find(name) ? "service/games" : "service/settings", NULL};
}

// A game's own section needs no word: it has the game's title.
static const char *section_title(const struct cabinet *cabinet, const char *section)
{
    return scene_word(cabinet, games_find(section)
                                   ? text_format("%s/title", section).chars
                                   : text_format("service/section-%s", section).chars);
}

// Leaves out what has no effect as things stand. A game's price is on the page of prices.
static bool applies(const struct cabinet *cabinet, const struct setting *setting)
{
    const struct settings *settings = &cabinet->settings;
    if (text_equal(strchr(setting->name, '.'), ".credits"))
        return false;
    if (strstr(setting->name, "ticket") && setting != SETTING(tickets.enabled))
        return settings->tickets.enabled;
    if (setting == SETTING(lamps.coin_meter) || setting == SETTING(lamps.coin_lockout))
        return credits_are_in_use(cabinet) || *setting_format(setting, settings).chars;
    if (setting == SETTING(attract.sound_every))
        return settings->attract.sound == ATTRACT_SOUND_SOMETIMES;
    return true;
}

static void list_section(struct service *service, void *state, struct menu *menu);

static const struct page section_page = {.state_size = sizeof(struct text), .list = list_section};

static void link_section(struct service *service, struct menu *menu, const char *name)
{
    const struct cabinet *cabinet = service_cabinet(service);
    const struct section section = find_section(name);
    const char *help = theme_find_word(
        cabinet->parts.theme,
        text_format("service/section-%s-help", games_find(name) ? "one-game" : name).chars);
    if (text_equal(name, "theme")) // its one setting needs no page around it
        setting_row(service, menu, SETTING(theme.dir));
    else if (section.page)
        service_link(service, menu, section.page);
    else if (menu_link(menu, section_title(cabinet, name), ""))
        *(struct text *)service_open(service, &section_page) = text_format("%s", name);
    menu_icon(menu, section.icon);
    if (help)
        menu_help(menu, help);
}

static void list_section(struct service *service, void *state, struct menu *menu)
{
    const char *name = ((const struct text *)state)->chars;
    const struct cabinet *cabinet = service_cabinet(service);
    menu->title = section_title(cabinet, name);
    for (int i = 0; i < settings_count(); i++)
        if (text_equal(setting_section(settings_at(i)).chars, name) &&
            applies(cabinet, settings_at(i)))
            setting_row(service, menu, settings_at(i));
    for (int i = 0; text_equal(name, "game") && i < games_count(); i++)
        link_section(service, menu, games_at(i)->name);
    if (text_equal(name, "tickets") && tickets_page_applies(cabinet))
        service_link(service, menu, &tickets_page);
}

static void list_sections(struct service *service, void *state, struct menu *menu)
{
    (void)state;
    // It comes first, and with its icon, for someone who cannot read the rest.
    setting_row(service, menu, SETTING(cabinet.language));
    menu_icon(menu, "service/language");
    struct name_table listed = {0};
    for (int i = 0; i < settings_count(); i++) {
        const struct text section = setting_section(settings_at(i));
        if (!games_find(section.chars))
            name_table_add(&listed, section.chars);
    }
    for (int i = 0; i < listed.count; i++)
        link_section(service, menu, listed.by_index[i]);
    name_table_finish(&listed);
}

const struct page sections_page = {
    .title = "service/settings", .icon = "service/settings", .list = list_sections};
