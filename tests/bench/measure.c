#include "tests/bench/measure.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/sysinfo.h>

#include "app/cli/bench_scene.h"
#include "base/log.h"
#include "base/text.h"
#include "gfx/compose/compositor.h"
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

void measure_init(struct measurement *measurement, const char *scene, int width, int height)
{
    *measurement = (struct measurement){
        .scene = scene,
        .buffers = {buffer_create(width, height), buffer_create(width, height)},
        .canvas = buffer_create(width, height),
        .expected = buffer_create(width, height),
    };
}

void measure_finish(struct measurement *measurement)
{
    free(measurement->buffers[0].pixels);
    free(measurement->buffers[1].pixels);
    free(measurement->canvas.pixels);
    free(measurement->expected.pixels);
}

void measure_report(const struct measurement *measurement, const char *renderer, nanos *times,
                    int count)
{
    const nanos median = times_rank(times, count, 500), worst = times_rank(times, count, 999);
    printf("%s,%dx%d,%s,%.4f,%.4f\n", measurement->scene, measurement->canvas.width,
           measurement->canvas.height, renderer, (double)median / MILLISECOND,
           (double)worst / MILLISECOND);
    fflush(stdout);
}

bool measure_check(const struct measurement *measurement, const struct frame *frame,
                   const struct surface *got, const char *renderer, int tolerance)
{
    struct compositor *compositor = compositor_create(kernel_best());
    compositor_paint(compositor, frame, &measurement->expected, 0);
    compositor_destroy(compositor);
    int worst = 0;
    int64_t sum = 0;
    for (int y = 0; y < got->height; y++) {
        const pixel *ours = surface_row(&measurement->expected, y), *theirs = surface_row(got, y);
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
                measurement->scene, got->width, got->height, renderer, worst, mean);
    return false;
}

const char *measure_name(enum paint_mode mode)
{
    static const char *const names[PAINT_MODE_COUNT] = {"flapcade", "flapcade-full",
                                                        "flapcade-shared"};
    return names[mode];
}

bool measure_ours(const struct measurement *measurement, const struct capture *capture,
                  enum paint_mode mode)
{
    const char *name = measure_name(mode);
    const bool skipping = mode == PAINT_SKIPPING;
    // One thread's time would leave out the others' share, and the wait for them.
    nanos (*const now)(void) = mode == PAINT_SHARED ? clock_now : clock_thread_time;
    struct compositor *compositor = compositor_create(kernel_best());
    compositor_use_threads(compositor, mode == PAINT_SHARED ? get_nprocs() : 1);
    const int last = capture->count - 1;
    nanos times[MEASURE_SAMPLES];
    bool same = true;
    // To and fro, so that each frame follows its neighbour. The first pass warms and checks.
    for (int i = 0; i < capture->count + MEASURE_SAMPLES; i++) {
        const struct frame *frame = &capture->frames[last - abs(i % (2 * last) - last)];
        const nanos start = now();
        compositor_paint(compositor, frame, &measurement->buffers[i % 2],
                         skipping && i >= 2 ? 2 : 0);
        if (i > last)
            times[i - capture->count] = now() - start;
        else if (i % FRAMES_PER_CHECK == FRAMES_PER_CHECK / 2 || i == last)
            same = same && measure_check(measurement, frame, &measurement->buffers[i % 2], name, 0);
    }
    compositor_destroy(compositor);
    measure_report(measurement, name, times, MEASURE_SAMPLES);
    return same;
}

void measure_copy_out(const struct measurement *measurement, int frame)
{
    memcpy(measurement->buffers[frame % 2].pixels, measurement->canvas.pixels,
           size_of(&measurement->canvas));
}

void measure_memcpy(const struct measurement *measurement)
{
    nanos times[CAPTURE_FRAMES];
    for (int i = 0; i < CAPTURE_FRAMES; i++) {
        const nanos start = clock_thread_time();
        measure_copy_out(measurement, i);
        times[i] = clock_thread_time() - start;
    }
    measure_report(measurement, "memcpy", times, CAPTURE_FRAMES);
}

void measure_set_parts(const struct peer *peer, void *self, const struct peer_calls *lists,
                       int count)
{
    for (const struct peer_calls *list = lists; list < lists + count; list++) {
        for (int i = 0; i < list->count; i++) {
            struct sprite_part *part = list->calls[i].part;
            if (part && self && !part->prepared) {
                part->prepared = peer->prepare(self, part);
            } else if (part && !self && part->prepared) {
                peer->release(part->prepared);
                part->prepared = NULL;
            }
        }
    }
}

static bool measure_peer(const struct measurement *measurement, const struct capture *capture,
                         const struct peer *peer, const struct peer_calls *lists)
{
    void *self = peer->create(&measurement->canvas);
    measure_set_parts(peer, self, lists, capture->count);
    bool same = true;
    for (int i = 0; i < capture->count; i++) {
        peer->paint(self, &lists[i]);
        if (i % FRAMES_PER_CHECK == 0)
            same = same && measure_check(measurement, &capture->frames[i], &measurement->canvas,
                                         peer->name, peer->tolerance);
    }
    nanos drawn[CAPTURE_FRAMES], copied[CAPTURE_FRAMES];
    for (int i = 0; i < capture->count; i++) {
        const nanos start = clock_thread_time();
        peer->paint(self, &lists[i]);
        drawn[i] = clock_thread_time() - start;
        measure_copy_out(measurement, i);
        copied[i] = clock_thread_time() - start;
    }
    measure_report(measurement, peer->name, copied, capture->count);
    measure_report(measurement, text_format("%s-no-copy", peer->name).chars, drawn, capture->count);
    measure_set_parts(peer, NULL, lists, capture->count);
    peer->destroy(self);
    return same;
}

bool measure_peers(const struct measurement *measurement, const struct capture *capture)
{
    struct peer_sprites sprites = {.turned = capture->turned};
    struct peer_calls lists[CAPTURE_FRAMES];
    for (int i = 0; i < capture->count; i++)
        peer_calls_init(&lists[i], &capture->frames[i], &sprites);
    const struct peer *const peers[] = {&peer_pixman, &peer_sdl_blit, &peer_sdl_renderer};
    bool same = true;
    for (size_t i = 0; i < 3; i++)
        same &= measure_peer(measurement, capture, peers[i], lists);
    for (int i = 0; i < capture->count; i++)
        peer_calls_finish(&lists[i]);
    peer_sprites_finish(&sprites);
    return same;
}
