// The thread for all that is not urgent: finding devices, reading touches and switching lamps.
#include "platform/input/backend.h"

#include <poll.h>
#include <stdlib.h>
#include <string.h>
#include <sys/eventfd.h>
#include <unistd.h>

#include "base/thread.h"
#include "platform/input/hotplug.h"
#include "platform/outputs/dispenser_driver.h"
#include "platform/system/clock.h"

// How often a refused device or lamp is tried again.
#define RETRY_TIME (2 * SECOND)

#define LED_FOLDER "/sys/class/leds"

struct output_state {
    struct lamp_names names;
    struct lamps lamps;
};

struct input_backend {
    struct event_queue queue;
    struct evdev_reader *evdev_reader;
    struct input_hotplug hotplug;
    struct leds leds;
    struct dispenser_driver dispenser;
    int notch_device; // the one that is watched
    pthread_t thread;
    int wake;
    atomic_bool stopping;

    pthread_mutex_t lock; // over these three, and only while they are copied
    struct output_state outputs;
    struct text lamp_fault;
    struct text connector;
};

static void set_keyboard_lamp(void *evdev_reader, int led, bool on)
{
    evdev_reader_set_led(evdev_reader, led, on);
}

// Does what the frame thread has asked. Returns when to call it again for the meter, or 0.
static nanos apply_requests(struct input_backend *backend)
{
    pthread_mutex_lock(&backend->lock);
    struct output_state outputs = backend->outputs;
    const struct text connector = backend->connector;
    pthread_mutex_unlock(&backend->lock);
    hotplug_set_connector(&backend->hotplug, connector.chars, clock_now());
    // As a lamp, the motor would run with no timeout.
    const struct text motor = dispenser_driver_open_motor(&backend->dispenser, LED_FOLDER);
    for (int i = 0; i < LAMP_COUNT; i++)
        if (text_equal(outputs.names.of[i].chars, motor.chars) ||
            text_equal(outputs.names.of[i].chars, DEFAULT_MOTOR))
            outputs.names.of[i] = (struct text){0};
    const nanos due = leds_update(&backend->leds, &outputs.names, outputs.lamps, clock_now());
    pthread_mutex_lock(&backend->lock);
    backend->lamp_fault = leds_fault(&backend->leds);
    pthread_mutex_unlock(&backend->lock);
    return due;
}

static void *run(void *context)
{
    struct input_backend *backend = context;
    struct input_hotplug *hotplug = &backend->hotplug;
    hotplug_scan(hotplug, clock_now());
    for (nanos retry_at = 0; !backend->stopping;) {
        const nanos meter_due = apply_requests(backend);
        const nanos wait = meter_due ? MAX(meter_due - clock_now(), 0) : RETRY_TIME;
        struct pollfd fds[] = {{libinput_get_fd(hotplug->touch_reader.libinput), POLLIN, 0},
                               {udev_monitor_get_fd(hotplug->monitor), POLLIN, 0},
                               {backend->wake, POLLIN, 0}};
        poll(fds, COUNT_OF(fds), (int)(wait / MILLISECOND) + 1);
        const nanos now = clock_now();
        if (fds[0].revents)
            touch_reader_read(&hotplug->touch_reader);
        if (fds[1].revents) {
            hotplug_read(hotplug, now);
            leds_refresh(&backend->leds);
        }
        if (fds[2].revents)
            eventfd_read(backend->wake, &(eventfd_t){0});
        if (now >= retry_at) {
            retry_at = now + RETRY_TIME;
            if (hotplug_has_refused(hotplug))
                hotplug_scan(hotplug, now);
            if (*leds_fault(&backend->leds).chars)
                leds_refresh(&backend->leds);
        }
    }
    leds_switch_off(&backend->leds);
    return NULL;
}

