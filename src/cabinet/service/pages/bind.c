// The ways to bind buttons and coin inputs, and the devices that are plugged in.
#include "cabinet/service/pages/bind_wizard.h"
#include "cabinet/service/word_rows.h"
#include "controls/controls.h"

static void list_actions(struct service *service, void *state, struct menu *menu)
{
    (void)state;
    const struct cabinet *cabinet = service_cabinet(service);
    struct controls *controls = cabinet->parts.controls;
    for (enum action action = ACTION_SERVICE; action < ACTION_COUNT; action++) {
        if (action == ACTION_REFUSED || action == ACTION_NOTCH)
            continue;
        if (menu_link(menu, bind_wizard_label(cabinet, action).chars,
                      controls_binding(controls, action).chars))
            binder_start(bind_wizard_open(service), controls, action, action);
        menu_help(menu, scene_word(cabinet, "controls/bind-one-help"));
    }
}

static const struct page actions_page = {
    .title = "controls/bind-one", .icon = "service/touch", .list = list_actions};

static void list(struct service *service, void *state, struct menu *menu)
{
    (void)state;
    const struct cabinet *cabinet = service_cabinet(service);
    struct controls *controls = cabinet->parts.controls;
    if (word_row_button(cabinet, menu, "controls/bind-all", "", "service/controls"))
        binder_start(bind_wizard_open(service), controls, ACTION_PLAYERS, ACTION_QUIT);
    if (word_row_button(cabinet, menu, "controls/bind-each", "", "service/games"))
        binder_start_one_button_each(bind_wizard_open(service), controls);
    service_link(service, menu, &actions_page);
    if (menu_button(menu, scene_word(cabinet, coin_check_page.title),
                    controls_coins_are_bound(controls) ? scene_word(cabinet, "controls/coins-bound")
                                                       : ""))
        service_open(service, &coin_check_page);
    menu_icon(menu, "service/coin");
    menu_help(menu, scene_word(cabinet, "controls/bind-coins-help"));
    if (word_row_confirmed(cabinet, menu, "controls/forget-bindings", "service/reset"))
        controls_forget_bindings(controls);
    for (int i = 0; i < controls_device_count(controls); i++) {
        const struct device_summary device = controls_device(controls, i);
        menu_note(menu, device.name.chars, device.use.chars);
        menu_help(menu, *device.advice.chars ? device.advice.chars : device.where.chars);
    }
}

const struct page bind_page = {.title = "controls/bind", .icon = "service/controls", .list = list};
