// All the threads at once, as a live cabinet has them: frame, audio, loaders, store, event log and
// two that read devices. It is mostly for ThreadSanitizer to watch.
#include <pthread.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "app/app.h"
#include "base/file.h"
#include "platform/input/event_queue.h"
#include "tests/unit/support/test.h"

enum { DEVICES = 2, EVENTS_EACH = 1000, COINS = 5, LEAST_TICKS = 300, PAUSE_MICROSECONDS = 500 };
enum { MOST_TICKS = 200000 };

struct rig {
    struct app *app;
    struct event_queue queue;
    atomic_int devices;
    atomic_bool stopping, heard;
    int received[DEVICES];
};

static void *play_sound(void *context)
{
    struct rig *rig = context;
    while (!rig->stopping) {
        int16_t samples[2 * 256];
        app_mix(rig->app, samples, COUNT_OF(samples) / 2);
        if (samples[0])
            rig->heard = true;
        usleep(4 * PAUSE_MICROSECONDS);
    }
    return NULL;
}

static void *read_device(void *context)
{
    struct rig *rig = context;
    const int device = rig->devices++;
    for (int i = 0; i < EVENTS_EACH; i++) {
        event_queue_post(&rig->queue, &(struct device_event){EVENT_AXIS, device, .value = i});
        usleep(PAUSE_MICROSECONDS / 10);
    }
    return NULL;
}

static void receive(void *context, const struct device_event *event)
{
    struct rig *rig = context;
    assert_int_equal(event->value, rig->received[event->device]++);
}

static void run_frame(struct rig *rig, int tick)
{
    static const struct machine_status status = {
        .has_picture = true, .width = 160, .height = 96, .styles = 1 << STYLE_STICK, .pads = 1};
    struct input_frame input = {.coin_pulses = {tick < COINS}};
    pad_set(&input.pads[0], BUTTON_A, tick % 40 == 39);
    event_queue_drain(&rig->queue, receive, rig);
    app_tick(rig->app, &input, &status);
    if (tick < LEAST_TICKS && tick % 10 == 0)
        app_draw(rig->app, status.width, status.height, ROTATION_0, 1);
    usleep(PAUSE_MICROSECONDS);
}

static bool has_logged(const char *event)
{
    struct error error;
    char *log = file_read_text(test_path("events").chars, 1 << 24, &error);
    const bool found = log && strstr(log, event);
    free(log);
    return found;
}

static bool is_done(struct rig *rig)
{
    return rig->app->assets.reported && rig->heard &&
           rig->received[0] + rig->received[1] == DEVICES * EVENTS_EACH &&
           has_logged("event=coin") && has_logged("event=start");
}

TEST(a_live_cabinet_books_coins_plays_and_sounds_while_it_loads)
{
    struct text share = text_format("%s", test_share()), config = test_path("none");
    struct text folder = test_path("state"), events = test_path("events");
    const struct options options = {.config = config.chars,
                                    .state = folder.chars,
                                    .share = share.chars,
                                    .events = events.chars,
                                    .overrides = {"coins.mode=paid"},
                                    .override_count = 1};
    struct rig rig = {.app = app_create(&options, APP_LIVE)};
    assert_non_null(rig.app);
    event_queue_init(&rig.queue);
    pthread_t threads[1 + DEVICES];
    for (int i = 0; i < COUNT_OF(threads); i++)
        pthread_create(&threads[i], NULL, i ? read_device : play_sound, &rig);

    int tick = 0;
    for (; tick < MOST_TICKS && (tick < LEAST_TICKS || !is_done(&rig)); tick++)
        run_frame(&rig, tick);

    rig.stopping = true;
    for (int i = 0; i < COUNT_OF(threads); i++)
        pthread_join(threads[i], NULL);
    event_queue_finish(&rig.queue);
    assert_true(app_destroy(rig.app));
    assert_true(tick < MOST_TICKS);
}

RUN_TESTS(cmocka_unit_test(a_live_cabinet_books_coins_plays_and_sounds_while_it_loads))
