#include "store/model/takings.h"

#include <inttypes.h>
#include <string.h>

static const char *currency_of(const char *counter, enum payment payment)
{
    const char *prefix = money_payment_counters(payment).money_prefix;
    return strncmp(counter, prefix, strlen(prefix)) == 0 ? counter + strlen(prefix) : NULL;
}

struct takings takings_of(const struct audit *audit, enum payment payment, enum audit_span span)
{
    const struct payment_counters names = money_payment_counters(payment);
    struct takings takings = {0};
    for (const struct counter *row = audit->rows; row < audit->rows + audit->count; row++) {
        const int64_t figure = span == AUDIT_PERIOD ? row->amount.period : row->amount.lifetime;
        const char *currency = currency_of(row->name, payment);
        if (text_equal(row->name, names.value)) {
            takings.value += figure;
        } else if (text_equal(row->name, names.priced_value)) {
            takings.value -= figure;
        } else if (currency && figure && takings.count < TAKINGS_CURRENCIES_MAX) {
            TEXT_COPY(takings.sums[takings.count].currency, currency);
            takings.sums[takings.count++].minor = figure;
        }
    }
    return takings;
}

const char *takings_currency(const char *counter)
{
    const char *cash = currency_of(counter, PAID_IN_CASH);
    return cash ? cash : currency_of(counter, PAID_CASHLESS);
}

struct text takings_figure(const char *counter, int64_t figure)
{
    const char *currency = takings_currency(counter);
    return currency ? currency_format(currency, figure) : text_format("%" PRId64, figure);
}