struct input_backend *input_backend_create(struct error *error)
{
    struct input_backend *backend = allocate(1, sizeof *backend);
    event_queue_init(&backend->queue);
    dispenser_driver_init(&backend->dispenser);
    pthread_mutex_init(&backend->lock, NULL);
    backend->wake = eventfd(0, EFD_CLOEXEC | EFD_NONBLOCK);
    backend->evdev_reader = evdev_reader_create(&backend->queue, error);
    if (!backend->evdev_reader ||
        !hotplug_init(&backend->hotplug, &backend->queue, backend->evdev_reader, error)) {
        input_backend_destroy(backend);
        return NULL;
    }
    backend->leds = (struct leds){LED_FOLDER, set_keyboard_lamp, .context = backend->evdev_reader};
    backend->thread = thread_start("devices", run, backend);
    return backend;
}

void input_backend_destroy(struct input_backend *backend)
{
    if (!backend)
        return;
    if (backend->thread) {
        backend->stopping = true;
        eventfd_write(backend->wake, 1);
        pthread_join(backend->thread, NULL);
    }
    hotplug_finish(&backend->hotplug);
    evdev_reader_destroy(backend->evdev_reader);
    dispenser_driver_finish(&backend->dispenser);
    event_queue_finish(&backend->queue);
    pthread_mutex_destroy(&backend->lock);
    close(backend->wake);
    free(backend);
}

void input_backend_drain(struct input_backend *backend, event_sink *sink, void *context)
{
    event_queue_drain(&backend->queue, sink, context);
}

void input_backend_set_lamps(struct input_backend *backend, const struct lamp_names *names,
                             struct lamps lamps)
{
    const struct output_state *outputs = &backend->outputs;
    bool same = memcmp(outputs->lamps.start, lamps.start, sizeof(lamps.start)) == 0 &&
                outputs->lamps.accept_coins == lamps.accept_coins &&
                outputs->lamps.meter_pulses == lamps.meter_pulses;
    for (int i = 0; i < LAMP_COUNT; i++)
        same &= text_equal(outputs->names.of[i].chars, names->of[i].chars);
    if (same)
        return;
    pthread_mutex_lock(&backend->lock);
    backend->outputs = (struct output_state){*names, lamps};
    pthread_mutex_unlock(&backend->lock);
    eventfd_write(backend->wake, 1);
}

struct dispenser_status input_backend_dispense(struct input_backend *backend,
                                               const struct dispenser_request *request)
{
    if (dispenser_driver_request(&backend->dispenser, request))
        eventfd_write(backend->wake, 1);
    if (request->notch.device != backend->notch_device)
        evdev_reader_watch(backend->evdev_reader, request->notch.device, dispenser_driver_edge,
                           &backend->dispenser);
    backend->notch_device = request->notch.device;
    return dispenser_driver_run(&backend->dispenser);
}

void input_backend_set_connector(struct input_backend *backend, const char *connector)
{
    if (!*connector || text_equal(connector, backend->connector.chars))
        return;
    pthread_mutex_lock(&backend->lock);
    TEXT_COPY(backend->connector.chars, connector);
    pthread_mutex_unlock(&backend->lock);
    eventfd_write(backend->wake, 1);
}

struct text input_backend_lamp_fault(struct input_backend *backend)
{
    pthread_mutex_lock(&backend->lock);
    const struct text fault = backend->lamp_fault;
    pthread_mutex_unlock(&backend->lock);
    return fault;
}

struct device_listing {
    event_sink *sink;
    void *context;
    int count;
};

static void list_node(void *context, struct udev_device *device)
{
    struct device_listing *listing = context;
    const struct probe probe = probe_node(device);
    if (probe.kind != NODE_OTHER)
        listing->sink(listing->context,
                      &(struct device_event){EVENT_ADDED, ++listing->count, .info = &probe.info});
    probe_close(probe.evdev);
}

void input_backend_list(event_sink *sink, void *context)
{
    struct udev *udev = udev_new();
    probe_each(udev, list_node, &(struct device_listing){sink, context, 0});
    udev_unref(udev);
}
