// A claim code names one score, as "K7QM-2X9D". A player shows it to prove that the score is
// theirs. It is a keyed hash, so nobody can work it out without the cabinet's secret.
#pragma once

#include "base/common.h"

enum { CLAIM_CODE_LENGTH = 8, CLAIM_CODE_SIZE = CLAIM_CODE_LENGTH + 2, CLAIM_SECRET_BYTES = 32 };

// There are no vowels, so that a code spells nothing, and no 0, 1 or L, which are misread.
#define CLAIM_CODE_SYMBOLS "23456789BCDFGHJKMNPQRSTVWXZ"

// Makes the code for a text that describes the score.
void claim_code_make(char code[CLAIM_CODE_SIZE], const uint8_t secret[CLAIM_SECRET_BYTES],
                     const char *score);

// Reads a code as it is typed: in either case, with or without spaces and the hyphen.
bool claim_code_parse(char code[CLAIM_CODE_SIZE], const char *typed);
