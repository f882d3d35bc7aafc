#include "app/commands.h"
#include "app/media.h"
#include "app/studio.h"
#include "base/log.h"
#include "cabinet/cabinet.h"
#include "games/list.h"

enum { DEFAULT_TICKS = 10 * TICKS_PER_SECOND, AFTER_SCRIPT_TICKS = 3 * TICKS_PER_SECOND };

static bool render(const struct options *options, struct script *script)
{
    struct arcade *arcade = arcade_create(options, ARCADE_OFFLINE);
    if (!arcade)
        return false;
    if (options->bot &&
        !shelf_level_count(arcade_media(arcade)->shelf, games_find(options->game))) {
        log_message("%s has no good level to play", options->game);
        arcade_destroy(arcade);
        return false;
    }
    if (options->bot)
        cabinet_start_bot(arcade_cabinet(arcade));
    const int64_t ticks = studio_ticks(
        options,
        options->bot ? INT64_MAX : MAX(DEFAULT_TICKS, script->last_tick + AFTER_SCRIPT_TICKS));
    const bool rendered = studio_run(arcade, options, script, ticks, options->bot);
    return arcade_destroy(arcade) && rendered;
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
