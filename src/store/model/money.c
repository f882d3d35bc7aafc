#include "store/model/money.h"

#include "base/text.h"

// Slots that only the counters of money may use, so that others can never crowd them out. A
// counter that finds no slot is added to "other".
enum { COUNTERS_RESERVED = 24 };

int money_find_counter(const struct money *money, const char *name)
{
    for (int i = 0; i < money->counter_count; i++)
        if (text_equal(money->counters[i].name, name))
            return i;
    return -1;
}

struct amount money_counter(const struct money *money, const char *name)
{
    const int index = money_find_counter(money, name);
    return index < 0 ? (struct amount){0} : money->counters[index].amount;
}

static void add(struct money *money, const char *name, struct amount by, int room)
{
    struct counter fresh = {0};
    TEXT_COPY(fresh.name, name);
    if (money->counter_count >= room && money_find_counter(money, fresh.name) < 0)
        TEXT_COPY(fresh.name, "other");
    int index = money_find_counter(money, fresh.name);
    if (index < 0) {
        assert(money->counter_count < COUNTERS_MAX);
        index = money->counter_count++;
        money->counters[index] = fresh;
    }
    money->counters[index].amount.lifetime += by.lifetime;
    money->counters[index].amount.period += by.period;
}

void money_count(struct money *money, const char *name, int64_t by)
{
    add(money, name, (struct amount){by, by}, COUNTERS_MAX - COUNTERS_RESERVED);
}

static void book(struct money *money, const char *name, int64_t by)
{
    add(money, name, (struct amount){by, by}, COUNTERS_MAX);
}

static void credit_in(struct money *money, const char *source, int64_t credits)
{
    money->credits += credits;
    book(money, source, credits);
}

static void credit_out(struct money *money, const char *use, int64_t credits)
{
    money->credits -= credits;
    book(money, use, credits);
}

// Credits already held are safe from a cap that was lowered since.
static void credit_up_to_cap(struct money *money, const struct prices *prices, const char *source,
                             int64_t credits)
{
    const int64_t cap = MAX(prices->max_credits, money->credits);
    credit_in(money, source, credits);
    if (money->credits > cap)
        credit_out(money, "credits_over_cap", money->credits - cap);
}

struct payment_counters money_payment_counters(enum payment payment)
{
    return payment == PAID_IN_CASH
               ? (struct payment_counters){"value", "value_priced", "cash_"}
               : (struct payment_counters){"value_cashless", "value_cashless_priced", "cashless_"};
}

static void book_takings(struct money *money, const struct prices *prices, int chute, int64_t value)
{
    const struct payment_counters names = money_payment_counters(prices->payments[chute]);
    book(money, names.value, value);
    if (!prices->worth)
        return;
    money_count(money, names.priced_value, value);
    money_count(money, text_format("%s%s", names.money_prefix, prices->currency).chars,
                value * prices->worth);
}

static bool is_in_another_unit(const struct money *money, const struct prices *prices)
{
    return money->part > 0 && prices->worth > 0 && money->worth != prices->worth &&
           text_equal(money->currency, prices->currency);
}

bool money_needs_repricing(const struct money *money, const struct prices *prices)
{
    return money->part >= prices->per_credit || is_in_another_unit(money, prices);
}

// The part credit stays the same money when a pulse's worth changes.
static void convert_part(struct money *money, const struct prices *prices)
{
    if (is_in_another_unit(money, prices)) {
        book(money, "value_voided", money->part);
        money->part = money->part * money->worth / prices->worth;
        book(money, "value_carried", money->part);
    }
    TEXT_COPY(money->currency, prices->currency);
    money->worth = prices->worth;
}

void money_take_pulses(struct money *money, const struct prices *prices, int chute, int64_t pulses)
{
    assert(chute >= 0 && chute < COIN_CHUTES && prices->per_credit > 0);
    const int64_t value = pulses * prices->chute_value[chute];
    book(money, "coins", pulses);
    book(money, text_format("coins_chute%d", chute + 1).chars, pulses);
    book_takings(money, prices, chute, value);
    convert_part(money, prices);

    const int64_t bought = (money->part + value) / prices->per_credit;
    money->part = (money->part + value) % prices->per_credit;
    book(money, "value_spent", bought * prices->per_credit);
    credit_up_to_cap(money, prices, "credits_bought", bought);

    if (prices->bonus_every > 0) {
        money->towards_bonus += bought;
        credit_up_to_cap(money, prices, "credits_bonus",
                         money->towards_bonus / prices->bonus_every);
        money->towards_bonus %= prices->bonus_every;
    }
}

