// frames SEED [SCENE [SIZE [RENDERER]]] times the scenes, sizes and renderers whose names start so,
// and prints CSV. It fails if any renderer draws a different picture.
#include <stdio.h>
#include <stdlib.h>

#include "platform/system/clock.h"
#include "tests/bench/take.h"
#include "tests/bench/trial.h"

static const struct panel_size SIZES[] = {
    {800, 480, ROTATION_0},    {1280, 720, ROTATION_0},  {1920, 1080, ROTATION_0},
    {1080, 1920, ROTATION_90}, {3840, 2160, ROTATION_0},
};

// Times all that the frame thread does to draw, as shipped: the view, its stamps and painting.
// It starts from an empty cache, early enough to take in the captured frames.
static void run_live(const struct trial *trial, struct cast cast, struct panel_size size)
{
    nanos times[TRIAL_SAMPLES], ticks[TRIAL_SAMPLES];
    struct take take;
    take_init(&take, cast, size);
    struct renderer *renderer = take.media->renderer;
    take_skip_to(&take, cast.first_tick + CAPTURE_FRAMES - TRIAL_SAMPLES);
    renderer_open_workshop(renderer);
    for (int i = 0; i < TRIAL_SAMPLES; i++) {
        const nanos began = clock_now(), before = clock_thread_time();
        take_tick(&take);
        const nanos start = clock_thread_time();
        ticks[i] = start - before;
        take_draw(&take);
        renderer_paint(renderer, &trial->buffers[i % 2], i < 2 ? 0 : 2);
        times[i] = clock_thread_time() - start;
        exhibit_rest(take.media, began);
    }
    take_finish(&take);
    trial_report(trial, "tick", ticks, TRIAL_SAMPLES);
    trial_report(trial, "flapcade-live", times, TRIAL_SAMPLES);
}

static bool time_scene(struct cast cast, struct panel_size size, const char *renderer)
{
    const struct text name = take_name(cast.index);
    struct trial trial;
    struct capture capture;
    trial_init(&trial, name.chars, size.width, size.height);
    if (name_starts_with("flapcade-live", renderer))
        run_live(&trial, cast, size);
    take_record(&capture, cast, size);

    bool same = true;
    for (enum way way = 0; way < WAY_COUNT; way++)
        if (name_starts_with(trial_name(way), renderer))
            same &= trial_ours(&trial, &capture, way);
    if (!*renderer) {
        trial_memcpy(&trial);
        same &= trial_peers(&trial, &capture);
    }
    capture_finish(&capture);
    trial_finish(&trial);
    return same;
}

int main(int argc, char **argv)
{
    const char *arguments[] = {"1", "", "", ""};
    for (int i = 1; i < argc && i <= COUNT_OF(arguments); i++)
        arguments[i - 1] = argv[i];
    bool same = true;
    puts("scene,size,renderer,median_ms,p999_ms");
    for (int index = 0; index < take_count(); index++) {
        if (!name_starts_with(take_name(index).chars, arguments[1]))
            continue;
        const struct cast cast = take_cast(index, strtoull(arguments[0], NULL, 10));
        for (const struct panel_size *size = SIZES; size < SIZES + COUNT_OF(SIZES); size++)
            if (name_starts_with(text_format("%dx%d", size->width, size->height).chars,
                                 arguments[2]))
                same &= time_scene(cast, *size, arguments[3]);
    }
    return same ? EXIT_SUCCESS : EXIT_FAILURE;
}
