// The prices. They are edited on a copy, and change together once the operator has confirmed them.
#include <inttypes.h>
#include <stdlib.h>

#include "cabinet/credits.h"
#include "cabinet/service/coin_preview.h"
#include "cabinet/service/history_rows.h"
#include "cabinet/service/keyboard.h"
#include "cabinet/service/pick_list.h"
#include "cabinet/service/price_draft.h"
#include "cabinet/service/setting_changes.h"
#include "cabinet/service/setting_rows.h"
#include "cabinet/service/setting_words.h"
#include "cabinet/service/word_rows.h"
#include "cabinet/sums.h"

enum { PRICE_ROWS_MAX = 9 + MAX_GAMES, SUMS_OFFERED_MAX = 128, STEPS_MAX = 25 };

struct price_page {
    struct price_draft draft;
    const struct setting *typing;
    enum price_sum picking;
    int64_t offered[SUMS_OFFERED_MAX]; // the sums to pick from
    int offered_count;
};

struct price_row {
    const struct setting *setting;
    struct text label, value;
    const char *help;
    enum price_sum sum; // SUM_COUNT unless it is set in money
};

static bool is_fixed(const struct cabinet *cabinet, const struct setting *setting)
{
    return config_is_overridden(cabinet->parts.config, setting);
}

// A change of one sum may rewrite all four settings, so none may be fixed.
static bool is_set_in_money(const struct cabinet *cabinet, const struct settings *settings)
{
    bool free_to_change = !is_fixed(cabinet, SETTING(coins.pulse_worth));
    for (enum price_sum sum = 0; sum < SUM_COUNT; sum++)
        free_to_change &= !is_fixed(cabinet, price_draft_sum_setting(sum));
    return free_to_change && credits_prices_of(settings).worth;
}

static struct text cost_words(const struct cabinet *cabinet, const struct prices *prices,
                              int credits)
{
    return sums_price(cabinet->parts.theme, prices->currency,
                      money_value_for(prices, 0, 0, credits) * prices->worth);
}

static struct price_row plain_row(const struct cabinet *cabinet, const struct settings *settings,
                                  const struct setting *setting)
{
    return (struct price_row){setting, text_format("%s", setting_words_label(cabinet, setting)),
                              setting_words_value(cabinet, setting_format(setting, settings).chars),
                              setting_words_help(cabinet, setting), SUM_COUNT};
}

static struct price_row sum_row(const struct cabinet *cabinet, const struct settings *settings,
                                enum price_sum sum)
{
    struct price_row row = plain_row(cabinet, settings, price_draft_sum_setting(sum));
    if (!is_set_in_money(cabinet, settings))
        return row;
    const bool is_credit = sum == SUM_CREDIT;
    row.sum = sum;
    row.label = text_fill_number(
        scene_word(cabinet, is_credit ? "service/price-credit" : "service/price-pulse"), sum);
    row.help =
        scene_word(cabinet, is_credit ? "service/price-credit-help" : "service/price-pulse-help");
    row.value = sums_price(cabinet->parts.theme, settings_currency(settings),
                           price_draft_sum(settings, sum));
    return row;
}

static struct price_row offer_row(const struct cabinet *cabinet, const struct settings *settings)
{
    struct price_row row = plain_row(cabinet, settings, SETTING(coins.bonus_every));
    const struct prices prices = credits_prices_of(settings);
    if (!prices.worth)
        return row;
    const int credits = prices.bonus_every + 1;
    row.label = text_format("%s", scene_word(cabinet, "service/price-offer"));
    row.help = scene_word(cabinet, "service/price-offer-help");
    row.value = prices.bonus_every ? text_fill(scene_word(cabinet, "service/price-offer-is"),
                                               text_format("%d", credits).chars,
                                               cost_words(cabinet, &prices, credits).chars)
                                   : setting_words_value(cabinet, "none");
    return row;
}

static struct price_row game_row(const struct cabinet *cabinet, const struct settings *settings,
                                 int game)
{
    struct price_row row =
        plain_row(cabinet, settings,
                  settings_at_offset(offsetof(struct settings, games[0].credits) +
                                     game * sizeof settings->games[0]));
    const struct prices prices = credits_prices_of(settings);
    row.label = text_fill(scene_word(cabinet, "service/price-game"),
                          history_rows_game(cabinet, games_at(game)->name), NULL);
    if (prices.worth)
        row.value = text_format("%s  (%s)", row.value.chars,
                                cost_words(cabinet, &prices, settings->games[game].credits).chars);
    return row;
}

