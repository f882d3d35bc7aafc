#include "app/cli/check.h"

#include <stdio.h>

#include "app/assets.h"
#include "app/cli/commands.h"
#include "base/log.h"
#include "controls/controls.h"
#include "games/list.h"

static void print_notes(const struct name_table *notes)
{
    for (int i = 0; notes && i < notes->count; i++)
        printf("note: %s\n", notes->by_index[i]);
}

static void print_all_notes(const struct assets *assets)
{
    print_notes(theme_notes(assets->theme));
    for (int game = 0; game < games_count(); game++)
        for (int level = 0; level < level_cache_level_count(assets->level_cache, games_at(game));
             level++)
            print_notes(level_cache_level(assets->level_cache, games_at(game), level).notes);
    fflush(stdout);
}

static void check_assets(const struct config *config, const struct options *options,
                         bool with_notes, struct problems *problems)
{
    struct assets assets;
    if (configure_assets(&assets, config, options, problems)) {
        assets_load(&assets, true);
        assets_report(&assets, problems);
        const struct settings settings = config_resolve(config, NULL);
        brand_loader_follow(assets.brand, &settings, true, problems);
        if (with_notes)
            print_all_notes(&assets);
    }
    assets_finish(&assets);
}

void check_theme(const struct config *config, const struct options *options,
                 struct problems *problems)
{
    check_assets(config, options, false, problems);
}

int command_check(const struct options *options)
{
    struct problems problems = {0};
    struct config config;
    struct options with_menu = *options;
    with_menu.reads_menu = true;
    configure(&config, &with_menu, &problems);
    const struct settings settings = config_resolve(&config, NULL);
    struct error error;
    if (!settings_pulse_worth(&settings, &(int64_t){0}, &error))
        problems_add(&problems, "%s", error.message);
    check_assets(&config, options, true, &problems);
    controls_destroy(controls_create(options->share, &problems));

    if (problems.count) {
        log_message("%d problem%s", problems.count, problems.count == 1 ? "" : "s");
        return STATUS_FAILURE;
    }
    puts("The settings, theme and levels are good.");
    return STATUS_OK;
}
