#include <stdio.h>
#include <stdlib.h>

#include "app/cli/commands.h"
#include "app/loops/headless.h"
#include "base/file.h"
#include "base/log.h"

static struct session *load(struct app *app, const char *path, struct error *error)
{
    size_t size;
    char *bytes = file_read(path, REPLAY_MAX_BYTES, &size, error);
    if (!bytes)
        return NULL;
    struct session *session =
        session_create_replay(app->assets.level_cache, (const uint8_t *)bytes, size, error);
    if (!session)
        error_set(error, "%s cannot be played: %s", path, error->message);
    free(bytes);
    return session;
}

static bool play_back(struct app *app, const struct options *options)
{
    const char *path = options->arguments[0];
    struct error error;
    struct session *session = load(app, path, &error);
    if (!session) {
        log_message("%s", error.message);
        return false;
    }
    const char *game = session->game->name;
    cabinet_start_replay(app->cabinet, session);
    app_log(app, (struct log_event){LOG_START, game, .number = session->setup.players});
    if (!headless_run(app, options, &(struct script){0}, headless_ticks(options, INT64_MAX), true))
        return false;

    if (session->desynced || (session_is_done(session) && !session->status.over)) {
        log_message("%s stops matching its recording after %d s: the rules or a map have changed, "
                    "or it is from another kind of processor or release of Debian",
                    path, session->ticks / TICKS_PER_SECOND);
        return false;
    }
    for (int i = 0; session->status.over && i < session->setup.players; i++) {
        app_log(app, (struct log_event){LOG_OVER, game, i, .number = session->status.scores[i]});
        printf("%s, player %d: %d\n", game, i + 1, session->status.scores[i]);
    }
    return true;
}

int command_replay(const struct options *options)
{
    // Watching a replay books nothing, and it names its own game.
    struct options unstored = *options;
    unstored.state_given = false;
    unstored.reads_menu = true;
    unstored.game = NULL;
    struct app *app = app_create(&unstored, APP_OFFLINE);
    const bool played = app && play_back(app, options);
    return app_destroy(app) && played ? STATUS_OK : STATUS_FAILURE;
}
