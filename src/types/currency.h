// Currencies, by their ISO 4217 codes. A sum of money is always a whole number of its currency's
// minor unit: cents of a euro, thousandths of a dinar, whole yen.
#pragma once

#include "base/error.h"
#include "base/text.h"

enum { CURRENCY_CODE_SIZE = 4 };

// Returns the codes in turn, the most widely used first, and NULL past the last.
const char *currency_at(int index);

// Returns the code in capitals, or NULL if there is no such currency. It also takes a sign that
// only one currency has, such as "€".
const char *currency_find(const char *code);

// Returns how many digits follow the decimal mark: 0, 2 or 3.
int currency_decimals(const char *code);

// Returns how many minor units make a whole one.
int currency_scale(const char *code);

// Returns its sign, such as "€", or else its code.
const char *currency_symbol(const char *code);

// Reads a sum as people write it: "0.10", "0,1", "€2". Fails on a part of a minor unit.
bool currency_parse(const char *code, const char *text, int64_t *minor, struct error *error);

// Reads a sum of any currency, in thousandths of its whole unit.
bool currency_parse_thousandths(const char *text, int64_t *thousandths, struct error *error);

// Writes a sum for files and programs, in any language as "1234.50".
struct text currency_format(const char *code, int64_t minor);
