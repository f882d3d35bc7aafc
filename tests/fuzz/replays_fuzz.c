// The input is a replay, which is played. It is tried as it is, and again with its length and
// checksum made right, since no mutation would get past those.
#include <endian.h>
#include <stdlib.h>
#include <string.h>
#include <zlib.h>

#include "fuzz.h"

enum { LENGTH_AT = 18, FIELD_BYTES = 4, MOST_TICKS = 10 * TICKS_PER_SECOND };

static void put(uint8_t *field, size_t value)
{
    memcpy(field, &(uint32_t){htole32((uint32_t)value)}, FIELD_BYTES);
}

int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t size)
{
    struct assets *assets = fuzz_assets(fuzz_share());
    struct error error;
    session_destroy(session_create_replay(assets->level_cache, bytes, size, &error));
    if (size < LENGTH_AT + FIELD_BYTES)
        return 0;

    uint8_t *sealed = memcpy(allocate(size, 1), bytes, size);
    put(sealed + LENGTH_AT, size);
    put(sealed + size - FIELD_BYTES, crc32_z(0, sealed, size - FIELD_BYTES));
    struct session *session = session_create_replay(assets->level_cache, sealed, size, &error);
    if (session)
        fuzz_play(assets, session, MOST_TICKS);
    free(sealed);
    return 0;
}
