// The faults: what is wrong now, and then what has been.
#include <inttypes.h>

#include "cabinet/dates.h"
#include "cabinet/fault_list.h"
#include "cabinet/service/history_rows.h"
#include "controls/controls.h"

static void list_faults(struct service *service, void *state, struct menu *menu)
{
    struct fault_list *fault_list = state;
    const struct cabinet *cabinet = service_cabinet(service);
    const struct books *books = ledger_books(cabinet->parts.ledger);
    fault_list_collect(cabinet, fault_list);
    for (int i = 0; i < fault_list->count; i++)
        menu_fault(menu, fault_list->lines[i].chars);
    for (int i = 0; i < controls_device_count(cabinet->parts.controls); i++) {
        const struct device_summary device = controls_device(cabinet->parts.controls, i);
        if (device.unknown) {
            menu_note(menu, device.name.chars, scene_word(cabinet, "service/unknown-device"));
            menu_help(menu, device.advice.chars);
        }
    }
    if (menu->count == 0) {
        menu_note(menu, scene_word(cabinet, "service/no-faults"), "");
        menu_icon(menu, "service/well");
        menu_help(menu, scene_word(cabinet, "service/faults-help"));
    }
    if (books->fault_count)
        history_rows_heads(cabinet, menu, "service/head-past-fault", "service/head-times",
                           "service/head-last");
    for (int i = 0; i < books->fault_count; i++) {
        const struct fault *fault = &books->faults[i];
        menu_note(menu, fault->message.chars,
                  text_format("%" PRId64 "\t%s", fault->times,
                              dates_moment(cabinet->parts.theme, fault->date).chars)
                      .chars);
        menu_help(menu, fault->message.chars);
    }
}

const struct page faults_page = {.title = "service/faults",
                                 .icon = "service/faults",
                                 .state_size = sizeof(struct fault_list),
                                 .list = list_faults};
