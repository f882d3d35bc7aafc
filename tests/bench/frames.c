// frames SEED [SCENE [SIZE [RENDERER]]] times the scenes, sizes and renderers whose names start so,
// and prints CSV. It fails if any renderer draws a different picture.
#include <stdio.h>
#include <stdlib.h>

#include "platform/system/clock.h"
#include "tests/bench/measure.h"
#include "tests/bench/scenes.h"

static const struct display_size SIZES[] = {
    {800, 480, ROTATION_0},    {1280, 720, ROTATION_0},  {1920, 1080, ROTATION_0},
    {1080, 1920, ROTATION_90}, {3840, 2160, ROTATION_0},
};

// Times all that the frame thread does to draw, as shipped: the view, its rasters and painting.
// It starts from an empty cache, early enough to take in the captured frames.
static void run_live(const struct measurement *measurement, struct scene_setup setup,
                     struct display_size size)
{
    nanos times[MEASURE_SAMPLES], ticks[MEASURE_SAMPLES];
    struct scene_run run;
    scene_run_init(&run, setup, size);
    struct renderer *renderer = run.assets->renderer;
    scene_run_skip_to(&run, setup.first_tick + CAPTURE_FRAMES - MEASURE_SAMPLES);
    renderer_start_worker(renderer);
    for (int i = 0; i < MEASURE_SAMPLES; i++) {
        const nanos began = clock_now(), before = clock_thread_time();
        scene_run_tick(&run);
        const nanos start = clock_thread_time();
        ticks[i] = start - before;
        scene_run_draw(&run);
        renderer_paint(renderer, &measurement->buffers[i % 2], i < 2 ? 0 : 2);
        times[i] = clock_thread_time() - start;
        bench_scene_rest(run.assets, began);
    }
    scene_run_finish(&run);
    measure_report(measurement, "tick", ticks, MEASURE_SAMPLES);
    measure_report(measurement, "flapcade-live", times, MEASURE_SAMPLES);
}

static bool time_scene(struct scene_setup setup, struct display_size size, const char *renderer)
{
    const struct text name = scenes_name(setup.index);
    struct measurement measurement;
    struct capture capture;
    measure_init(&measurement, name.chars, size.width, size.height);
    if (name_starts_with("flapcade-live", renderer))
        run_live(&measurement, setup, size);
    scenes_capture(&capture, setup, size);

    bool same = true;
    for (enum paint_mode mode = 0; mode < PAINT_MODE_COUNT; mode++)
        if (name_starts_with(measure_name(mode), renderer))
            same &= measure_ours(&measurement, &capture, mode);
    if (!*renderer) {
        measure_memcpy(&measurement);
        same &= measure_peers(&measurement, &capture);
    }
    capture_finish(&capture);
    measure_finish(&measurement);
    return same;
}

int main(int argc, char **argv)
{
    const char *arguments[] = {"1", "", "", ""};
    for (int i = 1; i < argc && i <= COUNT_OF(arguments); i++)
        arguments[i - 1] = argv[i];
    bool same = true;
    puts("scene,size,renderer,median_ms,p999_ms");
    for (int index = 0; index < scenes_count(); index++) {
        if (!name_starts_with(scenes_name(index).chars, arguments[1]))
            continue;
        const struct scene_setup setup = scenes_setup(index, strtoull(arguments[0], NULL, 10));
        for (const struct display_size *size = SIZES; size < SIZES + COUNT_OF(SIZES); size++)
            if (name_starts_with(text_format("%dx%d", size->width, size->height).chars,
                                 arguments[2]))
                same &= time_scene(setup, *size, arguments[3]);
    }
    return same ? EXIT_SUCCESS : EXIT_FAILURE;
}
