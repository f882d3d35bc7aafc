// The resets, each of which asks first.
#include "cabinet/credits.h"
#include "cabinet/service/page.h"
#include "cabinet/service/setting_changes.h"

enum { RESET_SETTINGS = RESET_FAULTS + 1 };

static void list_resets(struct service *service, void *state, struct menu *menu)
{
    static const char *const labels[] = {
        [RESET_TODAY] = "service/reset-today",     [RESET_SCORES] = "service/reset-scores",
        [RESET_RECORDS] = "service/reset-records", [RESET_CREDITS] = "service/reset-credits",
        [RESET_AUDITS] = "service/reset-audits",   [RESET_FAULTS] = "service/reset-faults",
    };
    static const char *const icons[] = {
        [RESET_TODAY] = "service/calendar", [RESET_SCORES] = "service/scores",
        [RESET_RECORDS] = "service/star",   [RESET_CREDITS] = "service/coin",
        [RESET_AUDITS] = "service/audits",  [RESET_FAULTS] = "service/faults",
    };
    struct cabinet *cabinet = service_cabinet(service);
    struct ledger *ledger = cabinet->parts.ledger;
    unsigned *done = state;
    const char *const values[] = {"", scene_word(cabinet, "service/done")};
    for (int what = 0; what < COUNT_OF(labels); what++) {
        if (what == RESET_CREDITS && !credits_are_in_use(cabinet))
            continue;
        const struct text warning =
            text_fill_number(scene_word(cabinet, text_format("%s-warning", labels[what]).chars),
                             ledger_credits(ledger).count);
        if (menu_confirmed(menu, scene_word(cabinet, labels[what]), values[*done >> what & 1],
                           warning.chars)) {
            ledger_reset(ledger, what);
            *done |= 1u << what;
        }
        menu_icon(menu, icons[what]);
    }

    const struct settings from_file = live_settings_without_menu(cabinet);
    if (menu_confirmed(menu, scene_word(cabinet, "service/reset-settings"),
                       values[*done >> RESET_SETTINGS & 1],
                       setting_changes_of(cabinet, &from_file).chars)) {
        for (int i = 0; i < settings_count(); i++)
            live_settings_set(cabinet, settings_at(i), NULL);
        *done |= 1u << RESET_SETTINGS;
    }
    menu_icon(menu, "service/settings");
    menu_help(menu, scene_word(cabinet, "service/reset-settings-help"));
}

const struct page resets_page = {.title = "service/resets",
                                 .icon = "service/reset",
                                 .state_size = sizeof(unsigned),
                                 .list = list_resets};
