// The service menu's first page, and the short lists that hang from it.
#include "cabinet/credits.h"
#include "cabinet/fault_list.h"
#include "cabinet/service/page.h"
#include "cabinet/service/pages/tickets.h"
#include "controls/controls.h"

static void list_machine(struct service *service, void *state, struct menu *menu)
{
    static const struct {
        const char *label;
        enum exit_request request;
    } exits[] = {
        {"service/exit-to-login", EXIT_TO_LOGIN},
        {"service/restart", EXIT_RESTART},
        {"service/power-off", EXIT_POWER_OFF},
    };
    (void)state;
    struct cabinet *cabinet = service_cabinet(service);
    service_link(service, menu, &clock_page);
    service_link(service, menu, &new_pin_page);
    for (int i = 0; i < COUNT_OF(exits); i++) {
        // Without a keyboard, the login prompt is a dead end.
        if (exits[i].request == EXIT_TO_LOGIN && !controls_has_keyboard(cabinet->parts.controls))
            continue;
        if (menu_confirmed(menu, scene_word(cabinet, exits[i].label), "",
                           scene_word(cabinet, text_format("%s-warning", exits[i].label).chars)))
            cabinet->handover.exit = exits[i].request;
    }
    menu_note(menu, "flapcade", FLAPCADE_VERSION);
}

static const struct page machine_page = {.title = "service/machine", .list = list_machine};

static void list_tests(struct service *service, void *state, struct menu *menu)
{
    static const struct {
        const char *label;
        struct cue cue;
    } sounds[] = {
        {"service/sound-left", {"cabinet/left", 1, 1, -1}},
        {"service/sound-right", {"cabinet/right", 1, 1, 1}},
    };
    struct cabinet *cabinet = service_cabinet(service);
    bool *music = state;
    service_link(service, menu, &input_test_page);
    service_link(service, menu, &bind_page);
    service_link(service, menu, &calibrate_page);
    service_link(service, menu, &screen_test_page);
    for (int i = 0; i < COUNT_OF(sounds); i++)
        if (menu_button(menu, scene_word(cabinet, sounds[i].label), ""))
            cues_add(&cabinet->requests.cues, sounds[i].cue);
    *music ^= menu_button(menu, scene_word(cabinet, "service/sound-music"),
                          scene_word(cabinet, *music ? "service/choice-on" : "service/choice-off"));
    cabinet->requests.cues.music = *music ? "cabinet/theme" : NULL;
}

static const struct page tests_page = {
    .title = "service/tests", .state_size = sizeof(bool), .list = list_tests};

static void list_home(struct service *service, void *state, struct menu *menu)
{
    (void)state;
    struct cabinet *cabinet = service_cabinet(service);
    struct ledger *ledger = cabinet->parts.ledger;
    service_link(service, menu, &sections_page);
    service_link(service, menu, &tests_page);
    service_link(service, menu, &audits_page);
    service_link(service, menu, &scores_page);
    service_link(service, menu, &charts_page);
    if (tickets_page_applies(cabinet))
        service_link(service, menu, &tickets_page);

    if (credits_are_in_use(cabinet)) {
        const struct prices prices = credits_prices(cabinet);
        if (menu_button(menu, scene_word(cabinet, "service/give-credit"),
                        text_format("%d", ledger_credits(ledger).count).chars))
            ledger_service_credit(ledger, &prices);
        menu_help(menu, scene_word(cabinet, "service/give-credit-help"));
    }

    struct fault_list fault_list;
    fault_list_collect(cabinet, &fault_list);
    if (menu_button(menu, scene_word(cabinet, faults_page.title),
                    fault_list.count ? text_format("%d", fault_list.count).chars : ""))
        service_open(service, &faults_page);
    service_link(service, menu, &resets_page);
    service_link(service, menu, &machine_page);
}

const struct page home_page = {.title = "service/home", .list = list_home};
