#include "store/disk/secret.h"

#include <sodium.h>
#include <stdlib.h>
#include <string.h>

#include "base/file.h"
#include "base/path.h"

void secret_read_or_make(const char *folder, uint8_t secret[CLAIM_SECRET_BYTES])
{
    const struct path path = path_format("%s/secret", folder);
    struct error error;
    size_t size = 0;
    char *bytes = file_read(path.chars, CLAIM_SECRET_BYTES, &size, &error);
    // A power cut or a bad card can leave zeros, which anyone could guess.
    if (bytes && size == CLAIM_SECRET_BYTES && !sodium_is_zero((uint8_t *)bytes, size)) {
        memcpy(secret, bytes, size);
    } else {
        arc4random_buf(secret, CLAIM_SECRET_BYTES);
        path_write_atomically(path.chars, secret, CLAIM_SECRET_BYTES, 0600);
    }
    free(bytes);
}
