// Tells an owner what a frame costs on this board at each size, and which canvas to use. It draws
// in ordinary memory, so it leaves the screen alone.
#include <stdio.h>

#include "app/cli/bench_scene.h"
#include "app/cli/commands.h"
#include "app/configure.h"
#include "app/parallel_paint.h"
#include "games/list.h"
#include "gfx/raster/bitmap.h"
#include "platform/system/clock.h"

enum {
    SKIPPED_TICKS = 5 * TICKS_PER_SECOND,
    WARMING_FRAMES = 60,
    TIMED_FRAMES = 150,
    SLOW_PER_THOUSAND = 950,
};

// What a frame may cost. The rest of its time is left for sound, input and the raster worker.
static const nanos AFFORDABLE = TICK_NANOS * 6 / 10;

static const int heights[] = {480, 540, 720, 1080, 1440, 2160};

struct cost {
    nanos usual, slow;
};

static int width_for(int height)
{
    return height == 480 ? 800 : height * 16 / 9;
}

static struct cost time_game(const struct assets *assets, struct parallel_paint *painter,
                             const struct game *game, const struct surface buffers[2],
                             enum rotation rotation)
{
    struct session *session =
        bench_scene_create(assets, game, game->max_players, SKILL_EXPERT, -1, 1);
    for (int i = 0; i < SKIPPED_TICKS; i++)
        bench_scene_tick(session);
    nanos times[WARMING_FRAMES + TIMED_FRAMES];
    for (int i = 0; i < COUNT_OF(times); i++) {
        const nanos began = clock_now(), start = clock_thread_time();
        bench_scene_tick(session);
        bench_scene_draw(session, assets, buffers->width, buffers->height, rotation);
        parallel_paint(painter, assets->renderer, &buffers[i % 2], i < 2 ? 0 : 2);
        times[i] = clock_thread_time() - start;
        bench_scene_rest(assets, began);
    }
    session_destroy(session);
    return (struct cost){times_rank(times + WARMING_FRAMES, TIMED_FRAMES, 500),
                         times_rank(times + WARMING_FRAMES, TIMED_FRAMES, SLOW_PER_THOUSAND)};
}

// Prints a row of the table, and returns whether every game was within the limit.
static bool time_size(const struct assets *assets, struct parallel_paint *painter, unsigned games,
                      int height, enum rotation rotation)
{
    const int width = width_for(height);
    struct surface buffers[] = {bitmap_create(width, height), bitmap_create(width, height)};
    bool affordable = true;
    printf("%4dx%-4d", width, height);
    for (int i = 0; i < games_count(); i++) {
        if (!(games >> i & 1))
            continue;
        const struct cost cost = time_game(assets, painter, games_at(i), buffers, rotation);
        printf("  %5.1f /%5.1f", (double)cost.usual / MILLISECOND, (double)cost.slow / MILLISECOND);
        fflush(stdout);
        affordable &= cost.slow <= AFFORDABLE;
    }
    puts(affordable ? "" : "  too slow");
    bitmap_destroy(&buffers[0]);
    bitmap_destroy(&buffers[1]);
    return affordable;
}

static void advise(int affordable_sizes)
{
    const int height = heights[MAX(affordable_sizes - 1, 0)];
    printf("\nAdvised canvas: %dx%d\n", width_for(height), height);
    if (affordable_sizes == 0)
        puts("Even that may drop frames on this machine. The games keep their speed.");
    if (affordable_sizes == COUNT_OF(heights))
        puts("This machine is fast enough for any screen; leave display.canvas at auto.");
    else
        printf("On a larger screen, set \"canvas = %dx%d\" under [display].\n", width_for(height),
               height);
}

static void run(const struct assets *assets, const char *only_game, enum rotation rotation)
{
    printf("Milliseconds a frame, usual / slowest 5%%, with every seat taken. The limit is "
           "%.0f.\n\n%-9s",
           (double)AFFORDABLE / MILLISECOND, "canvas");
    unsigned games = 0;
    for (int i = 0; i < games_count(); i++) {
        if ((!only_game || games_at(i) == games_find(only_game)) &&
            level_cache_level_count(assets->level_cache, games_at(i))) {
            games |= 1u << i;
            printf("  %12s", games_at(i)->name);
        }
    }
    putchar('\n');
    renderer_start_worker(assets->renderer);
    struct parallel_paint painter = {0};
    int sizes = 0;
    while (sizes < COUNT_OF(heights) &&
           time_size(assets, &painter, games, heights[sizes], rotation))
        sizes++;
    advise(sizes);
}

int command_bench(const struct options *options)
{
    struct problems problems = {0};
    struct config config;
    if (!configure(&config, options, &problems))
        return STATUS_FAILURE;
    const struct settings settings = config_resolve(&config, NULL);
    struct assets assets;
    const bool ready = configure_assets(&assets, &config, options, &problems);
    if (ready)
        run(&assets, options->game, settings.display.rotation);
    assets_finish(&assets);
    return ready ? STATUS_OK : STATUS_FAILURE;
}
