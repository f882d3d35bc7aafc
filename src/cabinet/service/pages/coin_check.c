#include "cabinet/service/pages/coin_check.h"

#include "cabinet/service/pages/bind_wizard.h"

// It starts itself, so that any page can open it.
static bool tick(struct service *service, void *state, const struct input_frame *input)
{
    struct bind_wizard *wizard = state;
    if (!wizard->binder.asking)
        binder_start_coins(&wizard->binder, service_cabinet(service)->parts.controls);
    return bind_wizard_tick(service, wizard, input);
}

const struct page coin_check_page = {
    .title = "controls/bind-coins",
    .state_size = sizeof(struct bind_wizard),
    .tick = tick,
    .draw = bind_wizard_draw,
    .leave = bind_wizard_leave,
};
