// The audits, collecting the cash box, and the receipt of each collection.
#include <inttypes.h>
#include <string.h>

#include "cabinet/credits.h"
#include "cabinet/dates.h"
#include "cabinet/service/history_rows.h"
#include "cabinet/service/receipt_slip.h"
#include "cabinet/sums.h"
#include "store/model/calendar.h"

// A counter such as "plays_flap" has no word of its own, and fills "count-plays_" instead.
static struct text counter_label(const struct cabinet *cabinet, const char *name)
{
    const struct theme *theme = cabinet->parts.theme;
    for (int length = (int)strlen(name); length > 0; length--) {
        const char *pattern =
            theme_find_word(theme, text_format("service/count-%.*s", length, name).chars);
        if (pattern && (!name[length] || name[length - 1] == '_'))
            return text_fill(pattern, history_rows_game(cabinet, name + length), NULL);
    }
    return text_format("%s", name);
}

static bool counts_money(const char *counter)
{
    static const char *const prefixes[] = {"cash",    "coins",       "value",     "credits",
                                           "refunds", "collections", "plays_free"};
    for (int i = 0; i < COUNT_OF(prefixes); i++)
        if (strncmp(counter, prefixes[i], strlen(prefixes[i])) == 0)
            return true;
    return false;
}

// Where all takings are booked in money, coin value would only say the same again in pulses.
static bool is_all_in_money(const struct audit *audit)
{
    const struct takings cash = takings_of(audit, PAID_IN_CASH, AUDIT_LIFETIME);
    const struct takings cashless = takings_of(audit, PAID_CASHLESS, AUDIT_LIFETIME);
    return (cash.count || cashless.count) && !cash.value && !cashless.value;
}

static struct text figure_words(const struct cabinet *cabinet, const char *counter, int64_t figure)
{
    const char *currency = takings_currency(counter);
    return currency ? sums_exact(cabinet->parts.theme, currency, figure)
                    : text_format("%" PRId64, figure);
}

static void list_counters(const struct cabinet *cabinet, struct menu *menu,
                          const struct audit *audit, const char *help)
{
    const bool shows_money = credits_are_in_use(cabinet), in_money = is_all_in_money(audit);
    history_rows_heads(cabinet, menu, "service/head-count", "service/head-period",
                       "service/head-lifetime");
    for (int i = 0; i < audit->count; i++) {
        const struct counter *counter = &audit->rows[i];
        if ((!shows_money && counts_money(counter->name)) || strstr(counter->name, "_priced") ||
            (in_money && strstr(counter->name, "value") == counter->name))
            continue;
        menu_note(menu, counter_label(cabinet, counter->name).chars,
                  text_format("%s\t%s",
                              figure_words(cabinet, counter->name, counter->amount.period).chars,
                              figure_words(cabinet, counter->name, counter->amount.lifetime).chars)
                      .chars);
        menu_help(menu, scene_word(cabinet, help));
    }
}

struct shown_receipt {
    int64_t number;
    struct text title;
    struct receipt_slip *slip; // NULL until the collection has been read
};

static struct text receipt_title(const struct cabinet *cabinet, int64_t number)
{
    return text_fill_number(scene_word(cabinet, "service/receipt"), number);
}

static void open_receipt(struct service *service, const struct page *page, int64_t number)
{
    *(struct shown_receipt *)service_open(service, page) = (struct shown_receipt){
        .number = number, .title = receipt_title(service_cabinet(service), number)};
}

static void list_collected_counters(struct service *service, void *state, struct menu *menu)
{
    const struct shown_receipt *shown = state;
    const struct cabinet *cabinet = service_cabinet(service);
    const struct history_page *page = history_rows_ask(
        cabinet, menu, &(struct history_query){HISTORY_COLLECTION, .number = shown->number});
    menu->title = shown->title.chars;
    if (page)
        list_counters(cabinet, menu, &page->counters, "service/receipt-counters-help");
}

static const struct page collected_counters_page = {.state_size = sizeof(struct shown_receipt),
                                                    .list = list_collected_counters};

