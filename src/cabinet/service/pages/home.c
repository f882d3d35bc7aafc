// The service menu's first page: a tile for each of the others, beside the state of the machine.
#include "cabinet/credits.h"
#include "cabinet/service/pages/link.h"
#include "cabinet/service/pages/tickets.h"
#include "cabinet/service/status_panel.h"
#include "cabinet/service/word_rows.h"

static void list_home(struct service *service, void *state, struct menu *menu)
{
    struct status_panel *panel = state;
    struct cabinet *cabinet = service_cabinet(service);
    struct ledger *ledger = cabinet->parts.ledger;
    status_panel_read(panel, cabinet);
    menu->as_tiles = true;
    service_link(service, menu, &sections_page);
    service_link(service, menu, &scores_page);
    service_link(service, menu, &audits_page);
    service_link(service, menu, &charts_page);
    service_link(service, menu, &set_up_page);
    service_link(service, menu, &tests_page);
    if (cabinet->status.under_unit)
        service_link(service, menu, &stick_page);

    if (cabinet->link.config.role != LINK_ROLE_OFF)
        link_page_row(service, menu);
    if (tickets_page_applies(cabinet)) {
        service_link(service, menu, &tickets_page);
        menu_icon(menu, "service/ticket");
    }
    if (credits_are_in_use(cabinet)) {
        const struct prices prices = credits_prices(cabinet);
        if (word_row_button(cabinet, menu, "service/give-credit",
                            text_format("%d", ledger_credits(ledger).count).chars, "service/coin"))
            ledger_service_credit(ledger, &prices);
    }

    if (menu_link(menu, scene_word(cabinet, faults_page.title),
                  panel->faults ? text_format("%d", panel->faults).chars : ""))
        service_open(service, &faults_page);
    menu_icon(menu, faults_page.icon);
    menu_tone(menu, TONE_BAD);
    menu_help(menu, scene_word(cabinet, "service/faults-help"));
    service_link(service, menu, &resets_page);
    service_link(service, menu, &machine_page);
}

static void draw_status(const struct cabinet *cabinet, const void *state, const struct stage *stage,
                        struct rect area)
{
    (void)cabinet;
    status_panel_draw(state, stage, area);
}

const struct page home_page = {.title = "service/home",
                               .state_size = sizeof(struct status_panel),
                               .list = list_home,
                               .draw_below = draw_status};
