#include "fuzz.h"

#include <sanitizer/lsan_interface.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "base/file.h"

// fontconfig stores pointers as offsets, so memory that it still uses at exit looks leaked.
const char *__lsan_default_suppressions(void)
{
    return "leak:libfontconfig";
}

const char *fuzz_file(const char *path, const uint8_t *bytes, size_t size)
{
    const char *slash = strrchr(path, '/');
    struct error error;
    if (slash && !file_make_folders(text_format("%.*s", (int)(slash - path), path).chars, &error))
        abort();
    FILE *file = fopen(path, "wbe");
    if (!file || fwrite(bytes, 1, size, file) != size || fclose(file) != 0)
        abort();
    return path;
}

char *fuzz_text(const uint8_t *bytes, size_t size)
{
    return memcpy(allocate(size + 1, 1), bytes, size);
}

const char *fuzz_share(void)
{
    const char *share = getenv("FLAPCADE_SHARE");
    return share ? share : "build/share";
}

struct assets *fuzz_assets(const char *share)
{
    static struct assets assets;
    if (!assets.theme && !assets_init(&assets, share, "", NULL, &(struct problems){0}))
        abort();
    return &assets;
}

void fuzz_play(struct assets *assets, struct session *session, int ticks)
{
    // A changed input strays from the recorded hashes at once, and must be played even so.
    for (int i = 0; i < ticks && !session_is_done(session); i++, session->desynced = false)
        session_tick(session, NULL, &(struct cues){0});
    session->game->draw(session->state, &(struct stage){.view = renderer_begin(assets->renderer, 96,
                                                                               64, ROTATION_0),
                                                        .theme = assets->theme,
                                                        .hud = true});
    session_destroy(session);
}
