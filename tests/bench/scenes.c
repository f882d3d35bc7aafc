#include "tests/bench/scenes.h"

#include <stdlib.h>
#include <string.h>

#include "cabinet/cabinet.h"
#include "games/list.h"

enum {
    CALM_TICK = 6 * TICKS_PER_SECOND,
    PRESS_TICK = 3 * TICKS_PER_SECOND,
    SEARCHED_TICKS = 60 * TICKS_PER_SECOND,
    TICKS_PER_LOOK = 10,
};

bool name_starts_with(const char *name, const char *start)
{
    return strncmp(name, start, strlen(start)) == 0;
}

static int select_index(void)
{
    return 2 * games_count();
}

int scenes_count(void)
{
    return select_index() + 2;
}

struct text scenes_name(int index)
{
    if (index >= select_index())
        return text_format(index == select_index() ? "select" : "transition");
    return text_format("%s-%s", games_at(index / 2)->name, index % 2 ? "busy" : "calm");
}

// Moves the capture to the stretch with the most layers, and returns how many that is.
static int find_busiest(struct scene_setup *setup)
{
    enum { LOOKS = CAPTURE_FRAMES / TICKS_PER_LOOK };
    struct scene_run run;
    scene_run_init(&run, *setup, (struct display_size){640, 360, ROTATION_0});
    int recent[LOOKS] = {0}, sum = 0, most = 0;
    while (run.tick < SEARCHED_TICKS && !session_is_done(run.session)) {
        scene_run_tick(&run);
        if (run.tick % TICKS_PER_LOOK)
            continue;
        scene_run_draw(&run);
        int *oldest = &recent[run.tick / TICKS_PER_LOOK % LOOKS];
        sum -= *oldest;
        sum += *oldest = renderer_frame(run.assets->renderer)->count;
        if (sum > most) {
            most = sum;
            setup->first_tick = MAX(run.tick - CAPTURE_FRAMES, 0);
        }
    }
    scene_run_finish(&run);
    return most;
}

struct scene_setup scenes_setup(int index, uint64_t seed)
{
    if (index > select_index())
        return (struct scene_setup){index, seed, .first_tick = PRESS_TICK, .ticks = WIPE_TICKS};
    struct scene_setup expert = {index, seed, SKILL_EXPERT, CALM_TICK, .ticks = CAPTURE_FRAMES};
    struct scene_setup novice = expert;
    novice.skill = SKILL_NOVICE;
    return index % 2 && find_busiest(&novice) > find_busiest(&expert) ? novice : expert;
}

void scene_run_init(struct scene_run *run, struct scene_setup setup, struct display_size size)
{
    *run = (struct scene_run){.setup = setup, .size = size};
    char name[] = "flapcade", config[] = "--config=/dev/null";
    struct error error;
    if (!options_parse(&run->options, 2, (char *[]){name, config, NULL}, &error))
        abort();
    run->options.seed = setup.seed;
    run->options.game = setup.only_game;
    run->app = app_create(&run->options, APP_OFFLINE);
    if (!run->app)
        exit(EXIT_FAILURE);
    run->assets = &run->app->assets;
    assets_load(&run->app->assets, true);
    if (setup.only_game || setup.index >= select_index())
        return;
    const struct game *game = games_at(setup.index / 2);
    const bool busy = setup.index % 2;
    run->session = bench_scene_create(run->assets, game, busy ? game->max_players : 1, setup.skill,
                                      busy ? -1 : (int)(setup.seed % 1000), setup.seed);
}

void scene_run_finish(struct scene_run *run)
{
    session_destroy(run->session);
    app_destroy(run->app);
    options_finish(&run->options);
}

void scene_run_tick(struct scene_run *run)
{
    run->tick++;
    if (run->session) {
        bench_scene_tick(run->session);
        return;
    }
    const bool turned = rotation_swaps_axes(run->size.rotation);
    const struct machine_status status = {
        .now = run->tick * TICK_NANOS,
        .has_picture = true,
        .width = turned ? run->size.height : run->size.width,
        .height = turned ? run->size.width : run->size.height,
        .styles = 1 << STYLE_STICK,
        .pads = 1,
    };
    const bool goes_on = run->setup.index > select_index();
    if (!run->setup.only_game)
        pad_set(&run->input.pads[0], BUTTON_START,
                goes_on ? run->tick % PRESS_TICK == 0 : run->tick == PRESS_TICK);
    app_tick(run->app, &run->input, &status);
    input_frame_clear_edges(&run->input);
}

void scene_run_skip_to(struct scene_run *run, int tick)
{
    while (run->tick < tick)
        scene_run_tick(run);
}

void scene_run_draw(struct scene_run *run)
{
    const struct display_size size = run->size;
    if (run->session)
        bench_scene_draw(run->session, run->assets, size.width, size.height, size.rotation);
    else
        app_draw(run->app, size.width, size.height, size.rotation, 1);
}

void scenes_capture(struct capture *capture, struct scene_setup setup, struct display_size size)
{
    struct scene_run run;
    scene_run_init(&run, setup, size);
    capture_init(capture, rotation_swaps_axes(size.rotation));
    scene_run_skip_to(&run, setup.first_tick);
    while (capture->count < setup.ticks) {
        scene_run_tick(&run);
        scene_run_draw(&run);
        capture_add(capture, renderer_frame(run.assets->renderer));
    }
    scene_run_finish(&run);
}
