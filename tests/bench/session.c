// Measures a cabinet as a whole at 1920x1080, and prints CSV: how soon it shows its first frames,
// what a change of mode and a still screen cost, and the most memory that it takes. The variable
// THEME may name a theme.
#include <spawn.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <unistd.h>

#include "app/arcade.h"
#include "app/exhibit.h"
#include "cabinet/cabinet.h"
#include "games/list.h"
#include "gfx/bitmap.h"
#include "platform/system/clock.h"

enum { WIDTH = 1920, HEIGHT = 1080, STARTS = 7, MEGABYTE = 1000000 };
enum { TOUR_SECONDS = 30, ATTRACT_SECONDS = 120 };

struct session {
    struct options options;
    struct arcade *arcade;
    struct panel panel;
    struct surface buffers[2];
    int ticks, paints;
};

static void session_init(struct session *session, const char *state)
{
    char name[] = "flapcade", config[] = "--config=/dev/null";
    struct text folder = text_format("--state=%s", state);
    struct text theme = text_format("--set=theme.dir=%s", getenv("THEME") ? getenv("THEME") : "");
    struct error error;
    *session =
        (struct session){.buffers = {bitmap_create(WIDTH, HEIGHT), bitmap_create(WIDTH, HEIGHT)}};
    if (!options_parse(&session->options, 4,
                       (char *[]){name, config, folder.chars, theme.chars, NULL}, &error))
        abort();
    session->arcade = arcade_create(&session->options, ARCADE_LIVE);
    if (!session->arcade)
        exit(EXIT_FAILURE);
}

static void paint(struct session *session)
{
    arcade_paint(session->arcade, &session->buffers[session->paints % 2],
                 session->paints < 2 ? 0 : 2);
    session->paints++;
}

static void run_frame(struct session *session)
{
    const struct machine_status status = {
        .now = ++session->ticks * TICK_NANOS,
        .has_picture = true,
        .width = WIDTH,
        .height = HEIGHT,
        .styles = 1 << STYLE_STICK,
        .pads = 1,
    };
    arcade_tick(session->arcade, &session->panel, &status);
    session->panel = (struct panel){0};
    if (arcade_draw(session->arcade, WIDTH, HEIGHT, ROTATION_0, 1))
        paint(session);
}

static void run_frames(struct session *session, int count)
{
    while (count--) {
        const nanos began = clock_now();
        run_frame(session);
        exhibit_rest(arcade_media(session->arcade), began);
    }
}

static void press_until(struct session *session, const char *screen)
{
    while (!text_equal(cabinet_screen(arcade_cabinet(session->arcade)), screen)) {
        pad_set(&session->panel.pads[0], BUTTON_START, true);
        run_frame(session);
    }
}

static void run_until_loaded(struct session *session)
{
    while (!arcade_media(session->arcade)->reported) {
        clock_wait(NULL, 0, clock_now() + TICK_NANOS);
        run_frame(session);
    }
}

enum milestone { TITLE_PAINTED, SELECT_PAINTED, ALL_LOADED, MILESTONE_COUNT };

// In a new process: presses start at once, and writes the time of each milestone.
static int start(const char *state)
{
    struct session session;
    nanos reached[MILESTONE_COUNT];
    session_init(&session, state);
    run_frame(&session);
    reached[TITLE_PAINTED] = clock_now();
    press_until(&session, "select");
    reached[SELECT_PAINTED] = clock_now();
    run_until_loaded(&session);
    reached[ALL_LOADED] = clock_now();
    fwrite(reached, sizeof reached, 1, stdout);
    return !arcade_destroy(session.arcade);
}