int64_t money_value_for(const struct prices *prices, int64_t part, int64_t towards_bonus,
                        int64_t credits)
{
    const int every = prices->bonus_every;
    int64_t bought = 0;
    while (bought + (bought && every ? (towards_bonus + bought) / every : 0) < credits)
        bought++;
    return MAX(bought * prices->per_credit - part, 0);
}

void money_lapse_bonus(struct money *money)
{
    money->towards_bonus = 0;
}

void money_give_service_credit(struct money *money, const struct prices *prices)
{
    credit_up_to_cap(money, prices, "credits_service", 1);
}

static void count_for_game(struct money *money, const char *what, int64_t by)
{
    money_count(money, text_format("%s_%s", what, money->game).chars, by);
}

void money_start_play(struct money *money, const char *game, int players, int price, int hour)
{
    money_refund_play(money);
    TEXT_COPY(money->game, game);
    money->players = players;
    money->stake = MIN((int64_t)players * price, money->credits);
    money->towards_bonus = 0;
    credit_out(money, "credits_played", money->stake);

    money_count(money, "plays", players);
    money_count(money, "plays_free", price ? 0 : players);
    count_for_game(money, "plays", players);
    money_count(money, hour < 0 ? "hour_unknown" : text_format("hour_%02d", hour).chars, players);
}

void money_continue_play(struct money *money, int players)
{
    const int64_t credits = MIN(players, money->credits);
    money->stake += credits;
    money->towards_bonus = 0;
    credit_out(money, "credits_played", credits);
    money_count(money, "continues", players);
}

void money_end_play(struct money *money, int64_t ticks)
{
    if (money->players == 0)
        return;
    count_for_game(money, "finished", money->players);
    count_for_game(money, "ticks", ticks * money->players);
    money->players = money->stake = 0;
}

void money_refund_play(struct money *money)
{
    if (money->players == 0)
        return;
    money_count(money, "plays_cut_short", money->players);
    credit_in(money, "refunds", money->stake);
    money->players = money->stake = 0;
}

void money_void_credits(struct money *money)
{
    credit_out(money, "credits_voided", money->credits);
    book(money, "value_voided", money->part);
    money->part = money->stake = money->towards_bonus = 0;
}

void money_restart_counters(struct money *money, bool lifetime)
{
    if (lifetime)
        money->counter_count = 0;
    for (int i = 0; i < money->counter_count; i++)
        money->counters[i].amount.period = 0;
    add(money, "credits_carried", (struct amount){lifetime ? money->credits : 0, money->credits},
        COUNTERS_MAX);
    add(money, "value_carried", (struct amount){lifetime ? money->part : 0, money->part},
        COUNTERS_MAX);
}

static struct amount sum(const struct money *money, const char *const *names)
{
    struct amount total = {0};
    for (; *names; names++) {
        const struct amount amount = money_counter(money, *names);
        total.lifetime += amount.lifetime;
        total.period += amount.period;
    }
    return total;
}

#define SUM(money, ...) sum(money, (const char *const[]){__VA_ARGS__, NULL})

static bool leaves(struct amount in, struct amount out, int64_t held)
{
    return held >= 0 && in.lifetime - out.lifetime == held && in.period - out.period == held;
}

bool money_balances(const struct money *money)
{
    const struct amount credits_in = SUM(money, "credits_carried", "credits_bought",
                                         "credits_bonus", "credits_service", "refunds");
    const struct amount credits_out =
        SUM(money, "credits_played", "credits_over_cap", "credits_voided");
    return leaves(credits_in, credits_out, money->credits) &&
           leaves(SUM(money, "value_carried", "value", "value_cashless"),
                  SUM(money, "value_spent", "value_voided"), money->part) &&
           leaves(SUM(money, "coins"), SUM(money, "coins_chute1", "coins_chute2"), 0);
}
