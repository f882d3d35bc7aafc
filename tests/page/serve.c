// Serves the hub's page on loopback, in the look of a real cabinet that is started with flapcade's
// own options. Each line of input is a score, as "GAME LEVEL POINTS TODAY NAME": LEVEL is its
// number, and TODAY is 0 or 1. It answers each with a line, and ends with its input.
//
//   serve PORT [OPTIONS]
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "app/app.h"
#include "base/log.h"
#include "cabinet/enabled_games.h"
#include "cabinet/page_look.h"
#include "cabinet/score_key.h"
#include "linkd/page.h"

static long take_number(char **rest)
{
    return strtol(strsep(rest, " "), NULL, 10);
}

static void add_score(const struct cabinet *cabinet, struct shared_boards *boards, char *line,
                      int play)
{
    const struct game *game = games_find(strsep(&line, " "));
    const struct game_setup setup = enabled_games_setup(cabinet, game, (int)take_number(&line));
    const struct table_key key = score_key_for(cabinet, game, &setup);
    struct shared_score score = {.cabinet = "secret-cabinet", .play = play, .date = play};
    score.points = take_number(&line);
    const int spans = take_number(&line) ? SPANS : 1;
    TEXT_COPY(score.name, strsep(&line, "\n"));
    for (int span = 0; span < spans; span++)
        shared_table_insert(&shared_boards_find_or_add(boards, &key)->tables[span], &score);
}

static bool serve(struct app *app, const char *share, int port)
{
    struct error error;
    struct page_server *server = page_server_create(share, "127.0.0.1", port, &error);
    if (!server) {
        log_message("%s", error.message);
        return false;
    }
    app_tick(app, &(struct input_frame){0}, &(struct machine_status){.width = 800, .height = 480});
    json_t *look = page_look_create(app->cabinet);
    page_server_set_look(server, look);
    json_decref(look);

    struct shared_boards boards = {0};
    char line[256];
    for (int play = 1; puts("ready") >= 0 && !fflush(stdout) && fgets(line, sizeof line, stdin);
         play++) {
        add_score(app->cabinet, &boards, line, play);
        page_server_show(server, &boards);
    }
    shared_boards_finish(&boards);
    page_server_destroy(server);
    return true;
}

int main(int argc, char **argv)
{
    struct options options;
    struct error error;
    const bool parsed = options_parse(&options, argc, argv, &error) && options.command;
    struct app *app = parsed ? app_create(&options, APP_OFFLINE) : NULL;
    const bool served = app && serve(app, options.share, (int)strtol(options.command, NULL, 10));
    app_destroy(app);
    options_finish(&options);
    return served ? STATUS_OK : STATUS_FAILURE;
}
