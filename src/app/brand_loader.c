#include "app/brand_loader.h"

#include <inttypes.h>
#include <stdlib.h>
#include <strings.h>

#include "app/assets.h"
#include "base/hash.h"
#include "base/path.h"
#include "base/thread.h"
#include "cabinet/game_assets.h"
#include "gfx/image/brand_logo.h"
#include "gfx/image/logo_png.h"
#include "gfx/raster/bitmap.h"
#include "settings/formats.h"
#include "theme/palette.h"

// One reading of a logo. Until it is done, all but the thread's id is the thread's.
struct logo_job {
    pthread_t thread;
    atomic_bool done;
    struct path path;
    struct brand_logo logo; // with no pixels if there is none
    char *base64;
    struct error error;
};

struct brand_loader {
    struct assets *assets;
    struct path from;
    struct brand brand;

    // The theme's own colours, and the brand's that are in force.
    struct palette plain;
    colour plain_accents[MAX_GAMES];
    colour first, second;

    struct logo_job *job;
    struct text read;   // the setting that the last job was for
    struct text sprite; // what that gave, or empty
};

struct brand_loader *brand_loader_create(struct assets *assets, const char *from)
{
    struct brand_loader *loader = allocate(1, sizeof *loader);
    loader->assets = assets;
    loader->from = path_format("%s", from);
    for (enum palette_role role = 0; role < PALETTE_ROLES; role++)
        loader->plain.colours[role] = theme_colour(assets->theme, palette_name(role));
    for (int i = 0; i < games_count(); i++)
        loader->plain_accents[i] =
            theme_colour(assets->theme, game_asset(games_at(i), "accent").chars);
    return loader;
}

static void job_destroy(struct logo_job *job)
{
    if (job->thread)
        pthread_join(job->thread, NULL);
    bitmap_destroy(&job->logo.bitmap);
    free(job->base64);
    free(job);
}

void brand_loader_destroy(struct brand_loader *loader)
{
    if (!loader)
        return;
    if (loader->job)
        job_destroy(loader->job);
    free(loader->brand.logo_base64);
    free(loader);
}

static void recolour(struct brand_loader *loader, colour first, colour second)
{
    struct theme *theme = loader->assets->theme;
    const struct palette palette = palette_for_brand(&loader->plain, first, second);
    const colour exact = loader->brand.colour = first ? first : second;
    loader->first = first;
    loader->second = second;
    for (enum palette_role role = 0; role < PALETTE_ROLES; role++)
        theme_set_colour(theme, palette_name(role), palette.colours[role]);
    // Text on an accent has an outline, so here any colour will do.
    for (int i = 0; i < games_count(); i++)
        theme_set_colour(theme, game_asset(games_at(i), "accent").chars,
                         exact ? exact : loader->plain_accents[i]);
}

// Returns an empty path if the setting leaves it to the themes, and none has a logo.
static struct path locate_logo(const struct brand_loader *loader, const char *setting)
{
    const struct theme_files logos = theme_files(loader->assets->theme, THEME_LOGO);
    if (strcasecmp(setting, "auto") == 0)
        return path_format("%s", logos.count ? logos.items[logos.count - 1].path : "");
    return *setting == '/' ? path_format("%s", setting)
                           : path_format("%s/%s", loader->from.chars, setting);
}

static void *read_logo(void *context)
{
    struct logo_job *job = context;
    if (*job->path.chars && brand_logo_read(job->path.chars, &job->logo, &job->error))
        job->base64 = logo_png_base64(&job->logo.bitmap, job->logo.colours.ground);
    job->done = true;
    return NULL;
}

static void start_job(struct brand_loader *loader, const char *setting, bool wait)
{
    struct logo_job *job = loader->job = allocate(1, sizeof *job);
    job->path = locate_logo(loader, setting);
    loader->read = text_format("%s", setting);
    if (wait || !*job->path.chars)
        read_logo(job);
    else
        job->thread = thread_start("logo loader", read_logo, job);
}

static void finish_job(struct brand_loader *loader, struct problems *problems)
{
    const struct logo_job *job = loader->job;
    if (*job->error.message)
        problems_add(problems, "%s", job->error.message);
    loader->brand.logo_colours = job->logo.colours;
    loader->sprite = (struct text){0};
    if (job->logo.bitmap.pixels) {
        // Rasters of an earlier logo may still be in the making, so each is named by its content.
        loader->sprite = text_format("brand/%016" PRIx64, hash_text(0, job->base64));
        free(loader->brand.logo_base64);
        loader->brand.logo_base64 = allocate_text("%s", job->base64);
        if (!sprites_find(loader->assets->sprites, loader->sprite.chars))
            sprites_add_bitmap(loader->assets->sprites, loader->sprite.chars, &job->logo.bitmap);
    }
    job_destroy(loader->job);
    loader->job = NULL;
}

void brand_loader_follow(struct brand_loader *loader, const struct settings *settings, bool wait,
                         struct problems *problems)
{
    const colour first = form_colour_value(settings->brand.colour.chars);
    const colour second = form_colour_value(settings->brand.second_colour.chars);
    if (first != loader->first || second != loader->second)
        recolour(loader, first, second);

    const char *setting = *settings->brand.logo.chars ? settings->brand.logo.chars : "auto";
    const bool wanted = strcasecmp(setting, "off") != 0;
    if (wanted && !loader->job && !text_equal(setting, loader->read.chars))
        start_job(loader, setting, wait);
    const bool sprites_are_busy = loader->assets->loading && !loader->assets->loaded;
    if (loader->job && loader->job->done && !sprites_are_busy)
        finish_job(loader, problems);
    loader->brand.logo = wanted ? loader->sprite : (struct text){0};
}

const struct brand *brand_loader_brand(const struct brand_loader *loader)
{
    return &loader->brand;
}
