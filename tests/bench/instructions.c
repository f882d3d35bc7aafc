// instructions COUNTS ARCH SEED SCENE SIZE counts the instructions in a frame, for the scenes and
// sizes whose names start so, and prints CSV. It fails if any renderer draws a different picture.
#include <stdlib.h>

#include "games/list.h"
#include "gfx/compositor.h"
#include "tests/bench/whole_frames.h"

static const struct panel_size SIZES[] = {{800, 480, ROTATION_0}, {1280, 720, ROTATION_0}};

// Counts repeat exactly and emulation is slow, so only every tenth frame is counted.
enum { FRAMES_PER_SAMPLE = 10, FIRST_SAMPLE = FRAMES_PER_SAMPLE / 2, BUFFER_AGE = 2 };

static int sample_count(const struct capture *capture)
{
    return capture->count / FRAMES_PER_SAMPLE;
}

static bool count_ours(const struct count_source *source, const struct trial *trial,
                       const struct capture *capture, enum way way)
{
    const int age = way == WAY_SKIPPING ? BUFFER_AGE : 0;
    struct compositor *compositor = compositor_create(kernel_best());
    // The first paint allocates.
    compositor_paint(compositor, &capture->frames[0], &trial->buffers[0], 0);
    int64_t sum = 0;
    bool same = true;
    for (int i = FIRST_SAMPLE; i < capture->count; i += FRAMES_PER_SAMPLE) {
        for (int before = i - age; before < i; before++)
            compositor_paint(compositor, &capture->frames[before], &trial->buffers[before % 2],
                             age);
        const int64_t start = source->counts->first_thread;
        compositor_paint(compositor, &capture->frames[i], &trial->buffers[i % 2], age);
        sum += source->counts->first_thread - start;
        if (age)
            same &= trial_check(trial, &capture->frames[i], &trial->buffers[i % 2], "skipping", 0);
    }
    compositor_destroy(compositor);
    count_report(source, trial, trial_name(way), sum / sample_count(capture));
    return same;
}

static bool count_pixman(const struct count_source *source, const struct trial *trial,
                         const struct capture *capture)
{
    const struct peer *peer = &peer_pixman;
    struct sheets sheets = {0};
    void *self = peer->create(&trial->canvas);
    int64_t drawing = 0, copying = 0;
    bool same = true;
    for (int i = FIRST_SAMPLE; i < capture->count; i += FRAMES_PER_SAMPLE) {
        struct plan plan;
        plan_init(&plan, &capture->frames[i], &sheets);
        trial_set_slabs(peer, self, &plan, 1);
        // It works out an image's properties on first use.
        peer->paint(self, &plan);
        const int64_t start = source->counts->first_thread;
        peer->paint(self, &plan);
        const int64_t drawn = source->counts->first_thread;
        trial_copy_out(trial, i);
        copying += source->counts->first_thread - drawn;
        drawing += drawn - start;
        same &= trial_check(trial, &capture->frames[i], &trial->canvas, peer->name, 0);
        trial_set_slabs(peer, NULL, &plan, 1);
        plan_finish(&plan);
    }
    peer->destroy(self);
    sheets_finish(&sheets);
    count_report(source, trial, "pixman", (drawing + copying) / sample_count(capture));
    count_report(source, trial, "pixman-no-copy", drawing / sample_count(capture));
    count_report(source, trial, "memcpy", copying / sample_count(capture));
    return same;
}

static bool count_painting(const struct count_source *source, struct cast cast,
                           struct panel_size size)
{
    const struct text name = take_name(cast.index);
    struct trial trial;
    struct capture capture;
    trial_init(&trial, name.chars, size.width, size.height);
    take_record(&capture, cast, size);
    bool same = count_ours(source, &trial, &capture, WAY_SKIPPING);
    same &= count_ours(source, &trial, &capture, WAY_FULL);
    same &= count_pixman(source, &trial, &capture);
    capture_finish(&capture);
    trial_finish(&trial);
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
    for (int index = 0; index < take_count(); index++) {
        if (!name_starts_with(take_name(index).chars, scene))
            continue;
        const struct cast cast = take_cast(index, seed);
        for (const struct panel_size *size = SIZES; size < SIZES + COUNT_OF(SIZES); size++)
            if (name_starts_with(text_format("%dx%d", size->width, size->height).chars, size_name))
                same &= count_painting(&source, cast, *size);
        if (whole)
            whole_frames_count_scene(&source, cast);
    }
    for (int i = 0; whole && i < games_count(); i++) {
        const char *game = games_at(i)->name;
        if (name_starts_with(game, scene) || name_starts_with(scene, game))
            whole_frames_count_screens(&source, games_at(i), seed, scene);
    }
    return same ? EXIT_SUCCESS : EXIT_FAILURE;
}
