#include "app/check.h"

#include <stdio.h>

#include "app/commands.h"
#include "app/media.h"
#include "base/log.h"
#include "controls/controls.h"
#include "games/list.h"

static void print_notes(const struct names *notes)
{
    for (int i = 0; notes && i < notes->count; i++)
        printf("note: %s\n", notes->by_index[i]);
}

static void print_all_notes(const struct media *media)
{
    print_notes(theme_notes(media->theme));
    for (int game = 0; game < games_count(); game++)
        for (int level = 0; level < shelf_level_count(media->shelf, games_at(game)); level++)
            print_notes(shelf_level(media->shelf, games_at(game), level).notes);
    fflush(stdout);
}

static void check_media(const struct config *config, const struct options *options, bool with_notes,
                        struct problems *problems)
{
    struct media media;
    if (configure_media(&media, config, options, problems)) {
        media_load(&media, true);
        media_report(&media, problems);
        if (with_notes)
            print_all_notes(&media);
    }
    media_finish(&media);
}

void check_theme(const struct config *config, const struct options *options,
                 struct problems *problems)
{
    check_media(config, options, false, problems);
}

int command_check(const struct options *options)
{
    struct problems problems = {0};
    struct config config;
    configure(&config, options, &problems);
    check_media(&config, options, true, &problems);
    controls_destroy(controls_create(options->share, &problems));

    if (problems.count) {
        log_message("%d problem%s", problems.count, problems.count == 1 ? "" : "s");
        return STATUS_FAILURE;
    }
    puts("The settings, theme and levels are good.");
    return STATUS_OK;
}
