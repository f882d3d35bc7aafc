#include "platform/input/evdev_reader.h"

#include <errno.h>
#include <semaphore.h>
#include <stdlib.h>
#include <sys/epoll.h>
#include <sys/eventfd.h>
#include <unistd.h>

#include "base/thread.h"
#include "platform/input/fd_store.h"
#include "platform/input/ring.h"

enum { NODES_MAX = FD_STORE_DEVICES_MAX, REAL_TIME_PRIORITY = 15 };

struct evdev_node {
    int fd;                 // 0 where free
    uint64_t source;        // its id in the ring
    struct libevdev *evdev; // NULL until it has been announced
    int device;
    bool gone;
    bool pen, tip_down;
};

struct evdev_reader {
    struct event_queue *queue;
    int epoll, stop;
    struct fd_store fd_store;
    pthread_t thread;
    sem_t claimed;
    pthread_mutex_t lock; // over what follows; never held while a device is opened or closed
    struct input_ring *ring;
    struct evdev_node nodes[NODES_MAX];
    struct {
        int device;
        event_sink *sink;
        void *context;
    } watched;
};

static float fraction_along(const struct libevdev *evdev, int axis)
{
    const struct input_absinfo *range = libevdev_get_abs_info(evdev, axis);
    return range ? ((float)range->value - range->minimum) /
                       fmaxf((float)range->maximum - range->minimum, 1)
                 : 0;
}

// A pen's tip is a finger. Its place is known only at the end of a report.
static void post_pen(struct evdev_reader *reader, struct evdev_node *node,
                     const struct input_event *raw)
{
    const bool down = libevdev_get_event_value(node->evdev, EV_KEY, BTN_TOUCH);
    if (raw->type != EV_SYN || raw->code != SYN_REPORT || !(down || node->tip_down))
        return;
    node->tip_down = down;
    const vec2 at = vec(fraction_along(node->evdev, ABS_X), fraction_along(node->evdev, ABS_Y));
    event_queue_post(
        reader->queue,
        &(struct device_event){EVENT_TOUCH, node->device, input_ring_time(raw), 0, down, .at = at});
}

static void post(struct evdev_reader *reader, struct evdev_node *node,
                 const struct input_event *raw)
{
    struct device_event event;
    if (node->pen) {
        post_pen(reader, node, raw);
    } else if (input_ring_translate(raw, node->device, &event)) {
        if (node->device == reader->watched.device)
            reader->watched.sink(reader->watched.context, &event);
        event_queue_post(reader->queue, &event);
    }
}

// After an overflow, libevdev makes up the events that lead to the state the device is in now.
static void catch_up(struct evdev_reader *reader, struct evdev_node *node)
{
    struct input_event raw;
    libevdev_next_event(node->evdev, LIBEVDEV_READ_FLAG_FORCE_SYNC, &raw);
    while (libevdev_next_event(node->evdev, LIBEVDEV_READ_FLAG_SYNC, &raw) ==
           LIBEVDEV_READ_STATUS_SYNC)
        post(reader, node, &raw);
}

static void read_node(struct evdev_reader *reader, struct evdev_node *node)
{
    struct input_event events[INPUT_RING_BATCH];
    bool overflowed = false;
    int count;
    while ((count = input_ring_read(reader->ring, node->fd, node->source, events)) > 0) {
        for (const struct input_event *raw = events; node->evdev && raw < events + count; raw++) {
            overflowed |= raw->type == EV_SYN && raw->code == SYN_DROPPED;
            if (raw->type == EV_KEY || raw->type == EV_ABS)
                libevdev_set_event_value(node->evdev, raw->type, raw->code, raw->value);
            post(reader, node, raw);
        }
    }
    if (count == 0 || errno != EAGAIN) {
        epoll_ctl(reader->epoll, EPOLL_CTL_DEL, node->fd, NULL);
        node->gone = true;
    } else if (overflowed) {
        catch_up(reader, node);
    }
}

static void *run(void *context)
{
    struct evdev_reader *reader = context;
    thread_hurry(REAL_TIME_PRIORITY);
    // This thread holds the claim because, at its priority, it is the first to end in a crash, so
    // the coin keeper takes over soonest.
    input_ring_claim(reader->ring, true);
    sem_post(&reader->claimed);
    for (;;) {
        struct epoll_event ready;
        if (epoll_wait(reader->epoll, &ready, 1, -1) < 1)
            continue;
        if (!ready.data.ptr)
            break;
        pthread_mutex_lock(&reader->lock);
        struct evdev_node *node = ready.data.ptr;
        if (node->fd && !node->gone)
            read_node(reader, node);
        pthread_mutex_unlock(&reader->lock);
    }
    input_ring_release(reader->ring);
    return NULL;
}

static void watch(const struct evdev_reader *reader, int fd, struct evdev_node *node)
{
    epoll_ctl(reader->epoll, EPOLL_CTL_ADD, fd, &(struct epoll_event){EPOLLIN, {.ptr = node}});
}

struct evdev_reader *evdev_reader_create(struct event_queue *queue, struct error *error)
{
    struct evdev_reader *reader = allocate(1, sizeof *reader);
    reader->queue = queue;
    reader->epoll = epoll_create1(EPOLL_CLOEXEC);
    reader->stop = eventfd(0, EFD_CLOEXEC);
    watch(reader, reader->stop, NULL);
    pthread_mutexattr_t inheriting;
    pthread_mutexattr_init(&inheriting);
    pthread_mutexattr_setprotocol(&inheriting, PTHREAD_PRIO_INHERIT);
    pthread_mutex_init(&reader->lock, &inheriting);
    sem_init(&reader->claimed, false, 0);

