#include "tests/bench/whole_frames.h"

#include <stdlib.h>

#include "base/log.h"
#include "cabinet/cabinet.h"
#include "games/level_cache.h"
#include "platform/system/clock.h"

enum { WARMING_TICKS = TICKS_PER_SECOND, COUNTED_TICKS = TICKS_PER_SECOND };
enum { TITLE_TICKS = 5 * TICKS_PER_SECOND, LONGEST_WAIT_TICKS = 10 * 60 * TICKS_PER_SECOND };

static const struct display_size SIZE = {1280, 720, ROTATION_0};

struct frame_counts {
    int64_t tick, view, worker, paint;
};

// Runs a frame, and lets the worker finish, as it would have by the next one.
static void run_frame(const struct instruction_counts *counts, struct scene_run *run,
                      const struct measurement *measurement, int *paints, struct frame_counts *cost)
{
    struct renderer *renderer = run->assets->renderer;
    const int64_t others = counts->other_threads, start = counts->first_thread;
    scene_run_tick(run);
    const int64_t ticked = counts->first_thread;
    scene_run_draw(run);
    const int64_t drawn = counts->first_thread;
    if (paints && renderer_changed(renderer)) {
        renderer_paint(renderer, &measurement->buffers[*paints % 2], *paints < 2 ? 0 : 2);
        ++*paints;
    }
    cost->paint += counts->first_thread - drawn;
    while (renderer_worker_is_busy(renderer))
        clock_wait(NULL, 0, clock_now() + MILLISECOND);
    cost->tick += ticked - start;
    cost->view += drawn - ticked;
    cost->worker += counts->other_threads - others;
}

static void count_frames(const struct count_source *source, struct scene_run *run, const char *name,
                         int warming, int counted)
{
    enum { PAINTS_TO_KNOW_BOTH_BUFFERS = 4 };
    struct measurement measurement;
    measure_init(&measurement, name, SIZE.width, SIZE.height);
    struct frame_counts cost = {0};
    int paints = 0;
    for (int left = warming; left > 0; left--)
        run_frame(source->counts, run, &measurement,
                  left <= PAINTS_TO_KNOW_BOTH_BUFFERS ? &paints : NULL, &cost);
    cost = (struct frame_counts){0};
    for (int i = 0; i < counted; i++)
        run_frame(source->counts, run, &measurement, &paints, &cost);
    count_report(source, &measurement, "whole-tick", cost.tick / counted);
    count_report(source, &measurement, "whole-view", cost.view / counted);
    count_report(source, &measurement, "whole-worker", cost.worker / counted);
    count_report(source, &measurement, "whole-paint", cost.paint / counted);
    count_report(source, &measurement, "whole",
                 (cost.tick + cost.view + cost.worker + cost.paint) / counted);
    measure_finish(&measurement);
}

void whole_frames_count_scene(const struct count_source *source, struct scene_setup setup)
{
    struct scene_run run;
    scene_run_init(&run, setup, SIZE);
    renderer_start_worker(run.assets->renderer);
    scene_run_skip_to(&run, setup.first_tick - WARMING_TICKS);
    count_frames(source, &run, scenes_name(setup.index).chars, WARMING_TICKS,
                 MIN(setup.ticks, COUNTED_TICKS));
    scene_run_finish(&run);
}

struct screen_tour {
    const struct count_source *source;
    const char *only;
    struct scene_run run;
};

// Ticks until that screen shows, with a play on it or not.
static void wait_for(struct scene_run *run, const char *screen, bool with_play)
{
    const struct cabinet *cabinet = run->app->cabinet;
    const int limit = run->tick + LONGEST_WAIT_TICKS;
    while (!text_equal(cabinet_screen(cabinet), screen) || !cabinet_session(cabinet) == with_play) {
        if (run->tick == limit) {
            log_message("%s never came to the %s screen", run->setup.only_game, screen);
            exit(EXIT_FAILURE);
        }
        scene_run_tick(run);
    }
}

static void visit(struct screen_tour *tour, const char *screen)
{
    const struct text name = text_format("%s-%s", tour->run.setup.only_game, screen);
    if (name_starts_with(name.chars, tour->only))
        count_frames(tour->source, &tour->run, name.chars, WARMING_TICKS, COUNTED_TICKS);
    else
        scene_run_skip_to(&tour->run, tour->run.tick + WARMING_TICKS + COUNTED_TICKS);
}

static void visit_attract_mode(struct screen_tour *tour)
{
    struct scene_run *run = &tour->run;
    wait_for(run, "attract", false);
    const int began = run->tick;
    visit(tour, "title");
    scene_run_skip_to(run, began + TITLE_TICKS);
    visit(tour, "how-to");
    wait_for(run, "attract", true);
    scene_run_skip_to(run, run->tick + 5 * TICKS_PER_SECOND);
    visit(tour, "demo");
    wait_for(run, "attract", false);
    visit(tour, "scores");
}

void whole_frames_count_screens(const struct count_source *source, const struct game *game,
                                uint64_t seed, const char *only)
{
    struct screen_tour tour = {.source = source, .only = only};
    struct scene_run *run = &tour.run;
    scene_run_init(run, (struct scene_setup){.seed = seed, .only_game = game->name}, SIZE);
    renderer_start_worker(run->assets->renderer);

    cabinet_start_bot(run->app->cabinet);
    wait_for(run, "result", true);
    visit(&tour, "result");
    wait_for(run, "initials", true);
    visit(&tour, "initials");
    visit_attract_mode(&tour);
    if (level_cache_level_count(run->assets->level_cache, game) > 1) {
        run->input.pads[0].pressed = run->input.pads[0].released = BUTTON_START;
        wait_for(run, "levels", false);
        visit(&tour, "levels");
    }
    run->input.service = run->input.door_switch = true;
    wait_for(run, "service", false);
    visit(&tour, "service");
    run->input.power = true;
    wait_for(run, "goodbye", false);
    visit(&tour, "goodbye");
    scene_run_finish(run);
}
