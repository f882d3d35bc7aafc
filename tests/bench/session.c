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

#include "app/app.h"
#include "app/cli/bench_scene.h"
#include "cabinet/cabinet.h"
#include "games/list.h"
#include "gfx/raster/bitmap.h"
#include "platform/system/clock.h"

enum { WIDTH = 1920, HEIGHT = 1080, STARTS = 7, MEGABYTE = 1000000 };
enum { TOUR_SECONDS = 30, ATTRACT_SECONDS = 120 };

struct cabinet_run {
    struct options options;
    struct app *app;
    struct input_frame input;
    struct surface buffers[2];
    int ticks, paints;
};

static void session_init(struct cabinet_run *cabinet_run, const char *state)
{
    char name[] = "flapcade", config[] = "--config=/dev/null";
    struct text folder = text_format("--state=%s", state);
    struct text theme = text_format("--set=theme.dir=%s", getenv("THEME") ? getenv("THEME") : "");
    struct error error;
    *cabinet_run = (struct cabinet_run){
        .buffers = {bitmap_create(WIDTH, HEIGHT), bitmap_create(WIDTH, HEIGHT)}};
    if (!options_parse(&cabinet_run->options, 4,
                       (char *[]){name, config, folder.chars, theme.chars, NULL}, &error))
        abort();
    cabinet_run->app = app_create(&cabinet_run->options, APP_LIVE);
    if (!cabinet_run->app)
        exit(EXIT_FAILURE);
}

static void paint(struct cabinet_run *cabinet_run)
{
    app_paint(cabinet_run->app, &cabinet_run->buffers[cabinet_run->paints % 2],
              cabinet_run->paints < 2 ? 0 : 2);
    cabinet_run->paints++;
}

static void run_frame(struct cabinet_run *cabinet_run)
{
    const struct machine_status status = {
        .now = ++cabinet_run->ticks * TICK_NANOS,
        .has_picture = true,
        .width = WIDTH,
        .height = HEIGHT,
        .styles = 1 << STYLE_STICK,
        .pads = 1,
    };
    app_tick(cabinet_run->app, &cabinet_run->input, &status);
    cabinet_run->input = (struct input_frame){0};
    if (app_draw(cabinet_run->app, WIDTH, HEIGHT, ROTATION_0, 1))
        paint(cabinet_run);
}

static void run_frames(struct cabinet_run *cabinet_run, int count)
{
    while (count--) {
        const nanos began = clock_now();
        run_frame(cabinet_run);
        bench_scene_rest(&cabinet_run->app->assets, began);
    }
}

static void press_until(struct cabinet_run *cabinet_run, const char *screen)
{
    while (!text_equal(cabinet_screen(cabinet_run->app->cabinet), screen)) {
        pad_set(&cabinet_run->input.pads[0], BUTTON_START, true);
        run_frame(cabinet_run);
    }
}

static void run_until_loaded(struct cabinet_run *cabinet_run)
{
    while (!cabinet_run->app->assets.reported) {
        clock_wait(NULL, 0, clock_now() + TICK_NANOS);
        run_frame(cabinet_run);
    }
}

enum milestone { TITLE_PAINTED, SELECT_PAINTED, ALL_LOADED, MILESTONE_COUNT };

// In a new process: presses start at once, and writes the time of each milestone.
static int start(const char *state)
{
    struct cabinet_run cabinet_run;
    nanos reached[MILESTONE_COUNT];
    session_init(&cabinet_run, state);
    run_frame(&cabinet_run);
    reached[TITLE_PAINTED] = clock_now();
    press_until(&cabinet_run, "select");
    reached[SELECT_PAINTED] = clock_now();
    run_until_loaded(&cabinet_run);
    reached[ALL_LOADED] = clock_now();
    fwrite(reached, sizeof reached, 1, stdout);
    return !app_destroy(cabinet_run.app);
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
static void time_still_screen(struct cabinet_run *cabinet_run)
{
    enum { SETTLING = 2 * TICKS_PER_SECOND, TIMED = 5 * TICKS_PER_SECOND };
    cabinet_run->input.service = cabinet_run->input.door_switch = true;
    run_frames(cabinet_run, SETTLING);
    const int paints = cabinet_run->paints;
    const nanos began = clock_thread_time();
    run_frames(cabinet_run, TIMED);
    const nanos span = TIMED * TICK_NANOS;
    printf("still_percent,%.3f\n", 100.0 * (double)(clock_thread_time() - began) / (double)span);
    printf("still_paints,%d\n", cabinet_run->paints - paints);
}

static double peak_megabytes(void)
{
    struct rusage usage;
    getrusage(RUSAGE_SELF, &usage);
    return (usage.ru_maxrss * 1024.0 - 2.0 * WIDTH * HEIGHT * sizeof(pixel)) / MEGABYTE;
}

static void tour(struct cabinet_run *cabinet_run, const struct game *game)
{
    const struct assets *assets = &cabinet_run->app->assets;
    struct session *session =
        bench_scene_create(assets, game, game->max_players, SKILL_NOVICE, -1, 1);
    for (int tick = 0; tick < TOUR_SECONDS * TICKS_PER_SECOND; tick++) {
        const nanos began = clock_now();
        bench_scene_tick(session);
        bench_scene_draw(session, assets, WIDTH, HEIGHT, ROTATION_0);
        paint(cabinet_run);
        bench_scene_rest(assets, began);
    }
    session_destroy(session);
}

static void time_mode_change(struct cabinet_run *cabinet_run, const char *figure, int width,
                             int height)
{
    struct surface buffer = bitmap_create(width, height);
    const nanos began = clock_thread_time();
    app_draw(cabinet_run->app, width, height, ROTATION_0, 1);
    app_paint(cabinet_run->app, &buffer, 0);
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

    struct cabinet_run cabinet_run;
    session_init(&cabinet_run, argv[1]);
    run_until_loaded(&cabinet_run);
    tour(&cabinet_run, games_at(0));
    printf("first_game_mb,%.1f\n", peak_megabytes());
    run_frames(&cabinet_run, ATTRACT_SECONDS * TICKS_PER_SECOND);
    press_until(&cabinet_run, "select");
    run_frames(&cabinet_run, 10 * TICKS_PER_SECOND);
    for (int i = 1; i <= games_count(); i++)
        tour(&cabinet_run, games_at(i % games_count()));
    printf("all_games_mb,%.1f\n", peak_megabytes());
    time_mode_change(&cabinet_run, "mode_change_ms", 1152, 720);
    time_mode_change(&cabinet_run, "mode_change_tenfold_ms", 3840, 2160);
    time_still_screen(&cabinet_run);
    return !app_destroy(cabinet_run.app);
}
