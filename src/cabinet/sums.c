#include "cabinet/sums.h"

#include <ctype.h>
#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

static struct text grouped(const struct theme *theme, long long whole)
{
    if (whole < 1000)
        return text_format("%lld", whole);
    return text_fill(theme_word(theme, "cabinet/thousands"), grouped(theme, whole / 1000).chars,
                     text_format("%03lld", whole % 1000).chars);
}

// `units` counts in the last of the decimals.
static struct text sum_words(const struct theme *theme, const char *currency, int64_t units,
                             int decimals)
{
    static const int SCALES[] = {1, 10, 100, 1000};
    const int scale = SCALES[decimals];
    struct text number = grouped(theme, llabs(units) / scale);
    if (decimals > 0)
        number = text_fill(theme_word(theme, "cabinet/decimals"), number.chars,
                           text_format("%0*lld", decimals, llabs(units) % scale).chars);
    const char *symbol = currency_symbol(currency);
    const bool lettered = isalpha((unsigned char)symbol[0]) && !strchr(symbol, '$');
    const char *pattern = theme_word(theme, lettered ? "cabinet/sum-letters" : "cabinet/sum-sign");
    return text_format("%s%s", units < 0 ? "-" : "",
                       *currency ? text_fill(pattern, number.chars, symbol).chars : number.chars);
}

struct text sums_exact(const struct theme *theme, const char *currency, int64_t minor)
{
    return sum_words(theme, currency, minor, currency_decimals(currency));
}

struct text sums_price(const struct theme *theme, const char *currency, int64_t minor)
{
    const int scale = currency_scale(currency);
    return minor % scale ? sums_exact(theme, currency, minor)
                         : sum_words(theme, currency, minor / scale, 0);
}

struct text sums_thousandths(const struct theme *theme, const char *currency, int64_t thousandths)
{
    int decimals = 3;
    for (; decimals > currency_decimals(currency) && thousandths % 10 == 0; decimals--)
        thousandths /= 10;
    return sum_words(theme, currency, thousandths, decimals);
}

struct text sums_takings(const struct theme *theme, const char *currency,
                         const struct takings *takings)
{
    if (takings->count == 0)
        return *currency && !takings->value ? sums_exact(theme, currency, 0)
                                            : text_format("%" PRId64, takings->value);
    struct text words = {0};
    for (int i = 0; i < takings->count; i++)
        words =
            text_format("%s%s%s", words.chars, i ? " + " : "",
                        sums_exact(theme, takings->sums[i].currency, takings->sums[i].minor).chars);
    return takings->value ? text_fill(theme_word(theme, "cabinet/sum-and-value"), words.chars,
                                      text_format("%" PRId64, takings->value).chars)
                          : words;
}
