#include "app/cli/commands.h"
#include "app/loops/headless.h"
#include "base/log.h"
#include "games/list.h"

enum { DEFAULT_TICKS = 10 * TICKS_PER_SECOND, AFTER_SCRIPT_TICKS = 3 * TICKS_PER_SECOND };

static bool render(const struct options *options, struct script *script)
{
    struct app *app = app_create(options, APP_OFFLINE);
    if (!app)
        return false;
    if (options->bot &&
        !level_cache_level_count(app->assets.level_cache, games_find(options->game))) {
        log_message("%s has no good level to play", options->game);
        app_destroy(app);
        return false;
    }
    if (options->bot)
        cabinet_start_bot(app->cabinet);
    const int64_t ticks = headless_ticks(
        options,
        options->bot ? INT64_MAX : MAX(DEFAULT_TICKS, script->last_tick + AFTER_SCRIPT_TICKS));
    const bool rendered = headless_run(app, options, script, ticks, options->bot);
    return app_destroy(app) && rendered;
}

int command_render(const struct options *options)
{
    if (options->bot && !options->game) {
        log_message("--bot needs --game, to say what it plays");
        return STATUS_USAGE;
    }
    struct script script = {0};
    struct error error;
    const bool loaded = !options->script || script_load(&script, options->script, &error);
    if (!loaded)
        log_message("%s", error.message);
    const bool rendered = loaded && render(options, &script);
    script_finish(&script);
    return rendered ? STATUS_OK : STATUS_FAILURE;
}
