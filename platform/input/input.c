// The thread that finds devices, reads touches and switches lamps: all that may wait a little.
#include "platform/input/input.h"

#include <poll.h>
#include <stdlib.h>
#include <string.h>
#include <sys/eventfd.h>
#include <unistd.h>

#include "base/thread.h"
#include "platform/input/inventory.h"
#include "platform/input/leds.h"
#include "platform/system/clock.h"

// How often a refused device or lamp is tried again.
#define RETRY_TIME (2 * SECOND)

struct wish {
    struct lamp_names names;
    struct lamps lamps;
};

struct input {
    struct mailbox mailbox;
    struct buttons *buttons;
    struct inventory inventory;
    struct leds leds;
    pthread_t thread;
    int wake;
    atomic_bool stopping;

    pthread_mutex_t lock; // over these three, and only while they are copied
    struct wish wish;
    struct text lamp_fault;
    struct text connector;
};

static void set_keyboard_lamp(void *buttons, int led, bool on)
{
    buttons_light(buttons, led, on);
}

// Returns when to call it again, or 0.
static nanos switch_lamps(struct input *input)
{
    pthread_mutex_lock(&input->lock);
    const struct wish wish = input->wish;
    pthread_mutex_unlock(&input->lock);
    const nanos due = leds_update(&input->leds, &wish.names, wish.lamps, clock_now());
    pthread_mutex_lock(&input->lock);
    input->lamp_fault = leds_fault(&input->leds);
    pthread_mutex_unlock(&input->lock);
    return due;
}

static void follow_connector(struct input *input)
{
    pthread_mutex_lock(&input->lock);
    const struct text connector = input->connector;
    pthread_mutex_unlock(&input->lock);
    inventory_set_connector(&input->inventory, connector.chars, clock_now());
}

static void *run(void *context)
{
    struct input *input = context;
    struct inventory *inventory = &input->inventory;
    inventory_scan(inventory, clock_now());
    for (nanos retry_at = 0; !input->stopping;) {
        follow_connector(input);
        const nanos meter_due = switch_lamps(input);
        const nanos wait = meter_due ? MAX(meter_due - clock_now(), 0) : RETRY_TIME;
        struct pollfd fds[] = {{pointers_fd(&inventory->pointers), POLLIN, 0},
                               {inventory_fd(inventory), POLLIN, 0},
                               {input->wake, POLLIN, 0}};
        poll(fds, COUNT_OF(fds), (int)(wait / MILLISECOND) + 1);
        const nanos now = clock_now();
        if (fds[0].revents)
            pointers_read(&inventory->pointers);
        if (fds[1].revents) {
            inventory_read(inventory, now);
            leds_refresh(&input->leds);
        }
        if (fds[2].revents)
            eventfd_read(input->wake, &(eventfd_t){0});
        if (now >= retry_at) {
            retry_at = now + RETRY_TIME;
            if (inventory_has_refused(inventory))
                inventory_scan(inventory, now);
            if (*leds_fault(&input->leds).chars)
                leds_refresh(&input->leds);
        }
    }
    leds_put_out(&input->leds);
    return NULL;
}

struct input *input_create(struct error *error)
{
    struct input *input = allocate(1, sizeof *input);
    mailbox_init(&input->mailbox);
    pthread_mutex_init(&input->lock, NULL);
    input->wake = eventfd(0, EFD_CLOEXEC | EFD_NONBLOCK);
    input->buttons = buttons_create(&input->mailbox, error);
    if (!input->buttons ||
        !inventory_init(&input->inventory, &input->mailbox, input->buttons, error)) {
        input_destroy(input);
        return NULL;
    }
    input->leds = (struct leds){"/sys/class/leds", set_keyboard_lamp, .context = input->buttons};
    input->thread = thread_start("devices", run, input);
    return input;
}

void input_destroy(struct input *input)
{
    if (!input)
        return;
    if (input->thread) {
        input->stopping = true;
        eventfd_write(input->wake, 1);
        pthread_join(input->thread, NULL);
    }
    inventory_finish(&input->inventory);
    buttons_destroy(input->buttons);
    mailbox_finish(&input->mailbox);
    pthread_mutex_destroy(&input->lock);
    close(input->wake);
    free(input);
}

void input_drain(struct input *input, event_sink *sink, void *context)
{
    mailbox_drain(&input->mailbox, sink, context);
}

void input_set_lamps(struct input *input, const struct lamp_names *names, struct lamps lamps)
{
    const struct wish *wish = &input->wish;
    bool same = memcmp(wish->lamps.start, lamps.start, sizeof(lamps.start)) == 0 &&
                wish->lamps.accept_coins == lamps.accept_coins &&
                wish->lamps.meter_pulses == lamps.meter_pulses;
    for (int i = 0; i < LAMP_COUNT; i++)
        same &= text_equal(wish->names.of[i].chars, names->of[i].chars);
    if (same)
        return;
    pthread_mutex_lock(&input->lock);
    input->wish = (struct wish){*names, lamps};
    pthread_mutex_unlock(&input->lock);
    eventfd_write(input->wake, 1);
}

void input_set_connector(struct input *input, const char *connector)
{
    if (!*connector || text_equal(connector, input->connector.chars))
        return;
    pthread_mutex_lock(&input->lock);
    TEXT_COPY(input->connector.chars, connector);
    pthread_mutex_unlock(&input->lock);
    eventfd_write(input->wake, 1);
}

struct text input_lamp_fault(struct input *input)
{
    pthread_mutex_lock(&input->lock);
    const struct text fault = input->lamp_fault;
    pthread_mutex_unlock(&input->lock);
    return fault;
}

struct listing {
    event_sink *sink;
    void *context;
    int count;
};

static void list_node(void *context, struct udev_device *device)
{
    struct listing *listing = context;
    const struct probe probe = probe_node(device);
    if (probe.kind != NODE_OTHER)
        listing->sink(listing->context,
                      &(struct event){EVENT_ADDED, ++listing->count, .info = &probe.info});
    probe_close(probe.evdev);
}

void input_list(event_sink *sink, void *context)
{
    struct udev *udev = udev_new();
    probe_each(udev, list_node, &(struct listing){sink, context, 0});
    udev_unref(udev);
}
