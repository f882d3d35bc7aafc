#include "store/model/claim_code.h"

#include <ctype.h>
#include <endian.h>
#include <sodium.h>
#include <stdio.h>
#include <string.h>

enum { SYMBOLS = sizeof CLAIM_CODE_SYMBOLS - 1, DIGITS = 8 };

static void format(char code[CLAIM_CODE_SIZE], const char symbols[CLAIM_CODE_LENGTH])
{
    snprintf(code, CLAIM_CODE_SIZE, "%.4s-%.4s", symbols, symbols + 4);
}

void claim_code_make(char code[CLAIM_CODE_SIZE], const uint8_t secret[CLAIM_SECRET_BYTES],
                     const char *score)
{
    uint64_t hash[crypto_generichash_BYTES_MIN / sizeof(uint64_t)];
    crypto_generichash((uint8_t *)hash, sizeof hash, (const uint8_t *)score, strlen(score), secret,
                       CLAIM_SECRET_BYTES);
    uint64_t rest = le64toh(hash[0]);
    char symbols[CLAIM_CODE_LENGTH];
    for (int i = 0; i < CLAIM_CODE_LENGTH; i++) {
        // It begins with a letter, so that no spreadsheet takes it for a number.
        const int first = i == 0 ? DIGITS : 0;
        symbols[i] = CLAIM_CODE_SYMBOLS[first + rest % (SYMBOLS - first)];
        rest /= SYMBOLS;
    }
    format(code, symbols);
}

bool claim_code_parse(char code[CLAIM_CODE_SIZE], const char *typed)
{
    char symbols[CLAIM_CODE_LENGTH];
    int count = 0;
    for (; *typed; typed++) {
        const int symbol = toupper((unsigned char)*typed);
        if (symbol == ' ' || symbol == '-')
            continue;
        if (count == CLAIM_CODE_LENGTH || !strchr(CLAIM_CODE_SYMBOLS, symbol))
            return false;
        symbols[count++] = (char)symbol;
    }
    if (count == CLAIM_CODE_LENGTH)
        format(code, symbols);
    return count == CLAIM_CODE_LENGTH;
}
