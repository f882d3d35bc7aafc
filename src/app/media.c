#include "app/media.h"

#include <string.h>

#include "app/theme_words.h"
#include "base/thread.h"
#include "games/list.h"

static bool is_wanted(const struct media *media, const char *name)
{
    const struct game *owner = games_find(text_format("%.*s", (int)strcspn(name, "/"), name).chars);
    return !media->only_game || !owner || owner == media->only_game;
}

static void add_sounds(struct media *media, enum theme_kind from, enum sound_kind to)
{
    const struct theme_files files = theme_files(media->theme, from);
    for (int i = 0; i < files.count; i++)
        if (is_wanted(media, files.items[i].name))
            mixer_add(media->mixer, to, files.items[i].name, files.items[i].path);
}

static void add_sprites(struct media *media)
{
    const struct theme_files art = theme_files(media->theme, THEME_ART);
    const colour outline = theme_colour(media->theme, "kit/ink");
    for (const struct theme_file *file = art.items; file < art.items + art.count; file++) {
        if (!is_wanted(media, file->name))
            continue;
        if (text_equal(file->name + strcspn(file->name, "/"), "/logo"))
            sprites_add_logo(media->sprites, file->name, file->path, outline);
        else
            sprites_add(media->sprites, file->name, file->path);
    }
    const struct theme_files slides = theme_files(media->theme, THEME_SLIDE);
    for (int i = 0; i < slides.count; i++)
        sprites_add_slide(media->sprites, slides.items[i].name, slides.items[i].path);
}

static bool create_renderer(struct media *media, struct problems *problems)
{
    const struct theme_files fonts = theme_files(media->theme, THEME_FONT);
    struct error error;
    media->renderer = renderer_create(media->sprites, fonts.items[0].path, &error);
    if (!media->renderer)
        problems_add(problems, "%s", error.message);
    for (int i = 1; i < fonts.count && media->renderer; i++)
        if (!renderer_add_font(media->renderer, fonts.items[i].path, &error))
            problems_add(problems, "%s", error.message);
    return media->renderer != NULL;
}

bool media_init(struct media *media, const char *share, const char *theme_dir,
                const struct game *only_game, struct problems *problems)
{
    *media = (struct media){.theme = theme_create(share, "", problems), .only_game = only_game};
    if (!media->theme)
        return false;
    theme_words_add_settings(media->theme);
    theme_override(media->theme, theme_dir, problems);
    media->shelf = shelf_create(media->theme);
    media->mixer = mixer_create();
    add_sounds(media, THEME_SOUND, SOUND_EFFECT);
    add_sounds(media, THEME_MUSIC, SOUND_MUSIC);

    media->sprites = sprites_create();
    add_sprites(media);
    return create_renderer(media, problems);
}

void media_finish(struct media *media)
{
    if (media->loader) {
        sprites_cancel_decoding(media->sprites);
        pthread_join(media->loader, NULL);
    }
    if (media->renderer)
        renderer_destroy(media->renderer);
    if (media->sprites)
        sprites_destroy(media->sprites);
    mixer_destroy(media->mixer);
    shelf_destroy(media->shelf);
    theme_destroy(media->theme);
}

static void *load(void *context)
{
    struct media *media = context;
    problems_merge(&media->problems, shelf_load_all(media->shelf));
    if (media->unseen)
        sprites_decode_slides(media->sprites, &media->problems);
    else
        sprites_decode_all(media->sprites, &media->problems);
    theme_words_check_letters(media->theme, media->shelf, renderer_system_fonts(media->renderer),
                              &media->problems);
    media->loaded = true;
    return NULL;
}

void media_load(struct media *media, bool wait)
{
    if (media->loading)
        return;
    media->loading = true;
    media->loader = thread_start("art loader", load, media);
    mixer_start(media->mixer, wait ? MIXER_OFFLINE : MIXER_LIVE);
    if (wait) {
        pthread_join(media->loader, NULL);
        media->loader = 0;
    }
}

bool media_report(struct media *media, struct problems *problems)
{
    if (media->reported || !media->loaded || !mixer_problems(media->mixer))
        return false;
    media->reported = true;
    problems_merge(problems, &media->problems);
    problems_merge(problems, mixer_problems(media->mixer));
    return true;
}
