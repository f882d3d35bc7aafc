// The key behind the claim codes. Like the PIN it has a file to itself, so it is in no database
// or report. Codes are stored with their scores, so losing the key loses none of them.
#pragma once

#include "store/model/claim_code.h"

// Reads the key, or makes a new one and tries to save it.
void secret_read_or_make(const char *folder, uint8_t secret[CLAIM_SECRET_BYTES]);
