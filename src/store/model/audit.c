#include "store/model/audit.h"

#include <stdlib.h>
#include <string.h>

#include "base/text.h"
#include "base/time.h"
#include "store/model/takings.h"
#include "store/model/tickets.h"

// Always listed, after any sums of money. The counters of games, hours and faults follow by name.
static const char *const headlines[] = {
    "coins",          "coins_chute1",    "coins_chute2", "value",           "value_carried",
    "value_spent",    "value_voided",    "value_left",   "credits_carried", "credits_bought",
    "credits_bonus",  "credits_service", "refunds",      "credits_played",  "credits_over_cap",
    "credits_voided", "credits_left",    "plays",        "plays_free",      "plays_cut_short",
    "collections",    "faults",
};

static int64_t mean_seconds(int64_t ticks, int64_t plays)
{
    return plays ? (ticks / plays + TICKS_PER_SECOND / 2) / TICKS_PER_SECOND : 0;
}

static struct amount mean_play_seconds(const struct money *money, const char *game)
{
    const struct amount ticks = money_counter(money, text_format("ticks_%s", game).chars);
    const struct amount plays = money_counter(money, text_format("finished_%s", game).chars);
    return (struct amount){mean_seconds(ticks.lifetime, plays.lifetime),
                           mean_seconds(ticks.period, plays.period)};
}

static struct amount headline_amount(const struct money *money, const char *name)
{
    if (text_equal(name, "credits_left"))
        return (struct amount){money->credits, money->credits};
    if (text_equal(name, "value_left"))
        return (struct amount){money->part, money->part};
    return money_counter(money, name);
}

static bool is_headline(const char *name)
{
    for (int i = 0; i < COUNT_OF(headlines); i++)
        if (text_equal(headlines[i], name))
            return true;
    return false;
}

static void add_row(struct audit *audit, const char *name, struct amount amount)
{
    struct counter *row = &audit->rows[audit->count++];
    TEXT_COPY(row->name, name);
    row->amount = amount;
}

// Returns what follows the prefix, or NULL.
static const char *after(const char *name, const char *prefix)
{
    return strncmp(name, prefix, strlen(prefix)) == 0 ? name + strlen(prefix) : NULL;
}

static int by_name(const void *a, const void *b)
{
    const struct counter *first = a, *second = b;
    const int hours_last = !!after(first->name, "hour_") - !!after(second->name, "hour_");
    return hours_last ? hours_last : strcmp(first->name, second->name);
}

void audit_list(const struct money *money, struct audit *audit)
{
    audit->count = 0;
    for (int i = 0; i < money->counter_count; i++)
        if (takings_currency(money->counters[i].name))
            add_row(audit, money->counters[i].name, money->counters[i].amount);
    qsort(audit->rows, audit->count, sizeof audit->rows[0], by_name);
    for (int i = 0; i < COUNT_OF(headlines); i++)
        add_row(audit, headlines[i], headline_amount(money, headlines[i]));

    const int first = audit->count;
    for (int i = 0; i < money->counter_count; i++) {
        const struct counter *counter = &money->counters[i];
        const char *game = after(counter->name, "ticks_");
        if (game)
            add_row(audit, text_format("mean_seconds_%s", game).chars,
                    mean_play_seconds(money, game));
        else if (!is_headline(counter->name) && !takings_currency(counter->name) &&
                 !after(counter->name, PAYOUT_COUNTERS))
            add_row(audit, counter->name, counter->amount);
    }
    qsort(audit->rows + first, audit->count - first, sizeof audit->rows[0], by_name);
}
