// What is derived from the link's key. None of it gives away the key, or another part.
#pragma once

#include "base/text.h"

// Each returns 64 hex digits.
struct text link_secret(const char *key, const char *purpose);
struct text link_signature(const char *key, const char *topic, const void *payload, size_t size);

// Returns the public name of the link that has this key.
struct text link_public_id(const char *key);

// Returns that many random hex digits, 64 at most.
struct text link_random_id(int digits);
