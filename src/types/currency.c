#include "types/currency.h"

#include <ctype.h>
#include <inttypes.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>

enum { WHOLE_DIGITS_MAX = 7, GROUP_DIGITS = 3 };

static const char CODES[][CURRENCY_CODE_SIZE] = {
    "EUR", "USD", "GBP", "CAD", "AUD", "JPY", "CHF", "PLN", "BRL", "MXN", "AED", "AFN", "ALL",
    "AMD", "ANG", "AOA", "ARS", "AWG", "AZN", "BAM", "BBD", "BDT", "BGN", "BHD", "BIF", "BMD",
    "BND", "BOB", "BSD", "BTN", "BWP", "BYN", "BZD", "CDF", "CLP", "CNY", "COP", "CRC", "CUP",
    "CVE", "CZK", "DJF", "DKK", "DOP", "DZD", "EGP", "ERN", "ETB", "FJD", "FKP", "GEL", "GHS",
    "GIP", "GMD", "GNF", "GTQ", "GYD", "HKD", "HNL", "HTG", "HUF", "IDR", "ILS", "INR", "IQD",
    "IRR", "ISK", "JMD", "JOD", "KES", "KGS", "KHR", "KMF", "KPW", "KRW", "KWD", "KYD", "KZT",
    "LAK", "LBP", "LKR", "LRD", "LSL", "LYD", "MAD", "MDL", "MGA", "MKD", "MMK", "MNT", "MOP",
    "MRU", "MUR", "MVR", "MWK", "MYR", "MZN", "NAD", "NGN", "NIO", "NOK", "NPR", "NZD", "OMR",
    "PAB", "PEN", "PGK", "PHP", "PKR", "PYG", "QAR", "RON", "RSD", "RUB", "RWF", "SAR", "SBD",
    "SCR", "SDG", "SEK", "SGD", "SHP", "SLE", "SOS", "SRD", "SSP", "STN", "SVC", "SYP", "SZL",
    "THB", "TJS", "TMT", "TND", "TOP", "TRY", "TTD", "TWD", "TZS", "UAH", "UGX", "UYU", "UZS",
    "VED", "VES", "VND", "VUV", "WST", "XAF", "XCD", "XCG", "XOF", "XPF", "YER", "ZAR", "ZMW",
    "ZWG",
};

// All others have two.
static const char NO_DECIMALS[] = "BIF CLP DJF GNF ISK JPY KMF KRW PYG RWF UGX VND VUV XAF XOF XPF";
static const char THREE_DECIMALS[] = "BHD IQD JOD KWD LYD OMR TND";

// As written in the currency's own country. Only signs that our font has are listed.
static const struct {
    const char *symbol, *codes;
} SYMBOLS[] = {
    {"€", "EUR"},  {"$", "USD CAD AUD NZD MXN SGD HKD TWD ARS CLP COP"},
    {"£", "GBP"},  {"¥", "JPY CNY"},
    {"zł", "PLN"}, {"kr", "SEK NOK DKK ISK"},
    {"R$", "BRL"}, {"Kč", "CZK"},
    {"Ft", "HUF"}, {"R", "ZAR"},
};

const char *currency_at(int index)
{
    return index < COUNT_OF(CODES) ? CODES[index] : NULL;
}

const char *currency_find(const char *code)
{
    for (int i = 0; i < COUNT_OF(SYMBOLS); i++)
        if (text_equal(SYMBOLS[i].symbol, code) && !strchr(SYMBOLS[i].codes, ' '))
            return SYMBOLS[i].codes;
    for (int i = 0; i < COUNT_OF(CODES); i++)
        if (strcasecmp(CODES[i], code) == 0)
            return CODES[i];
    return NULL;
}

static bool is_listed(const char *list, const char *code)
{
    return *code && strstr(list, code);
}

int currency_decimals(const char *code)
{
    return is_listed(NO_DECIMALS, code) ? 0 : is_listed(THREE_DECIMALS, code) ? 3 : 2;
}

int currency_scale(const char *code)
{
    static const int SCALES[] = {1, 10, 100, 1000};
    return SCALES[currency_decimals(code)];
}

const char *currency_symbol(const char *code)
{
    for (int i = 0; i < COUNT_OF(SYMBOLS); i++)
        if (is_listed(SYMBOLS[i].codes, code))
            return SYMBOLS[i].symbol;
    return code;
}

// Steps past spaces, and the currency's code or sign if that comes next.
static const char *skip_currency(const char *text, const char *code)
{
    const char *const names[] = {code, currency_symbol(code)};
    text += strspn(text, " ");
    for (int i = 0; i < COUNT_OF(names); i++)
        if (strncasecmp(text, names[i], strlen(names[i])) == 0)
            text += strlen(names[i]);
    return text + strspn(text, " ");
}

bool currency_parse(const char *code, const char *text, int64_t *minor, struct error *error)
{
    static const char DIGITS[] = "0123456789";
    const char *whole = skip_currency(text, code);
    const int whole_digits = (int)strspn(whole, DIGITS), decimals = currency_decimals(code);
    const char *mark = whole + whole_digits;
    const char *fraction = mark + (*mark == '.' || *mark == ',');
    const int digits = (int)strspn(fraction, DIGITS);
    if (whole_digits + digits == 0 || whole_digits > WHOLE_DIGITS_MAX ||
        *skip_currency(fraction + digits, code))
        return failure(error, "\"%s\" is not a sum of %s, such as %s", text, code,
                       currency_format(code, 50).chars);

    int64_t sum = whole_digits ? strtol(whole, NULL, 10) : 0;
    // "1.000" and "1,000" are each a thousand in one country, and one in another.
    const bool grouped = sum > 0 && digits == GROUP_DIGITS && decimals < GROUP_DIGITS;
    if (grouped && decimals > 0)
        return failure(error, "\"%s\" could be read in two ways; leave out the thousands mark",
                       text);
    const int taken = grouped ? digits : decimals;
    for (int i = 0; i < taken; i++)
        sum = sum * 10 + (i < digits ? fraction[i] - '0' : 0);
    if (digits > taken && (int)strspn(fraction + taken, "0") < digits - taken)
        return failure(error, "\"%s\" is finer than the least sum of %s, which is %s", text, code,
                       currency_format(code, 1).chars);
    *minor = sum;
    return true;
}

bool currency_parse_thousandths(const char *text, int64_t *thousandths, struct error *error)
{
    for (int i = 0; i < COUNT_OF(CODES); i++) {
        const char *number = skip_currency(text, CODES[i]);
        const int length = (int)strspn(number, "0123456789.,");
        // The dinar has three decimals.
        if (!*skip_currency(number + length, CODES[i]) &&
            currency_parse("KWD", text_format("%.*s", length, number).chars, thousandths, error))
            return true;
    }
    return failure(error, "\"%s\" is not a sum such as 0.10", text);
}

struct text currency_format(const char *code, int64_t minor)
{
    const int scale = currency_scale(code);
    if (scale == 1)
        return text_format("%" PRId64, minor);
    return text_format("%s%lld.%0*lld", minor < 0 ? "-" : "", llabs(minor) / scale,
                       currency_decimals(code), llabs(minor) % scale);
}
