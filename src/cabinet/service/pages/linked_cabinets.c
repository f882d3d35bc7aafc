// On the hub: each cabinet's state, faults, takings and tickets owed.
#include <inttypes.h>

#include "cabinet/dates.h"
#include "cabinet/service/pages/link.h"
#include "cabinet/service/word_rows.h"
#include "cabinet/sums.h"

static struct text number(int64_t value)
{
    return text_format("%" PRId64, value);
}

static const char *state_of(const struct cabinet *cabinet, const struct linked_cabinet *linked)
{
    return scene_word(
        cabinet,
        text_format("link/is-%s", linked->online ? activity_name(linked->status.activity) : "down")
            .chars);
}

// With no currency, the coin pulses stand for the takings.
static struct text takings_text(const struct cabinet *cabinet, const struct cabinet_status *status,
                                enum audit_span span)
{
    const struct amount amount = status->currency[0] ? status->takings : status->coins;
    const int64_t figure = span == AUDIT_PERIOD ? amount.period : amount.lifetime;
    return status->currency[0] ? sums_exact(cabinet->parts.theme, status->currency, figure)
                               : number(figure);
}

static void note(const struct cabinet *cabinet, struct menu *menu, const char *label,
                 const char *value, const char *icon)
{
    menu_note(menu, scene_word(cabinet, label), value);
    menu_icon(menu, icon);
    menu_help(menu, scene_word(cabinet, "link/figures-help"));
}

static void list_figures(const struct cabinet *cabinet, struct menu *menu,
                         const struct cabinet_status *status)
{
    note(cabinet, menu, "link/plays", number(status->plays.period).chars, "service/games");
    if (status->coins.lifetime) {
        note(cabinet, menu, status->currency[0] ? "link/takings" : "link/pulses",
             takings_text(cabinet, status, AUDIT_PERIOD).chars, "service/coin");
        note(cabinet, menu, status->currency[0] ? "link/takings-ever" : "link/pulses-ever",
             takings_text(cabinet, status, AUDIT_LIFETIME).chars, "service/audits");
    }
    if (status->tickets_owed) {
        note(cabinet, menu, "link/owed", number(status->tickets_owed).chars, "service/ticket");
        menu_tone(menu, TONE_BAD);
    }
}

static void list_cabinet(struct service *service, void *state, struct menu *menu)
{
    const struct linked_cabinet *chosen = state;
    struct cabinet *cabinet = service_cabinet(service);
    const struct linked_cabinet *linked = NULL;
    for (int i = 0; i < cabinet->link.cabinet_count; i++)
        if (text_equal(cabinet->link.cabinets[i].node, chosen->node))
            linked = &cabinet->link.cabinets[i];
    if (!linked) {
        service_close(service);
        return;
    }
    const struct cabinet_status *status = &linked->status;
    menu->title = chosen->status.name;
    note(cabinet, menu, "link/state", state_of(cabinet, linked), "service/link");
    menu_tone(menu, linked->online ? TONE_GOOD : TONE_BAD);
    if (!linked->online)
        note(cabinet, menu, "link/seen", dates_moment(cabinet->parts.theme, linked->seen).chars,
             "service/clock");
    for (int i = 0; i < MIN(status->fault_count, STATUS_FAULTS_MAX); i++)
        menu_fault(menu, status->faults[i].chars);
    list_figures(cabinet, menu, status);
    menu_note(menu, "flapcade", status->version);
    menu_icon(menu, "service/info");
    menu_help(menu, scene_word(cabinet, "service/version-help"));
    if (linked->online)
        return;
    if (word_row_confirmed(cabinet, menu, "link/forget", "service/power"))
        link_page_command(cabinet, HUB_FORGET, linked->node, 0);
}

static const struct page cabinet_page = {
    .title = "link/cabinet", .state_size = sizeof(struct linked_cabinet), .list = list_cabinet};

static void list_cabinets(struct service *service, void *state, struct menu *menu)
{
    (void)state;
    const struct cabinet *cabinet = service_cabinet(service);
    const struct link_view *link = &cabinet->link;
    bool takes_money = false, owes = false;
    for (int i = 0; i < link->cabinet_count; i++) {
        takes_money |= link->cabinets[i].status.coins.lifetime > 0;
        owes |= link->cabinets[i].status.tickets_owed > 0;
    }
    menu_heads(menu, scene_word(cabinet, "link/cabinet"),
               text_format("%s\t%s%s%s", scene_word(cabinet, "link/state"),
                           scene_word(cabinet, takes_money ? "link/takings" : "link/plays"),
                           owes ? "\t" : "", owes ? scene_word(cabinet, "link/owed") : "")
                   .chars);
    for (int i = 0; i < link->cabinet_count; i++) {
        const struct linked_cabinet *linked = &link->cabinets[i];
        const struct cabinet_status *status = &linked->status;
        // There may be thousands, so those out of view get no words.
        if (menu->count < menu->first || menu->count >= menu->first + MENU_ROWS_SHOWN) {
            menu_link(menu, "", "");
            continue;
        }
        const struct text figure = takes_money ? takings_text(cabinet, status, AUDIT_PERIOD)
                                               : number(status->plays.period);
        if (menu_link(menu, status->name,
                      text_format("%s\t%s%s%s", state_of(cabinet, linked), figure.chars,
                                  owes ? "\t" : "", owes ? number(status->tickets_owed).chars : "")
                          .chars))
            *(struct linked_cabinet *)service_open(service, &cabinet_page) = *linked;
        menu_icon(menu, !linked->online       ? "service/power"
                        : status->fault_count ? "service/faults"
                                              : "service/well");
        menu_tone(menu, linked->online ? TONE_PLAIN : TONE_BAD);
        menu_help(menu, status->fault_count ? status->faults[0].chars
                                            : scene_word(cabinet, "link/figures-help"));
    }
}

const struct page linked_cabinets_page = {
    .title = "link/cabinets", .icon = "service/machine", .list = list_cabinets};
