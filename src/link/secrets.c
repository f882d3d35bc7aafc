#include "link/secrets.h"

#include <sodium.h>
#include <string.h>

enum { HASH_BYTES = 32, PUBLIC_ID_DIGITS = 12 };

static struct text hex(const uint8_t bytes[HASH_BYTES], int digits)
{
    struct text text;
    sodium_bin2hex(text.chars, sizeof text.chars, bytes, HASH_BYTES);
    text.chars[digits] = '\0';
    return text;
}

// A keyed BLAKE2b hash of the topic, a zero byte and the payload.
struct text link_signature(const char *key, const char *topic, const void *payload, size_t size)
{
    crypto_generichash_state state;
    uint8_t hash[HASH_BYTES];
    crypto_generichash_init(&state, (const uint8_t *)key, strlen(key), sizeof hash);
    crypto_generichash_update(&state, (const uint8_t *)topic, strlen(topic) + 1);
    crypto_generichash_update(&state, payload, size);
    crypto_generichash_final(&state, hash, sizeof hash);
    return hex(hash, 2 * HASH_BYTES);
}

// No message has an empty topic, so no signature is ever a secret.
struct text link_secret(const char *key, const char *purpose)
{
    return link_signature(key, "", purpose, strlen(purpose));
}

struct text link_public_id(const char *key)
{
    return text_format("%.*s", PUBLIC_ID_DIGITS, link_secret(key, "id").chars);
}

struct text link_random_id(int digits)
{
    uint8_t bytes[HASH_BYTES];
    randombytes_buf(bytes, sizeof bytes);
    return hex(bytes, digits);
}
