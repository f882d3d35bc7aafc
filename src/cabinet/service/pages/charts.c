// The charts: plays and takings by day and by hour, and each game's play lengths and scores.
#include <inttypes.h>

#include "cabinet/credits.h"
#include "cabinet/service/history_rows.h"

_Static_assert((int)CHART_BARS_MAX >= (int)HISTORY_BARS_MAX, "a chart holds any page of bars");

static const struct chart_type {
    const char *title; // the name of a word, and with "-help" that of another
    enum history_kind kind;
    bool shows_takings;
} CHARTS[] = {
    {"service/chart-plays-by-day", HISTORY_BY_DAY, false},
    {"service/chart-plays-by-hour", HISTORY_BY_HOUR, false},
    {"service/chart-takings-by-day", HISTORY_BY_DAY, true},
    {"service/chart-takings-by-hour", HISTORY_BY_HOUR, true},
    {"service/chart-lengths", HISTORY_LENGTHS, false},
    {"service/chart-scores", HISTORY_SCORES, false},
};

struct shown_chart {
    const struct chart_type *type;
    int choice; // of period or game
    struct bar_chart chart;
};

static struct history_query choose_period(const struct cabinet *cabinet, struct shown_chart *shown,
                                          struct menu *menu)
{
    static const int periods[] = {1, 7, 14, 30, 60};
    const int first = shown->type->kind == HISTORY_BY_DAY; // one day would be one bar
    const int days = periods[first + shown->choice];
    const struct text value =
        text_fill_number(scene_word(cabinet, days == 1 ? "service/today" : "service/n-days"), days);
    const int step = menu_stepper(menu, scene_word(cabinet, "service/period"), value.chars);
    shown->choice = wrap(shown->choice + step, COUNT_OF(periods) - first);
    struct history_query query = {shown->type->kind,
                                  .day = ledger_books(cabinet->parts.ledger)->today, .days = days};
    if (shown->type->shows_takings)
        TEXT_COPY(query.currency, credits_prices(cabinet).currency);
    return query;
}

static struct history_query choose_game(const struct cabinet *cabinet, struct shown_chart *shown,
                                        struct menu *menu)
{
    struct history_query query = {.kind = shown->type->kind};
    TEXT_COPY(query.key.game, games_at(shown->choice)->name);
    const int step = menu_stepper(menu, scene_word(cabinet, "service/game"),
                                  history_rows_game(cabinet, query.key.game));
    shown->choice = wrap(shown->choice + step, games_count());
    return query;
}

static struct text bar_label(const struct cabinet *cabinet, const struct history_page *page,
                             int bar)
{
    const int64_t at = page->bars[bar].at;
    if (page->query.kind == HISTORY_BY_DAY)
        return text_fill(scene_word(cabinet, "service/month-day"),
                         text_format("%02" PRId64, at / 100 % 100).chars,
                         text_format("%02" PRId64, at % 100).chars);
    if (page->query.kind == HISTORY_BY_HOUR)
        return text_format("%02" PRId64, at);
    return text_format("%" PRId64 "%s", at, bar == page->count - 1 ? "+" : "");
}

static bool is_histogram(const struct chart_type *type)
{
    return type->kind == HISTORY_LENGTHS || type->kind == HISTORY_SCORES;
}

static void fill_chart(const struct cabinet *cabinet, struct shown_chart *shown,
                       const struct history_page *page)
{
    const struct chart_type *type = shown->type;
    struct bar_chart *chart = &shown->chart;
    int64_t total = 0;
    int peak = 0;
    chart->count = page->count;
    TEXT_COPY(chart->currency, page->query.currency);
    for (int i = 0; i < page->count; i++) {
        struct chart_bar *bar = &chart->bars[i];
        TEXT_COPY(bar->label, bar_label(cabinet, page, i).chars);
        bar->value = *chart->currency      ? page->bars[i].minor
                     : type->shows_takings ? page->bars[i].value
                                           : page->bars[i].plays;
        total += bar->value;
        peak = bar->value >= chart->bars[peak].value ? i : peak;
    }
    const struct text sum =
        text_fill(scene_word(cabinet, *chart->currency      ? "service/takings-money"
                                      : type->shows_takings ? "service/takings"
                                                            : "service/plays"),
                  bar_chart_figure(chart, cabinet->parts.theme, total).chars, NULL);
    if (is_histogram(type)) {
        const bool timed = type->kind == HISTORY_LENGTHS;
        chart->headline = text_fill_number(
            scene_word(cabinet, timed ? "service/median-seconds" : "service/median"), page->median);
        chart->caption = sum;
    } else {
        const char *most = type->kind == HISTORY_BY_DAY ? "service/peak-day" : "service/peak-hour";
        chart->headline = sum;
        chart->caption =
            text_fill(total ? scene_word(cabinet, most) : "", chart->bars[peak].label,
                      bar_chart_figure(chart, cabinet->parts.theme, chart->bars[peak].value).chars);
    }
}

static void list_chart(struct service *service, void *state, struct menu *menu)
{
    struct shown_chart *shown = state;
    const struct chart_type *type = shown->type;
    const struct cabinet *cabinet = service_cabinet(service);
    const struct history_query query = is_histogram(type) ? choose_game(cabinet, shown, menu)
                                                          : choose_period(cabinet, shown, menu);
    menu->chart = &shown->chart;
    menu->title = scene_word(cabinet, type->title);
    menu_help(menu, scene_word(cabinet, text_format("%s-help", type->title).chars));

    const struct history_page *page = ledger_history(cabinet->parts.ledger, &query);
    shown->chart = (struct bar_chart){
        .headline = text_format("%s", scene_word(cabinet, history_rows_why_empty(page))),
        .fill = type->shows_takings ? "kit/mint" : "kit/gold"};
    if (page && page->count)
        fill_chart(cabinet, shown, page);
}

static const struct page chart_page = {.state_size = sizeof(struct shown_chart),
                                       .list = list_chart};

static void list_charts(struct service *service, void *state, struct menu *menu)
{
    (void)state;
    const struct cabinet *cabinet = service_cabinet(service);
    for (int i = 0; i < COUNT_OF(CHARTS); i++) {
        if (CHARTS[i].shows_takings && !credits_are_in_use(cabinet))
            continue;
        if (menu_link(menu, scene_word(cabinet, CHARTS[i].title), ""))
            ((struct shown_chart *)service_open(service, &chart_page))->type = &CHARTS[i];
        menu_icon(menu, CHARTS[i].shows_takings            ? "service/coin"
                        : CHARTS[i].kind == HISTORY_BY_DAY ? "service/calendar"
                        : CHARTS[i].kind == HISTORY_SCORES ? "service/scores"
                                                           : "service/clock");
        menu_help(menu, scene_word(cabinet, text_format("%s-help", CHARTS[i].title).chars));
    }
}

const struct page charts_page = {
    .title = "service/charts", .icon = "service/charts", .list = list_charts};