static void time_starts(char *program, char *state)
{
    static const char *const names[] = {"title_ms", "select_ms", "loaded_ms"};
    nanos times[MILESTONE_COUNT][STARTS];
    for (int i = 0; i < STARTS; i++) {
        int ends[2];
        nanos reached[MILESTONE_COUNT];
        pid_t child;
        posix_spawn_file_actions_t actions;
        if (pipe(ends) < 0)
            abort();
        posix_spawn_file_actions_init(&actions);
        posix_spawn_file_actions_adddup2(&actions, ends[1], STDOUT_FILENO);
        const nanos began = clock_now();
        if (posix_spawn(&child, program, &actions, NULL, (char *[]){program, state, state, NULL},
                        environ) ||
            close(ends[1]) < 0 || read(ends[0], reached, sizeof reached) != sizeof reached)
            abort();
        waitpid(child, NULL, 0);
        posix_spawn_file_actions_destroy(&actions);
        close(ends[0]);
        for (int at = 0; at < MILESTONE_COUNT; at++)
            times[at][i] = reached[at] - began;
    }
    for (int at = 0; at < MILESTONE_COUNT; at++)
        printf("%s,%.0f\n", names[at], (double)times_rank(times[at], STARTS, 500) / MILLISECOND);
}

// The service menu's door stands still until it is touched.
static void time_still_screen(struct session *session)
{
    enum { SETTLING = 2 * TICKS_PER_SECOND, TIMED = 5 * TICKS_PER_SECOND };
    session->panel.service = session->panel.door_switch = true;
    run_frames(session, SETTLING);
    const int paints = session->paints;
    const nanos began = clock_thread_time();
    run_frames(session, TIMED);
    const nanos span = TIMED * TICK_NANOS;
    printf("still_percent,%.3f\n", 100.0 * (double)(clock_thread_time() - began) / (double)span);
    printf("still_paints,%d\n", session->paints - paints);
}

static double peak_megabytes(void)
{
    struct rusage usage;
    getrusage(RUSAGE_SELF, &usage);
    return (usage.ru_maxrss * 1024.0 - 2.0 * WIDTH * HEIGHT * sizeof(pixel)) / MEGABYTE;
}

static void tour(struct session *session, const struct game *game)
{
    const struct media *media = arcade_media(session->arcade);
    struct play *play = exhibit_create(media, game, game->max_players, SKILL_NOVICE, -1, 1);
    for (int tick = 0; tick < TOUR_SECONDS * TICKS_PER_SECOND; tick++) {
        const nanos began = clock_now();
        exhibit_tick(play);
        exhibit_draw(play, media, WIDTH, HEIGHT, ROTATION_0);
        paint(session);
        exhibit_rest(media, began);
    }
    play_destroy(play);
}

static void time_mode_change(struct session *session, const char *figure, int width, int height)
{
    struct surface buffer = bitmap_create(width, height);
    const nanos began = clock_thread_time();
    arcade_draw(session->arcade, width, height, ROTATION_0, 1);
    arcade_paint(session->arcade, &buffer, 0);
    printf("%s,%.1f\n", figure, (double)(clock_thread_time() - began) / MILLISECOND);
    bitmap_destroy(&buffer);
}

// Its argument is a folder for the cabinet's state. A second one makes it a timed start.
int main(int argc, char **argv)
{
    if (argc != 2)
        return argc == 3 ? start(argv[1]) : STATUS_USAGE;
    puts("figure,value");
    time_starts(argv[0], argv[1]);

    struct session session;
    session_init(&session, argv[1]);
    run_until_loaded(&session);
    tour(&session, games_at(0));
    printf("first_game_mb,%.1f\n", peak_megabytes());
    run_frames(&session, ATTRACT_SECONDS * TICKS_PER_SECOND);
    press_until(&session, "select");
    run_frames(&session, 10 * TICKS_PER_SECOND);
    for (int i = 1; i <= games_count(); i++)
        tour(&session, games_at(i % games_count()));
    printf("all_games_mb,%.1f\n", peak_megabytes());
    time_mode_change(&session, "mode_change_ms", 1152, 720);
    time_mode_change(&session, "mode_change_tenfold_ms", 3840, 2160);
    time_still_screen(&session);
    return !arcade_destroy(session.arcade);
}