static void list_receipt(struct service *service, void *state, struct menu *menu)
{
    struct shown_receipt *shown = state;
    const struct cabinet *cabinet = service_cabinet(service);
    const struct history_page *page =
        ledger_history(cabinet->parts.ledger,
                       &(struct history_query){HISTORY_COLLECTION, .number = shown->number});
    if (!shown->slip && page && page->count)
        shown->slip = receipt_slip_create(page);
    menu->title = shown->title.chars;
    if (!shown->slip) {
        const bool unsaved = page && !page->failed;
        menu_note(
            menu,
            scene_word(cabinet, unsaved ? "service/receipt-unsaved" : history_rows_why_empty(page)),
            "");
        return;
    }
    if (menu_button(menu, scene_word(cabinet, "service/receipt-counters"), ""))
        open_receipt(service, &collected_counters_page, shown->number);
    menu_help(menu, scene_word(cabinet, "service/receipt-help"));
}

static void draw_receipt(const struct cabinet *cabinet, const void *state,
                         const struct stage *stage, struct rect area)
{
    const struct shown_receipt *shown = state;
    if (shown->slip)
        receipt_slip_draw(shown->slip, cabinet, stage, area);
}

static void leave_receipt(struct service *service, void *state)
{
    (void)service;
    receipt_slip_destroy(((struct shown_receipt *)state)->slip);
}

static const struct page receipt_page = {.state_size = sizeof(struct shown_receipt),
                                         .list = list_receipt,
                                         .draw_below = draw_receipt,
                                         .leave = leave_receipt};

static void list_receipts(struct service *service, void *state, struct menu *menu)
{
    const struct cabinet *cabinet = service_cabinet(service);
    const struct history_page *page = history_rows_page(
        cabinet, menu, state, (struct history_query){.kind = HISTORY_COLLECTIONS});
    for (int i = 0; page && i < page->count; i++) {
        const struct collection *collection = &page->collections[i];
        const struct text label =
            text_format("%s   %s", receipt_title(cabinet, collection->number).chars,
                        dates_moment(cabinet->parts.theme, collection->to).chars);
        if (menu_link(menu, label.chars,
                      sums_takings(cabinet->parts.theme, credits_prices(cabinet).currency,
                                   &collection->cash)
                          .chars))
            open_receipt(service, &receipt_page, collection->number);
        menu_help(menu, scene_word(cabinet, "service/receipt-help"));
    }
}

static const struct page receipts_page = {.title = "service/receipts",
                                          .icon = "service/receipt",
                                          .state_size = sizeof(struct pager),
                                          .list = list_receipts};

static struct text collect_warning(const struct cabinet *cabinet, const struct audit *audit)
{
    const struct prices prices = credits_prices(cabinet);
    const struct takings cash = takings_of(audit, PAID_IN_CASH, AUDIT_PERIOD);
    const bool in_money = cash.count || (prices.worth && !cash.value);
    return text_fill(
        scene_word(cabinet, in_money ? "service/collect-money-warning" : "service/collect-warning"),
        sums_takings(cabinet->parts.theme, prices.currency, &cash).chars, NULL);
}

static void list_audits(struct service *service, void *state, struct menu *menu)
{
    const struct cabinet *cabinet = service_cabinet(service);
    const struct books *books = ledger_books(cabinet->parts.ledger);
    audit_list(&books->money, state);
    if (credits_are_in_use(cabinet)) {
        if (menu_confirmed(
                menu, scene_word(cabinet, "service/collect"),
                books->collected ? dates_moment(cabinet->parts.theme, books->collected).chars : "",
                collect_warning(cabinet, state).chars))
            open_receipt(service, &receipt_page, ledger_collect(cabinet->parts.ledger));
        menu_help(menu, scene_word(cabinet, "service/collect-help"));
    }
    if (books->last_collection)
        service_link(service, menu, &receipts_page);
    list_counters(cabinet, menu, state, "service/counts-help");
}

const struct page audits_page = {.title = "service/audits",
                                 .icon = "service/audits",
                                 .state_size = sizeof(struct audit),
                                 .list = list_audits};
