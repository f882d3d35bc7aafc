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

struct media *fuzz_media(const char *share)
{
    static struct media media;
    if (!media.theme && !media_init(&media, share, "", NULL, &(struct problems){0}))
        abort();
    return &media;
}

void fuzz_play(struct media *media, struct play *play, int ticks)
{
    // A changed input strays from the recorded hashes at once, and must be played even so.
    for (int i = 0; i < ticks && !play_is_done(play); i++, play->strayed = false)
        play_tick(play, NULL, &(struct cues){0});
    play->game->draw(play->state,
                     &(struct stage){.view = renderer_begin(media->renderer, 96, 64, ROTATION_0),
                                     .theme = media->theme,
                                     .hud = true});
    play_destroy(play);
}
