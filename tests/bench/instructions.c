// instructions COUNTS ARCH SEED SCENE SIZE counts the instructions in a frame, for the scenes and
// sizes whose names start so, and prints CSV. It fails if any renderer draws a different picture.
#include <stdlib.h>

#include "games/list.h"
#include "gfx/compose/compositor.h"
#include "tests/bench/whole_frames.h"

static const struct display_size SIZES[] = {{800, 480, ROTATION_0}, {1280, 720, ROTATION_0}};

// Counts repeat exactly and emulation is slow, so only every tenth frame is counted.
enum { FRAMES_PER_SAMPLE = 10, FIRST_SAMPLE = FRAMES_PER_SAMPLE / 2, BUFFER_AGE = 2 };

static int sample_count(const struct capture *capture)
{
    return capture->count / FRAMES_PER_SAMPLE;
}

static bool count_ours(const struct count_source *source, const struct measurement *measurement,
                       const struct capture *capture, enum paint_mode mode)
{
    const int age = mode == PAINT_SKIPPING ? BUFFER_AGE : 0;
    struct compositor *compositor = compositor_create(kernel_best());
    // The first paint allocates.
    compositor_paint(compositor, &capture->frames[0], &measurement->buffers[0], 0);
    int64_t sum = 0;
    bool same = true;
    for (int i = FIRST_SAMPLE; i < capture->count; i += FRAMES_PER_SAMPLE) {
        for (int before = i - age; before < i; before++)
            compositor_paint(compositor, &capture->frames[before],
                             &measurement->buffers[before % 2], age);
        const int64_t start = source->counts->first_thread;
        compositor_paint(compositor, &capture->frames[i], &measurement->buffers[i % 2], age);
        sum += source->counts->first_thread - start;
        if (age)
            same &= measure_check(measurement, &capture->frames[i], &measurement->buffers[i % 2],
                                  "skipping", 0);
    }
    compositor_destroy(compositor);
    count_report(source, measurement, measure_name(mode), sum / sample_count(capture));
    return same;
}

static bool count_pixman(const struct count_source *source, const struct measurement *measurement,
                         const struct capture *capture)
{
    const struct peer *peer = &peer_pixman;
    struct peer_sprites sprites = {0};
    void *self = peer->create(&measurement->canvas);
    int64_t drawing = 0, copying = 0;
    bool same = true;
    for (int i = FIRST_SAMPLE; i < capture->count; i += FRAMES_PER_SAMPLE) {
        struct peer_calls list;
        peer_calls_init(&list, &capture->frames[i], &sprites);
        measure_set_parts(peer, self, &list, 1);
        // It works out an image's properties on first use.
        peer->paint(self, &list);
        const int64_t start = source->counts->first_thread;
        peer->paint(self, &list);
        const int64_t drawn = source->counts->first_thread;
        measure_copy_out(measurement, i);
        copying += source->counts->first_thread - drawn;
        drawing += drawn - start;
        same &=
            measure_check(measurement, &capture->frames[i], &measurement->canvas, peer->name, 0);
        measure_set_parts(peer, NULL, &list, 1);
        peer_calls_finish(&list);
    }
    peer->destroy(self);
    peer_sprites_finish(&sprites);
    count_report(source, measurement, "pixman", (drawing + copying) / sample_count(capture));
    count_report(source, measurement, "pixman-no-copy", drawing / sample_count(capture));
    count_report(source, measurement, "memcpy", copying / sample_count(capture));
    return same;
}

static bool count_painting(const struct count_source *source, struct scene_setup setup,
                           struct display_size size)
{
    const struct text name = scenes_name(setup.index);
    struct measurement measurement;
    struct capture capture;
    measure_init(&measurement, name.chars, size.width, size.height);
    scenes_capture(&capture, setup, size);
    bool same = count_ours(source, &measurement, &capture, PAINT_SKIPPING);
    same &= count_ours(source, &measurement, &capture, PAINT_FULL);
    same &= count_pixman(source, &measurement, &capture);
    capture_finish(&capture);
    measure_finish(&measurement);
    return same;
}

int main(int argc, char **argv)
{
    if (argc != 6)
        return STATUS_USAGE;
    const struct count_source source = count_open(argv[1], argv[2]);
    const uint64_t seed = strtoull(argv[3], NULL, 10);
    const char *scene = argv[4], *size_name = argv[5];
    const bool whole = text_equal(source.arch, "arm64") && name_starts_with("1280x720", size_name);
    bool same = true;
    for (int index = 0; index < scenes_count(); index++) {
        if (!name_starts_with(scenes_name(index).chars, scene))
            continue;
        const struct scene_setup setup = scenes_setup(index, seed);
        for (const struct display_size *size = SIZES; size < SIZES + COUNT_OF(SIZES); size++)
            if (name_starts_with(text_format("%dx%d", size->width, size->height).chars, size_name))
                same &= count_painting(&source, setup, *size);
        if (whole)
            whole_frames_count_scene(&source, setup);
    }
    for (int i = 0; whole && i < games_count(); i++) {
        const char *game = games_at(i)->name;
        if (name_starts_with(game, scene) || name_starts_with(scene, game))
            whole_frames_count_screens(&source, games_at(i), seed, scene);
    }
    return same ? EXIT_SUCCESS : EXIT_FAILURE;
}
