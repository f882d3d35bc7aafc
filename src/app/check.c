#include "app/check.h"

#include <stdio.h>

#include "app/commands.h"
#include "app/media.h"
#include "base/log.h"
#include "controls/controls.h"

void check_theme(const struct config *config, const struct options *options,
                 struct problems *problems)
{
    struct media media;
    if (configure_media(&media, config, options, problems)) {
        media_load(&media, true);
        media_report(&media, problems);
    }
    media_finish(&media);
}

int command_check(const struct options *options)
{
    struct problems problems = {0};
    struct config config;
    configure(&config, options, &problems);
    check_theme(&config, options, &problems);
    controls_destroy(controls_create(options->share, &problems));

    if (problems.count) {
        log_message("%d problem%s", problems.count, problems.count == 1 ? "" : "s");
        return STATUS_FAILURE;
    }
    puts("The settings, theme and levels are good.");
    return STATUS_OK;
}
