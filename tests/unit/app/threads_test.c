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

struct threads_fixture {
    struct app *app;
    struct event_queue queue;
    atomic_int devices;
    atomic_bool stopping, heard;
    int received[DEVICES];
};

static void *play_sound(void *context)
{
    struct threads_fixture *fixture = context;
    while (!fixture->stopping) {
        int16_t samples[2 * 256];
        app_mix(fixture->app, samples, COUNT_OF(samples) / 2);
        if (samples[0])
            fixture->heard = true;
        usleep(4 * PAUSE_MICROSECONDS);
    }
    return NULL;
}

static void *read_device(void *context)
{
    struct threads_fixture *fixture = context;
    const int device = fixture->devices++;
    for (int i = 0; i < EVENTS_EACH; i++) {
        event_queue_post(&fixture->queue, &(struct device_event){EVENT_AXIS, device, .value = i});
        usleep(PAUSE_MICROSECONDS / 10);
    }
    return NULL;
}

static void receive(void *context, const struct device_event *event)
{
    struct threads_fixture *fixture = context;
    assert_int_equal(event->value, fixture->received[event->device]++);
}

static void run_frame(struct threads_fixture *fixture, int tick)
{
    static const struct machine_status status = {
        .has_picture = true, .width = 160, .height = 96, .styles = 1 << STYLE_STICK, .pads = 1};
    struct input_frame input = {.coin_pulses = {tick < COINS}};
    pad_set(&input.pads[0], BUTTON_A, tick % 40 == 39);
    event_queue_drain(&fixture->queue, receive, fixture);
    app_tick(fixture->app, &input, &status);
    if (tick < LEAST_TICKS && tick % 10 == 0)
        app_draw(fixture->app, status.width, status.height, ROTATION_0, 1);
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

static bool is_done(struct threads_fixture *fixture)
{
    return fixture->app->assets.reported && fixture->heard &&
           fixture->received[0] + fixture->received[1] == DEVICES * EVENTS_EACH &&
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
    struct threads_fixture fixture = {.app = app_create(&options, APP_LIVE)};
    assert_non_null(fixture.app);
    event_queue_init(&fixture.queue);
    pthread_t threads[1 + DEVICES];
    for (int i = 0; i < COUNT_OF(threads); i++)
        pthread_create(&threads[i], NULL, i ? read_device : play_sound, &fixture);

    int tick = 0;
    for (; tick < MOST_TICKS && (tick < LEAST_TICKS || !is_done(&fixture)); tick++)
        run_frame(&fixture, tick);

    fixture.stopping = true;
    for (int i = 0; i < COUNT_OF(threads); i++)
        pthread_join(threads[i], NULL);
    event_queue_finish(&fixture.queue);
    assert_true(app_destroy(fixture.app));
    assert_true(tick < MOST_TICKS);
}

RUN_TESTS(cmocka_unit_test(a_live_cabinet_books_coins_plays_and_sounds_while_it_loads))
