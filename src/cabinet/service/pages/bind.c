// The devices that are plugged in, and the ways to bind them.
#include "cabinet/service/pages/bind_wizard.h"
#include "cabinet/service/pages/coin_check.h"

static const struct page wizard_page = {
    .title = "controls/bind",
    .state_size = sizeof(struct bind_wizard),
    .tick = bind_wizard_tick,
    .draw = bind_wizard_draw,
    .leave = bind_wizard_leave,
};

static struct binder *open_wizard(struct service *service)
{
    struct bind_wizard *wizard = service_open(service, &wizard_page);
    return &wizard->binder;
}

static void list_actions(struct service *service, void *state, struct menu *menu)
{
    (void)state;
    const struct cabinet *cabinet = service_cabinet(service);
    struct controls *controls = cabinet->parts.controls;
    for (enum action action = ACTION_SERVICE; action < ACTION_COUNT; action++)
        if (action != ACTION_REFUSED &&
            menu_button(menu, bind_wizard_action_name(cabinet, action).chars,
                        controls_binding(controls, action).chars))
            binder_start_one(open_wizard(service), controls, action);
}

static const struct page actions_page = {.title = "controls/bind-one", .list = list_actions};

static void list(struct service *service, void *state, struct menu *menu)
{
    (void)state;
    const struct cabinet *cabinet = service_cabinet(service);
    struct controls *controls = cabinet->parts.controls;
    if (menu_button(menu, scene_word(cabinet, "controls/bind-all"), ""))
        binder_start_all(open_wizard(service), controls);
    menu_help(menu, scene_word(cabinet, "controls/bind-help"));
    service_link(service, menu, &actions_page);
    if (menu_button(menu, scene_word(cabinet, coin_check_page.title),
                    controls_coins_are_bound(controls) ? scene_word(cabinet, "controls/coins-bound")
                                                       : ""))
        service_open(service, &coin_check_page);
    menu_help(menu, scene_word(cabinet, "controls/bind-coins-help"));
    if (menu_confirmed(menu, scene_word(cabinet, "controls/forget-bindings"), "",
                       scene_word(cabinet, "controls/forget-bindings-warning")))
        controls_forget_bindings(controls);
    for (int i = 0; i < controls_device_count(controls); i++) {
        const struct device_summary device = controls_device(controls, i);
        menu_note(menu, device.name.chars, device.use.chars);
        menu_help(menu, *device.advice.chars ? device.advice.chars : device.where.chars);
    }
}

const struct page bind_page = {.title = "controls/bind", .list = list};
