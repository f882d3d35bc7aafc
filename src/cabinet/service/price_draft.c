#include "cabinet/service/price_draft.h"

#include <inttypes.h>

#include "cabinet/credits.h"

struct settings price_draft_settings(const struct price_draft *draft,
                                     const struct settings *in_force)
{
    struct settings settings = *in_force;
    struct error error;
    for (int i = 0; i < settings_count(); i++)
        if (*draft->values[i].chars)
            setting_parse(settings_at(i), draft->values[i].chars, &settings, &error);
    return settings;
}

void price_draft_set(struct price_draft *draft, const struct setting *setting, const char *value)
{
    draft->values[setting - settings_at(0)] = text_format("%s", value);
}

void price_draft_set_currency(struct price_draft *draft, const struct settings *in_force,
                              const char *currency)
{
    price_draft_set(draft, SETTING(coins.currency), currency);
    const struct settings settings = price_draft_settings(draft, in_force);
    if (!settings_pulse_worth(&settings, &(int64_t){0}, &(struct error){0}))
        price_draft_set(
            draft, SETTING(coins.pulse_worth),
            currency_format(currency, currency_decimals(currency) == 2 ? 10 : 100).chars);
}

const struct setting *price_draft_sum_setting(enum price_sum sum)
{
    return sum == SUM_CREDIT   ? SETTING(coins.per_credit)
           : sum == SUM_CHUTE1 ? SETTING(coins.chute1_value)
                               : SETTING(coins.chute2_value);
}

int64_t price_draft_sum(const struct settings *settings, enum price_sum sum)
{
    const struct prices prices = credits_prices_of(settings);
    return prices.worth *
           (sum == SUM_CREDIT ? prices.per_credit : prices.chute_value[sum - SUM_CHUTE1]);
}

static int64_t common_divisor(int64_t a, int64_t b)
{
    return b ? common_divisor(b, a % b) : a;
}

bool price_draft_set_sum(struct price_draft *draft, const struct settings *in_force,
                         enum price_sum sum, int64_t minor)
{
    const struct settings settings = price_draft_settings(draft, in_force);
    int64_t sums[SUM_COUNT], unit = 0;
    for (enum price_sum i = 0; i < SUM_COUNT; i++)
        sums[i] = price_draft_sum(&settings, i);
    if (sum == SUM_CHUTE1 && sums[SUM_CHUTE2] == sums[SUM_CHUTE1])
        sums[SUM_CHUTE2] = minor;
    sums[sum] = minor;
    for (enum price_sum i = 0; i < SUM_COUNT; i++)
        unit = common_divisor(sums[i], unit);

    // The part credit and the counters of coin value are in the present unit, so it stays if it
    // can.
    const int64_t present = credits_prices_of(in_force).worth;
    unit = present && unit % present == 0 ? present : unit;
    for (enum price_sum i = 0; i < SUM_COUNT; i++)
        if (!unit || sums[i] / unit > price_draft_sum_setting(i)->max)
            return false;
    price_draft_set(draft, SETTING(coins.pulse_worth),
                    currency_format(settings_currency(&settings), unit).chars);
    for (enum price_sum i = 0; i < SUM_COUNT; i++)
        price_draft_set(draft, price_draft_sum_setting(i),
                        text_format("%" PRId64, sums[i] / unit).chars);
    return true;
}
