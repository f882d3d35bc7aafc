#include <stdio.h>
#include <stdlib.h>

#include "app/commands.h"
#include "app/media.h"
#include "app/studio.h"
#include "base/file.h"
#include "base/log.h"
#include "cabinet/cabinet.h"

static struct play *load(struct arcade *arcade, const char *path, struct error *error)
{
    size_t size;
    char *bytes = file_read(path, REPLAY_MAX_BYTES, &size, error);
    if (!bytes)
        return NULL;
    struct play *play =
        play_create_replay(arcade_media(arcade)->shelf, (const uint8_t *)bytes, size, error);
    if (!play)
        error_set(error, "%s cannot be played: %s", path, error->message);
    free(bytes);
    return play;
}

static bool play_back(struct arcade *arcade, const struct options *options)
{
    const char *path = options->arguments[0];
    struct error error;
    struct play *play = load(arcade, path, &error);
    if (!play) {
        log_message("%s", error.message);
        return false;
    }
    const char *game = play->game->name;
    cabinet_start_replay(arcade_cabinet(arcade), play);
    arcade_log(arcade, (struct log_event){LOG_START, game, .number = play->setup.players});
    if (!studio_run(arcade, options, &(struct script){0}, studio_ticks(options, INT64_MAX), true))
        return false;

    if (play->strayed || (play_is_done(play) && !play->status.over)) {
        log_message("%s stops matching its recording after %d s: the rules or a map have changed, "
                    "or it is from another kind of processor or release of Debian",
                    path, play->ticks / TICKS_PER_SECOND);
        return false;
    }
    for (int i = 0; play->status.over && i < play->setup.players; i++) {
        arcade_log(arcade, (struct log_event){LOG_OVER, game, i, .number = play->status.scores[i]});
        printf("%s, player %d: %d\n", game, i + 1, play->status.scores[i]);
    }
    return true;
}

int command_replay(const struct options *options)
{
    // Watching a replay books nothing, and it names its own game.
    struct options unstored = *options;
    unstored.state_given = false;
    unstored.game = NULL;
    struct arcade *arcade = arcade_create(&unstored, ARCADE_OFFLINE);
    const bool played = arcade && play_back(arcade, options);
    return arcade_destroy(arcade) && played ? STATUS_OK : STATUS_FAILURE;
}
