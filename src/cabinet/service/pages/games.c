// The games on offer.
#include "cabinet/game_assets.h"
#include "cabinet/service/pages/setting_pages.h"
#include "cabinet/service/setting_words.h"

static void list_games(struct service *service, void *state, struct menu *menu)
{
    (void)state;
    struct cabinet *cabinet = service_cabinet(service);
    const struct setting *setting = SETTING(game.enabled);
    const unsigned all = (1u << games_count()) - 1;
    unsigned enabled = 0;
    struct error error;
    games_parse_set(cabinet->settings.game.enabled.chars, &enabled, &error);
    menu->title = setting_words_label(cabinet, setting);
    for (int i = 0; i < games_count(); i++) {
        const unsigned toggled = enabled ^ 1u << i;
        if (menu_switch(menu, scene_word(cabinet, game_asset(games_at(i), "title").chars),
                        enabled >> i & 1) &&
            toggled)
            live_settings_set(cabinet, setting,
                              toggled == all ? setting->fallback : games_names(toggled).chars);
        menu_help(menu, scene_word(cabinet, "service/games-help"));
    }
}

static const struct page games_page = {.list = list_games};

void games_page_open(struct service *service, const struct setting *setting)
{
    (void)setting;
    service_open(service, &games_page);
}
