#include "app/assets.h"

#include <string.h>

#include "app/theme_words.h"
#include "base/thread.h"
#include "games/list.h"

static bool is_wanted(const struct assets *assets, const char *name)
{
    const struct game *owner = games_find(text_format("%.*s", (int)strcspn(name, "/"), name).chars);
    return !assets->only_game || !owner || owner == assets->only_game;
}

static void add_sounds(struct assets *assets, enum theme_kind from, enum sound_kind to)
{
    const struct theme_files files = theme_files(assets->theme, from);
    for (int i = 0; i < files.count; i++)
        if (is_wanted(assets, files.items[i].name))
            mixer_add(assets->mixer, to, files.items[i].name, files.items[i].path);
}

static void add_sprites(struct assets *assets)
{
    const struct theme_files art = theme_files(assets->theme, THEME_ART);
    const colour outline = theme_colour(assets->theme, "kit/ink");
    for (const struct theme_file *file = art.items; file < art.items + art.count; file++) {
        if (!is_wanted(assets, file->name))
            continue;
        if (text_equal(file->name + strcspn(file->name, "/"), "/logo"))
            sprites_add_logo(assets->sprites, file->name, file->path, outline);
        else
            sprites_add(assets->sprites, file->name, file->path);
    }
    const struct theme_files slides = theme_files(assets->theme, THEME_SLIDE);
    for (int i = 0; i < slides.count; i++)
        sprites_add_slide(assets->sprites, slides.items[i].name, slides.items[i].path);
}

static bool create_renderer(struct assets *assets, struct problems *problems)
{
    const struct theme_files fonts = theme_files(assets->theme, THEME_FONT);
    struct error error;
    assets->renderer = renderer_create(assets->sprites, fonts.items[0].path, &error);
    if (!assets->renderer)
        problems_add(problems, "%s", error.message);
    for (int i = 1; i < fonts.count && assets->renderer; i++)
        if (!renderer_add_font(assets->renderer, fonts.items[i].path, &error))
            problems_add(problems, "%s", error.message);
    return assets->renderer != NULL;
}

bool assets_init(struct assets *assets, const char *share, const char *theme_dir,
                 const struct game *only_game, struct problems *problems)
{
    *assets = (struct assets){.theme = theme_create(share, "", problems), .only_game = only_game};
    assets->problems.quiet = problems->quiet;
    if (!assets->theme)
        return false;
    theme_words_add_settings(assets->theme);
    theme_override(assets->theme, theme_dir, problems);
    assets->level_cache = level_cache_create(assets->theme);
    assets->mixer = mixer_create();
    add_sounds(assets, THEME_SOUND, SOUND_EFFECT);
    add_sounds(assets, THEME_MUSIC, SOUND_MUSIC);

    assets->sprites = sprites_create();
    add_sprites(assets);
    return create_renderer(assets, problems);
}

void assets_finish(struct assets *assets)
{
    brand_loader_destroy(assets->brand);
    if (assets->loader) {
        sprites_cancel_decoding(assets->sprites);
        pthread_join(assets->loader, NULL);
    }
    renderer_destroy(assets->renderer);
    sprites_destroy(assets->sprites);
    mixer_destroy(assets->mixer);
    level_cache_destroy(assets->level_cache);
    theme_destroy(assets->theme);
}

static void *load(void *context)
{
    struct assets *assets = context;
    problems_merge(&assets->problems, level_cache_load_all(assets->level_cache));
    if (assets->unseen)
        sprites_decode_slides(assets->sprites, &assets->problems);
    else
        sprites_decode_all(assets->sprites, &assets->problems);
    theme_words_check_letters(assets->theme, assets->level_cache,
                              renderer_system_fonts(assets->renderer), &assets->problems);
    assets->loaded = true;
    return NULL;
}

void assets_load(struct assets *assets, bool wait)
{
    if (assets->loading)
        return;
    assets->loading = true;
    assets->loader = thread_start("art loader", load, assets);
    mixer_start(assets->mixer, wait ? MIXER_OFFLINE : MIXER_LIVE);
    if (wait) {
        pthread_join(assets->loader, NULL);
        assets->loader = 0;
    }
}

bool assets_report(struct assets *assets, struct problems *problems)
{
    if (assets->reported || !assets->loaded || !mixer_problems(assets->mixer))
        return false;
    assets->reported = true;
    problems_merge(problems, &assets->problems);
    problems_merge(problems, mixer_problems(assets->mixer));
    return true;
}