// Whatever the settings, the rows are the same ones in the same order.
static int make_rows(const struct cabinet *cabinet, const struct settings *settings,
                     struct price_row rows[PRICE_ROWS_MAX])
{
    int count = 0;
    rows[count++] = plain_row(cabinet, settings, SETTING(coins.mode));
    rows[count++] = plain_row(cabinet, settings, SETTING(coins.currency));
    rows[count++] = sum_row(cabinet, settings, SUM_CREDIT);
    rows[count++] = offer_row(cabinet, settings);
    rows[count++] = sum_row(cabinet, settings, SUM_CHUTE1);
    rows[count++] = sum_row(cabinet, settings, SUM_CHUTE2);
    for (int game = 0; game < games_count(); game++)
        rows[count++] = game_row(cabinet, settings, game);
    rows[count++] = plain_row(cabinet, settings, SETTING(coins.continues));
    rows[count++] = plain_row(cabinet, settings, SETTING(coins.cashless));
    rows[count++] = plain_row(cabinet, settings, SETTING(coins.max_credits));
    return count;
}

static bool offer_currency(const struct cabinet *cabinet, void *context, int index,
                           struct pick *pick)
{
    (void)context;
    const char *code = index ? currency_at(index - 1) : "none";
    if (!code)
        return false;
    pick->value = text_format("%s", code);
    pick->label = setting_words_value(cabinet, code);
    if (index)
        pick->detail = sums_exact(cabinet->parts.theme, code,
                                  currency_decimals(code) ? currency_scale(code) : 100);
    return true;
}

static void take_currency(struct service *service, void *context, const char *value)
{
    struct price_page *page = context;
    price_draft_set_currency(&page->draft, &service_cabinet(service)->settings, value);
}

static bool offer_sum(const struct cabinet *cabinet, void *context, int index, struct pick *pick)
{
    const struct price_page *page = context;
    if (index >= page->offered_count)
        return false;
    const struct settings settings = price_draft_settings(&page->draft, &cabinet->settings);
    pick->value = text_format("%" PRId64, page->offered[index]);
    pick->label =
        sums_price(cabinet->parts.theme, settings_currency(&settings), page->offered[index]);
    return true;
}

static void take_sum(struct service *service, void *context, const char *value)
{
    struct price_page *page = context;
    price_draft_set_sum(&page->draft, &service_cabinet(service)->settings, page->picking,
                        strtoll(value, NULL, 10));
}

// Lists the round sums that go with the other two. A pulse is worth a coin; a price can be more.
static void find_sums(struct price_page *page, const struct cabinet *cabinet, enum price_sum sum)
{
    static const int COINS[] = {10, 20, 25, 50, 0};
    static const int PRICES[] = {10, 12, 15, 20, 25, 30, 35, 40, 50, 60, 70, 75, 80, 90, 0};
    struct price_draft *trial = allocate(1, sizeof *trial);
    page->picking = sum;
    page->offered_count = 0;
    for (int64_t power = 1; power <= 1000000; power *= 10) {
        for (const int *tenths = sum == SUM_CREDIT ? PRICES : COINS; *tenths; tenths++) {
            const int64_t minor = *tenths * power / 10;
            const bool round = power == 1 ? *tenths % 10 == 0 : minor % 5 == 0;
            *trial = page->draft;
            if (round && price_draft_set_sum(trial, &cabinet->settings, sum, minor))
                page->offered[page->offered_count++] = minor;
        }
    }
    free(trial);
}

static void open_picks(struct service *service, struct price_page *page,
                       const struct price_row *row, const struct settings *settings)
{
    const bool is_sum = row->sum != SUM_COUNT;
    const char *currency = settings_currency(settings);
    const struct text in_force = is_sum
                                     ? text_format("%" PRId64, price_draft_sum(settings, row->sum))
                                     : text_format("%s", *currency ? currency : "none");
    if (is_sum)
        find_sums(page, service_cabinet(service), row->sum);
    pick_list_open(service, &(struct pick_request){.title = row->label.chars,
                                                   .help = row->help,
                                                   .in_force = in_force.chars,
                                                   .source = is_sum ? offer_sum : offer_currency,
                                                   .take = is_sum ? take_sum : take_currency,
                                                   .context = page});
}

static bool take_number(struct service *service, void *context, const char *text,
                        struct error *error)
{
    struct price_page *page = context;
    struct text value;
    if (!setting_check_typed(service_cabinet(service), page->typing, text, &value, error))
        return false;
    price_draft_set(&page->draft, page->typing, value.chars);
    return true;
}

static void open_keypad(struct service *service, struct price_page *page,
                        const struct price_row *row)
{
    page->typing = row->setting;
    keyboard_open(service, &(struct text_request){.title = row->label.chars,
                                                  .help = row->help,
                                                  .keys = KEYS_NUMBER,
                                                  .max_length = 5,
                                                  .take = take_number,
                                                  .context = page});
}

