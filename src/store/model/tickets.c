#include "store/model/tickets.h"

#include "base/text.h"

bool tickets_are_booked(const struct money *money)
{
    return money_find_counter(money, "tickets_owed") >= 0;
}

int64_t tickets_owed(const struct money *money)
{
    return money_counter(money, "tickets_owed").lifetime;
}

// The audits list them together, even those that are still zero.
static void open_counters(struct money *money)
{
    static const char *const names[] = {"tickets_carried", "tickets_won",    "tickets_paid",
                                        "tickets_owed",    "tickets_voided", "tickets_overpaid",
                                        "tickets_tested"};
    for (int i = 0; i < COUNT_OF(names); i++)
        money_count(money, names[i], 0);
}

static void settle(struct money *money, const char *how, int64_t tickets)
{
    money_count(money, how, tickets);
    money_count(money, "tickets_owed", -tickets);
}

static struct text payout_counter(const char *what, const char *currency)
{
    return text_format(PAYOUT_COUNTERS "%s_%s", what, currency);
}

void tickets_count_takings(struct money *money, const struct prices *prices, int64_t value)
{
    if (prices->pays_tickets && prices->worth)
        money_count(money, payout_counter("takings", prices->currency).chars,
                    value * prices->worth);
}

void tickets_count_plays(struct money *money, int players)
{
    money_count(money, PAYOUT_COUNTERS "plays", players);
}

void tickets_win(struct money *money, int64_t tickets)
{
    if (tickets == 0)
        return;
    open_counters(money);
    money_count(money, "tickets_won", tickets);
    money_count(money, "tickets_owed", tickets);
    if (money->currency[0])
        money_count(money, payout_counter("won", money->currency).chars, tickets);
}

struct payout_totals tickets_payout_totals(const struct money *money, const char *currency)
{
    return (struct payout_totals){
        .plays = money_counter(money, PAYOUT_COUNTERS "plays"),
        .won = money_counter(money, "tickets_won"),
        .takings = money_counter(money, payout_counter("takings", currency).chars),
        .won_for_takings = money_counter(money, payout_counter("won", currency).chars),
    };
}

void tickets_dispense(struct money *money, struct dispensed dispensed)
{
    const int64_t paid = MIN(dispensed.for_debt, tickets_owed(money));
    open_counters(money);
    settle(money, "tickets_paid", paid);
    money_count(money, "tickets_overpaid", dispensed.for_debt - paid + dispensed.stray);
    money_count(money, "tickets_tested", dispensed.for_test);
}

void tickets_void(struct money *money)
{
    if (tickets_owed(money) > 0)
        settle(money, "tickets_voided", tickets_owed(money));
}

static void set(struct money *money, const char *name, struct amount amount)
{
    const int index = money_find_counter(money, name);
    if (index >= 0)
        money->counters[index].amount = amount;
}

void tickets_carry(struct money *money, int64_t owed, bool lifetime)
{
    if (owed == 0)
        return;
    open_counters(money);
    const int64_t into_life = lifetime ? owed : money_counter(money, "tickets_carried").lifetime;
    set(money, "tickets_carried", (struct amount){into_life, owed});
    set(money, "tickets_owed", (struct amount){owed, owed});
}

bool tickets_balance(const struct money *money)
{
    const struct amount carried = money_counter(money, "tickets_carried");
    const struct amount won = money_counter(money, "tickets_won");
    const struct amount paid = money_counter(money, "tickets_paid");
    const struct amount owed = money_counter(money, "tickets_owed");
    const struct amount voided = money_counter(money, "tickets_voided");
    return owed.lifetime >= 0 && owed.period == owed.lifetime &&
           carried.lifetime + won.lifetime == paid.lifetime + owed.lifetime + voided.lifetime &&
           carried.period + won.period == paid.period + owed.period + voided.period;
}
