// The clock, the PIN, and the ways to stop the machine.
#include "cabinet/service/pages/link.h"
#include "cabinet/service/pages/time_zone.h"
#include "cabinet/service/setting_rows.h"
#include "cabinet/service/word_rows.h"
#include "controls/controls.h"

static void list_machine(struct service *service, void *state, struct menu *menu)
{
    static const struct {
        const char *label, *icon;
        enum exit_request request;
    } exits[] = {
        {"service/exit-to-login", "service/login", EXIT_TO_LOGIN},
        {"service/restart", "service/restart", EXIT_RESTART},
        {"service/power-off", "service/power", EXIT_POWER_OFF},
    };
    (void)state;
    struct cabinet *cabinet = service_cabinet(service);
    // Without a keyboard the login prompt is a dead end, and the image has none.
    const bool can_log_in =
        controls_has_keyboard(cabinet->parts.controls) && !cabinet->status.on_image;
    service_link(service, menu, &clock_page);
    time_zone_row(service, menu);
    if (cabinet->link.installed)
        link_page_row(service, menu);
    service_link(service, menu, &new_pin_page);
    setting_row(service, menu, SETTING(cabinet.ask_for_pin));
    menu_icon(menu, "service/lock");
    for (int i = 0; i < COUNT_OF(exits); i++) {
        if (exits[i].request == EXIT_TO_LOGIN && !can_log_in)
            continue;
        if (word_row_confirmed(cabinet, menu, exits[i].label, exits[i].icon))
            cabinet->handover.exit = exits[i].request;
    }
    menu_note(menu, "flapcade", FLAPCADE_VERSION);
    menu_icon(menu, "service/info");
    menu_help(menu, scene_word(cabinet, "service/version-help"));
}

const struct page machine_page = {
    .title = "service/machine", .icon = "service/machine", .list = list_machine};
