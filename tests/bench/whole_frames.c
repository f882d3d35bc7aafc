#include "tests/bench/whole_frames.h"

#include <stdlib.h>

#include "base/log.h"
#include "cabinet/cabinet.h"
#include "games/shelf.h"
#include "platform/system/clock.h"

enum { WARMING_TICKS = TICKS_PER_SECOND, COUNTED_TICKS = TICKS_PER_SECOND };
enum { TITLE_TICKS = 5 * TICKS_PER_SECOND, LONGEST_WAIT_TICKS = 10 * 60 * TICKS_PER_SECOND };

static const struct panel_size SIZE = {1280, 720, ROTATION_0};

struct frame_counts {
    int64_t tick, view, worker, paint;
};

// Runs a frame, and lets the worker finish, as it would have by the next one.
static void run_frame(const struct instruction_counts *counts, struct take *take,
                      const struct trial *trial, int *paints, struct frame_counts *cost)
{
    struct renderer *renderer = take->media->renderer;
    const int64_t others = counts->other_threads, start = counts->first_thread;
    take_tick(take);
    const int64_t ticked = counts->first_thread;
    take_draw(take);
    const int64_t drawn = counts->first_thread;
    if (paints && renderer_changed(renderer)) {
        renderer_paint(renderer, &trial->buffers[*paints % 2], *paints < 2 ? 0 : 2);
        ++*paints;
    }
    cost->paint += counts->first_thread - drawn;
    while (renderer_is_preparing(renderer))
        clock_wait(NULL, 0, clock_now() + MILLISECOND);
    cost->tick += ticked - start;
    cost->view += drawn - ticked;
    cost->worker += counts->other_threads - others;
}

static void count_frames(const struct count_source *source, struct take *take, const char *name,
                         int warming, int counted)
{
    enum { PAINTS_TO_KNOW_BOTH_BUFFERS = 4 };
    struct trial trial;
    trial_init(&trial, name, SIZE.width, SIZE.height);
    struct frame_counts cost = {0};
    int paints = 0;
    for (int left = warming; left > 0; left--)
        run_frame(source->counts, take, &trial,
                  left <= PAINTS_TO_KNOW_BOTH_BUFFERS ? &paints : NULL, &cost);
    cost = (struct frame_counts){0};
    for (int i = 0; i < counted; i++)
        run_frame(source->counts, take, &trial, &paints, &cost);
    count_report(source, &trial, "whole-tick", cost.tick / counted);
    count_report(source, &trial, "whole-view", cost.view / counted);
    count_report(source, &trial, "whole-worker", cost.worker / counted);
    count_report(source, &trial, "whole-paint", cost.paint / counted);
    count_report(source, &trial, "whole",
                 (cost.tick + cost.view + cost.worker + cost.paint) / counted);
    trial_finish(&trial);
}

void whole_frames_count_scene(const struct count_source *source, struct cast cast)
{
    struct take take;
    take_init(&take, cast, SIZE);
    renderer_open_workshop(take.media->renderer);
    take_skip_to(&take, cast.first_tick - WARMING_TICKS);
    count_frames(source, &take, take_name(cast.index).chars, WARMING_TICKS,
                 MIN(cast.ticks, COUNTED_TICKS));
    take_finish(&take);
}

struct screen_tour {
    const struct count_source *source;
    const char *only;
    struct take take;
};

// Ticks until that screen shows, with a play on it or not.
static void wait_for(struct take *take, const char *screen, bool with_play)
{
    const struct cabinet *cabinet = arcade_cabinet(take->arcade);
    const int limit = take->tick + LONGEST_WAIT_TICKS;
    while (!text_equal(cabinet_screen(cabinet), screen) || !cabinet_play(cabinet) == with_play) {
        if (take->tick == limit) {
            log_message("%s never came to the %s screen", take->cast.only_game, screen);
            exit(EXIT_FAILURE);
        }
        take_tick(take);
    }
}

static void visit(struct screen_tour *tour, const char *screen)
{
    const struct text name = text_format("%s-%s", tour->take.cast.only_game, screen);
    if (name_starts_with(name.chars, tour->only))
        count_frames(tour->source, &tour->take, name.chars, WARMING_TICKS, COUNTED_TICKS);
    else
        take_skip_to(&tour->take, tour->take.tick + WARMING_TICKS + COUNTED_TICKS);
}

static void visit_attract_mode(struct screen_tour *tour)
{
    struct take *take = &tour->take;
    wait_for(take, "attract", false);
    const int began = take->tick;
    visit(tour, "title");
    take_skip_to(take, began + TITLE_TICKS);
    visit(tour, "how-to");
    wait_for(take, "attract", true);
    take_skip_to(take, take->tick + 5 * TICKS_PER_SECOND);
    visit(tour, "demo");
    wait_for(take, "attract", false);
    visit(tour, "scores");
}

void whole_frames_count_screens(const struct count_source *source, const struct game *game,
                                uint64_t seed, const char *only)
{
    struct screen_tour tour = {.source = source, .only = only};
    struct take *take = &tour.take;
    take_init(take, (struct cast){.seed = seed, .only_game = game->name}, SIZE);
    renderer_open_workshop(take->media->renderer);

    cabinet_start_bot(arcade_cabinet(take->arcade));
    wait_for(take, "result", true);
    visit(&tour, "result");
    wait_for(take, "initials", true);
    visit(&tour, "initials");
    visit_attract_mode(&tour);
    if (shelf_level_count(take->media->shelf, game) > 1) {
        take->panel.pads[0].pressed = take->panel.pads[0].released = BUTTON_START;
        wait_for(take, "levels", false);
        visit(&tour, "levels");
    }
    take->panel.service = take->panel.door_switch = true;
    wait_for(take, "service", false);
    visit(&tour, "service");
    take->panel.power = true;
    wait_for(take, "goodbye", false);
    visit(&tour, "goodbye");
    take_finish(take);
}
