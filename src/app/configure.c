#include "app/configure.h"

#include <errno.h>
#include <libgen.h>
#include <stdlib.h>
#include <unistd.h>

#include "app/assets.h"
#include "games/list.h"

bool configure(struct config *config, const struct options *options, struct problems *problems)
{
    const bool absent =
        !options->config_given && access(options->config, F_OK) != 0 && errno == ENOENT;
    const bool read = config_load(config, absent ? NULL : options->config, problems);
    struct error error;
    for (int i = 0; i < options->override_count; i++)
        config_override(config, options->overrides[i], &error);
    return read || !options->config_given;
}

bool configure_assets(struct assets *assets, const struct config *config,
                      const struct options *options, struct problems *problems)
{
    const bool typed = config_is_overridden(config, SETTING(theme.dir));
    char *file = allocate_text("%s", options->config);
    char *folders = theme_locate(config_resolve(config, NULL).theme.dir.chars,
                                 typed ? "." : dirname(file), options->share);
    const bool ready = assets_init(assets, options->share, folders,
                                   options->game ? games_find(options->game) : NULL, problems);
    free(folders);
    free(file);
    return ready;
}