    struct fd_store *fd_store = &reader->fd_store;
    fd_store_init(fd_store);
    reader->ring = input_ring_map(fd_store->memory, error);
    for (int i = 0; i < fd_store->device_count; i++) {
        const int fd = fd_store->devices[i];
        reader->nodes[i] = (struct evdev_node){.fd = fd, .source = input_ring_source(fd)};
        watch(reader, fd, &reader->nodes[i]);
    }
    if (!reader->ring) {
        evdev_reader_destroy(reader);
        return NULL;
    }
    reader->thread = thread_start("buttons", run, reader);
    sem_wait(&reader->claimed);
    fd_store_start_keeper(fd_store);
    return reader;
}

static void close_node(const struct evdev_node *node)
{
    libevdev_free(node->evdev);
    if (node->fd)
        close(node->fd);
}

void evdev_reader_destroy(struct evdev_reader *reader)
{
    if (!reader)
        return;
    if (reader->thread) {
        eventfd_write(reader->stop, 1);
        pthread_join(reader->thread, NULL);
    }
    for (int i = 0; i < NODES_MAX; i++)
        close_node(&reader->nodes[i]);
    input_ring_unmap(reader->ring);
    fd_store_finish(&reader->fd_store);
    sem_destroy(&reader->claimed);
    pthread_mutex_destroy(&reader->lock);
    close(reader->stop);
    close(reader->epoll);
    free(reader);
}

// Only this thread changes `fd` and `source`, so it may read them without the lock.
static struct evdev_node *find(struct evdev_reader *reader, uint64_t source)
{
    for (int i = 0; i < NODES_MAX; i++)
        if (reader->nodes[i].source == source)
            return &reader->nodes[i];
    return NULL;
}

bool evdev_reader_add(struct evdev_reader *reader, struct probe *probe, struct device_event added)
{
    int fd = libevdev_get_fd(probe->evdev);
    const uint64_t source = input_ring_source(fd);
    struct evdev_node *node = find(reader, source);
    if (node) {
        // It was inherited. The probe opened a second descriptor, since asking for a device's keys
        // discards the edges that are waiting.
        close(fd);
        probe->info.inherited = true;
        fd = node->fd;
        libevdev_change_fd(probe->evdev, fd);
    } else {
        node = find(reader, 0);
        libevdev_set_clock_id(probe->evdev, CLOCK_MONOTONIC);
        if (!node || libevdev_grab(probe->evdev, LIBEVDEV_GRAB) < 0)
            return false;
        if (probe->kind != NODE_PEN) // which carries no coins
            fd_store_add_device(&reader->fd_store, fd);
    }
    probe->info.epoch = input_ring_epoch(reader->ring);

    pthread_mutex_lock(&reader->lock);
    if (!node->fd)
        watch(reader, fd, node);
    *node = (struct evdev_node){fd,           source,     probe->evdev,
                                added.device, node->gone, .pen = probe->info.touch};
    for (int axis = 0; axis < ABS_CNT && !node->pen; axis++)
        if (libevdev_has_event_code(node->evdev, EV_ABS, axis))
            input_ring_follow_axis(reader->ring, source, axis,
                                   libevdev_get_abs_info(node->evdev, axis));
    event_queue_post(reader->queue, &added);
    input_ring_recall(reader->ring, source, added.device, event_queue_post, reader->queue);
    pthread_mutex_unlock(&reader->lock);
    probe->evdev = NULL;
    return true;
}

void evdev_reader_drop_pen(struct evdev_reader *reader, int device)
{
    pthread_mutex_lock(&reader->lock);
    for (struct evdev_node *node = reader->nodes; node < reader->nodes + NODES_MAX; node++) {
        if (node->pen && node->device == device) {
            epoll_ctl(reader->epoll, EPOLL_CTL_DEL, node->fd, NULL);
            node->gone = true;
        }
    }
    pthread_mutex_unlock(&reader->lock);
}

void evdev_reader_sweep(struct evdev_reader *reader)
{
    for (struct evdev_node *node = reader->nodes; node < reader->nodes + NODES_MAX; node++) {
        pthread_mutex_lock(&reader->lock);
        if (node->fd && !node->gone)
            read_node(reader, node);
        const struct evdev_node old = *node;
        if (old.gone) {
            input_ring_forget(reader->ring, old.source);
            *node = (struct evdev_node){0};
        }
        pthread_mutex_unlock(&reader->lock);
        if (old.gone)
            close_node(&old);
    }
}

void evdev_reader_watch(struct evdev_reader *reader, int device, event_sink *sink, void *context)
{
    pthread_mutex_lock(&reader->lock);
    reader->watched.device = device;
    reader->watched.sink = sink;
    reader->watched.context = context;
    for (const struct evdev_node *node = reader->nodes; node < reader->nodes + NODES_MAX; node++)
        if (node->evdev && node->device == device)
            input_ring_recall(reader->ring, node->source, device, sink, context);
    pthread_mutex_unlock(&reader->lock);
}

void evdev_reader_set_led(struct evdev_reader *reader, int led, bool on)
{
    pthread_mutex_lock(&reader->lock);
    for (const struct evdev_node *node = reader->nodes; node < reader->nodes + NODES_MAX; node++)
        if (node->evdev)
            libevdev_kernel_set_led_value(node->evdev, led,
                                          on ? LIBEVDEV_LED_ON : LIBEVDEV_LED_OFF);
    pthread_mutex_unlock(&reader->lock);
}
