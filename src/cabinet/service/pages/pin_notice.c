// Shown when a menu that was open to all becomes locked, since the owner may never have seen its
// PIN.
#include "cabinet/service/pages/pin.h"
#include "cabinet/service/word_rows.h"

static void list_notice(struct service *service, void *state, struct menu *menu)
{
    const struct cabinet *cabinet = service_cabinet(service);
    bool *chosen = state;
    menu_message(menu, text_fill(scene_word(cabinet, "service/pin-notice"),
                                 ledger_pin(cabinet->parts.ledger), NULL)
                           .chars);
    if (menu_button(menu, scene_word(cabinet, "service/pin-keep"), "") || *chosen)
        service_close(service);
    menu_icon(menu, "service/well");
    menu_help(menu, scene_word(cabinet, "service/pin-keep-help"));
    if (word_row_link(cabinet, menu, "service/change-pin", "", "service/lock"))
        new_pin_open(service, chosen);
}

const struct page pin_notice_page = {.title = "service/set-up-pin",
                                     .icon = "service/lock",
                                     .state_size = sizeof(bool),
                                     .list = list_notice};