static void list_row(struct service *service, struct price_page *page, const struct price_row *row,
                     const struct settings *settings, struct menu *menu)
{
    const struct cabinet *cabinet = service_cabinet(service);
    const bool fixed = is_fixed(cabinet, row->setting);
    if (fixed) {
        menu_note(menu, row->label.chars, row->value.chars);
    } else if (row->sum != SUM_COUNT || row->setting == SETTING(coins.currency)) {
        if (menu_link(menu, row->label.chars, row->value.chars))
            open_picks(service, page, row, settings);
    } else if (row->setting->max > STEPS_MAX) {
        if (menu_link(menu, row->label.chars, row->value.chars))
            open_keypad(service, page, row);
    } else {
        const int step = menu_stepper(menu, row->label.chars, row->value.chars);
        if (step)
            price_draft_set(&page->draft, row->setting,
                            setting_step(row->setting, settings, step).chars);
    }
    menu_help(menu, text_format("%s %s", row->help,
                                fixed ? scene_word(cabinet, "service/overridden") : "")
                        .chars);
}

// Says what would change, as the rows show it.
static struct setting_changes list_changes(const struct cabinet *cabinet,
                                           const struct settings *settings,
                                           const struct price_row *rows, int count)
{
    const struct settings *old = &cabinet->settings;
    struct price_row before[PRICE_ROWS_MAX];
    struct setting_changes changes = setting_changes_begin(cabinet, settings);
    make_rows(cabinet, old, before);
    for (int i = 1; i < count; i++) {
        const struct price_row *row = &rows[i];
        const bool same = row->sum != SUM_COUNT
                              ? text_equal(row->value.chars, before[i].value.chars)
                              : text_equal(setting_format(row->setting, settings).chars,
                                           setting_format(row->setting, old).chars);
        const bool is_comparable = text_equal(row->label.chars, before[i].label.chars);
        if (!same)
            setting_changes_add(&changes, cabinet, row->label.chars, row->value.chars,
                                is_comparable ? before[i].value.chars : NULL);
    }
    setting_changes_end(&changes, cabinet);
    return changes;
}

static void apply(struct service *service, struct price_draft *draft)
{
    struct cabinet *cabinet = service_cabinet(service);
    const bool was_free = cabinet->settings.coins.mode == COINS_FREE;
    for (int i = 0; i < settings_count(); i++)
        if (*draft->values[i].chars)
            live_settings_set(cabinet, settings_at(i), draft->values[i].chars);
    *draft = (struct price_draft){0};
    if (was_free && cabinet->settings.coins.mode == COINS_PAID)
        service_open(service, &coin_check_page);
}

static void list_prices(struct service *service, void *state, struct menu *menu)
{
    const struct cabinet *cabinet = service_cabinet(service);
    struct price_page *page = state;
    const struct settings settings = price_draft_settings(&page->draft, &cabinet->settings);
    const bool paid = settings.coins.mode == COINS_PAID;
    struct price_row rows[PRICE_ROWS_MAX];
    const int count = make_rows(cabinet, &settings, rows);
    for (int i = 0; i < (paid ? count : 1); i++)
        list_row(service, page, &rows[i], &settings, menu);

    const struct setting_changes changes = list_changes(cabinet, &settings, rows, count);
    menu->room_below = paid ? COIN_PREVIEW_HEIGHT : 0;
    menu->save_row = *changes.chars ? menu->count : 0;
    menu->title = *changes.chars ? scene_word(cabinet, "service/prices-unsaved") : NULL;
    if (!*changes.chars)
        return;
    if (menu_confirmed(menu, scene_word(cabinet, "service/prices-use"), "", changes.chars))
        apply(service, &page->draft);
    menu_help(menu, scene_word(cabinet, "service/prices-use-help"));
    if (word_row_button(cabinet, menu, "service/prices-undo", "", NULL))
        page->draft = (struct price_draft){0};
}

static void draw_preview(const struct cabinet *cabinet, const void *state,
                         const struct stage *stage, struct rect area)
{
    const struct price_page *page = state;
    const struct settings settings = price_draft_settings(&page->draft, &cabinet->settings);
    const struct prices prices = credits_prices_of(&settings);
    if (settings.coins.mode == COINS_PAID)
        coin_preview_draw(&prices, stage, area);
}

const struct page prices_page = {.title = "service/section-coins",
                                 .state_size = sizeof(struct price_page),
                                 .list = list_prices,
                                 .draw_below = draw_preview};
