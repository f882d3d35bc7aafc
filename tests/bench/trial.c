#include "tests/bench/trial.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/sysinfo.h>

#include "app/exhibit.h"
#include "base/log.h"
#include "base/text.h"
#include "gfx/compositor.h"
#include "platform/system/clock.h"

enum { PITCH_ALIGNMENT = 64, PAGE_BYTES = 4096, FRAMES_PER_CHECK = 20 };

static size_t size_of(const struct surface *surface)
{
    return (size_t)surface->pitch * surface->height;
}

static struct surface buffer_create(int width, int height)
{
    const int pitch = (width * (int)sizeof(pixel) + PITCH_ALIGNMENT - 1) & -PITCH_ALIGNMENT;
    struct surface buffer = {NULL, width, height, pitch};
    buffer.pixels = aligned_alloc(PAGE_BYTES, (size_of(&buffer) + PAGE_BYTES - 1) & -PAGE_BYTES);
    memset(buffer.pixels, 0xff, size_of(&buffer));
    return buffer;
}

void trial_init(struct trial *trial, const char *scene, int width, int height)
{
    *trial = (struct trial){
        .scene = scene,
        .buffers = {buffer_create(width, height), buffer_create(width, height)},
        .canvas = buffer_create(width, height),
        .expected = buffer_create(width, height),
    };
}

void trial_finish(struct trial *trial)
{
    free(trial->buffers[0].pixels);
    free(trial->buffers[1].pixels);
    free(trial->canvas.pixels);
    free(trial->expected.pixels);
}

void trial_report(const struct trial *trial, const char *renderer, nanos *times, int count)
{
    const nanos median = times_rank(times, count, 500), worst = times_rank(times, count, 999);
    printf("%s,%dx%d,%s,%.4f,%.4f\n", trial->scene, trial->canvas.width, trial->canvas.height,
           renderer, (double)median / MILLISECOND, (double)worst / MILLISECOND);
    fflush(stdout);
}

bool trial_check(const struct trial *trial, const struct frame *frame, const struct surface *got,
                 const char *renderer, int tolerance)
{
    struct compositor *compositor = compositor_create(kernel_best());
    compositor_paint(compositor, frame, &trial->expected, 0);
    compositor_destroy(compositor);
    int worst = 0;
    int64_t sum = 0;
    for (int y = 0; y < got->height; y++) {
        const pixel *ours = surface_row(&trial->expected, y), *theirs = surface_row(got, y);
        for (int x = 0; x < got->width; x++) {
            for (int shift = 0; (ours[x] ^ theirs[x]) << 8 && shift < 24; shift += 8) {
                const int error =
                    abs((int)(ours[x] >> shift & 0xff) - (int)(theirs[x] >> shift & 0xff));
                worst = MAX(worst, error);
                sum += error;
            }
        }
    }
    const double mean = (double)sum / 3 / got->width / got->height;
    if (worst <= tolerance && mean <= 2)
        return true;
    log_message("%s at %dx%d: %s draws another picture, out by up to %d and by %.2f on average",
                trial->scene, got->width, got->height, renderer, worst, mean);
    return false;
}

const char *trial_name(enum way way)
{
    static const char *const names[WAY_COUNT] = {"flapcade", "flapcade-full", "flapcade-shared"};
    return names[way];
}

bool trial_ours(const struct trial *trial, const struct capture *capture, enum way way)
{
    const char *name = trial_name(way);
    const bool skipping = way == WAY_SKIPPING;
    // One thread's time would leave out the others' share, and the wait for them.
    nanos (*const now)(void) = way == WAY_SHARED ? clock_now : clock_thread_time;
    struct compositor *compositor = compositor_create(kernel_best());
    compositor_use_threads(compositor, way == WAY_SHARED ? get_nprocs() : 1);
    const int last = capture->count - 1;
    nanos times[TRIAL_SAMPLES];
    bool same = true;
    // To and fro, so that each frame follows its neighbour. The first pass warms and checks.
    for (int i = 0; i < capture->count + TRIAL_SAMPLES; i++) {
        const struct frame *frame = &capture->frames[last - abs(i % (2 * last) - last)];
        const nanos start = now();
        compositor_paint(compositor, frame, &trial->buffers[i % 2], skipping && i >= 2 ? 2 : 0);
        if (i > last)
            times[i - capture->count] = now() - start;
        else if (i % FRAMES_PER_CHECK == FRAMES_PER_CHECK / 2 || i == last)
            same = same && trial_check(trial, frame, &trial->buffers[i % 2], name, 0);
    }
    compositor_destroy(compositor);
    trial_report(trial, name, times, TRIAL_SAMPLES);
    return same;
}

void trial_copy_out(const struct trial *trial, int frame)
{
    memcpy(trial->buffers[frame % 2].pixels, trial->canvas.pixels, size_of(&trial->canvas));
}

void trial_memcpy(const struct trial *trial)
{
    nanos times[CAPTURE_FRAMES];
    for (int i = 0; i < CAPTURE_FRAMES; i++) {
        const nanos start = clock_thread_time();
        trial_copy_out(trial, i);
        times[i] = clock_thread_time() - start;
    }
    trial_report(trial, "memcpy", times, CAPTURE_FRAMES);
}

void trial_set_slabs(const struct peer *peer, void *self, const struct plan *plans, int count)
{
    for (const struct plan *plan = plans; plan < plans + count; plan++) {
        for (int i = 0; i < plan->count; i++) {
            struct slab *slab = plan->steps[i].slab;
            if (slab && self && !slab->prepared) {
                slab->prepared = peer->prepare(self, slab);
            } else if (slab && !self && slab->prepared) {
                peer->release(slab->prepared);
                slab->prepared = NULL;
            }
        }
    }
}

static bool trial_peer(const struct trial *trial, const struct capture *capture,
                       const struct peer *peer, const struct plan *plans)
{
    void *self = peer->create(&trial->canvas);
    trial_set_slabs(peer, self, plans, capture->count);
    bool same = true;
    for (int i = 0; i < capture->count; i++) {
        peer->paint(self, &plans[i]);
        if (i % FRAMES_PER_CHECK == 0)
            same = same && trial_check(trial, &capture->frames[i], &trial->canvas, peer->name,
                                       peer->tolerance);
    }
    nanos drawn[CAPTURE_FRAMES], copied[CAPTURE_FRAMES];
    for (int i = 0; i < capture->count; i++) {
        const nanos start = clock_thread_time();
        peer->paint(self, &plans[i]);
        drawn[i] = clock_thread_time() - start;
        trial_copy_out(trial, i);
        copied[i] = clock_thread_time() - start;
    }
    trial_report(trial, peer->name, copied, capture->count);
    trial_report(trial, text_format("%s-no-copy", peer->name).chars, drawn, capture->count);
    trial_set_slabs(peer, NULL, plans, capture->count);
    peer->destroy(self);
    return same;
}

bool trial_peers(const struct trial *trial, const struct capture *capture)
{
    struct sheets sheets = {.turned = capture->turned};
    struct plan plans[CAPTURE_FRAMES];
    for (int i = 0; i < capture->count; i++)
        plan_init(&plans[i], &capture->frames[i], &sheets);
    const struct peer *const peers[] = {&peer_pixman, &peer_sdl_blit, &peer_sdl_renderer};
    bool same = true;
    for (size_t i = 0; i < 3; i++)
        same &= trial_peer(trial, capture, peers[i], plans);
    for (int i = 0; i < capture->count; i++)
        plan_finish(&plans[i]);
    sheets_finish(&sheets);
    return same;
}
