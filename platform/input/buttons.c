#include "platform/input/buttons.h"

#include <errno.h>
#include <semaphore.h>
#include <stdlib.h>
#include <sys/epoll.h>
#include <sys/eventfd.h>
#include <unistd.h>

#include "base/thread.h"
#include "platform/input/estate.h"
#include "platform/input/journal.h"

enum { NODES_MAX = ESTATE_DEVICES_MAX, REAL_TIME_PRIORITY = 15 };

struct node {
    int fd;                 // 0 where free
    uint64_t source;        // its name in the journal
    struct libevdev *evdev; // NULL until it has been announced
    int device;
    bool gone;
    bool pen, tip_down;
};

struct buttons {
    struct mailbox *mailbox;
    int epoll, stop;
    struct estate estate;
    pthread_t thread;
    sem_t claimed;
    pthread_mutex_t lock; // over what follows; never held while a device is opened or closed
    struct journal *journal;
    struct node nodes[NODES_MAX];
};

static float fraction_along(const struct libevdev *evdev, int axis)
{
    const struct input_absinfo *range = libevdev_get_abs_info(evdev, axis);
    return range ? ((float)range->value - range->minimum) /
                       fmaxf((float)range->maximum - range->minimum, 1)
                 : 0;
}

// A pen's tip is a finger. Its place is known only at the end of a report.
static void post_pen(struct buttons *buttons, struct node *node, const struct input_event *raw)
{
    const bool down = libevdev_get_event_value(node->evdev, EV_KEY, BTN_TOUCH);
    if (raw->type != EV_SYN || raw->code != SYN_REPORT || !(down || node->tip_down))
        return;
    node->tip_down = down;
    const vec2 at = vec(fraction_along(node->evdev, ABS_X), fraction_along(node->evdev, ABS_Y));
    mailbox_post(buttons->mailbox,
                 &(struct event){EVENT_TOUCH, node->device, journal_time(raw), 0, down, .at = at});
}

static void post(struct buttons *buttons, struct node *node, const struct input_event *raw)
{
    struct event event;
    if (node->pen)
        post_pen(buttons, node, raw);
    else if (journal_translate(raw, node->device, &event))
        mailbox_post(buttons->mailbox, &event);
}

// After an overflow, libevdev makes up the events that lead to the state the device is in now.
static void catch_up(struct buttons *buttons, struct node *node)
{
    struct input_event raw;
    libevdev_next_event(node->evdev, LIBEVDEV_READ_FLAG_FORCE_SYNC, &raw);
    while (libevdev_next_event(node->evdev, LIBEVDEV_READ_FLAG_SYNC, &raw) ==
           LIBEVDEV_READ_STATUS_SYNC)
        post(buttons, node, &raw);
}

static void read_node(struct buttons *buttons, struct node *node)
{
    struct input_event events[JOURNAL_BATCH];
    bool overflowed = false;
    int count;
    while ((count = journal_read(buttons->journal, node->fd, node->source, events)) > 0) {
        for (const struct input_event *raw = events; node->evdev && raw < events + count; raw++) {
            overflowed |= raw->type == EV_SYN && raw->code == SYN_DROPPED;
            if (raw->type == EV_KEY || raw->type == EV_ABS)
                libevdev_set_event_value(node->evdev, raw->type, raw->code, raw->value);
            post(buttons, node, raw);
        }
    }
    if (count == 0 || errno != EAGAIN) {
        epoll_ctl(buttons->epoll, EPOLL_CTL_DEL, node->fd, NULL);
        node->gone = true;
    } else if (overflowed) {
        catch_up(buttons, node);
    }
}

static void *run(void *context)
{
    struct buttons *buttons = context;
    thread_hurry(REAL_TIME_PRIORITY);
    // The claim is this thread's, since at its priority it is the first to die in a crash.
    journal_claim(buttons->journal, true);
    sem_post(&buttons->claimed);
    for (;;) {
        struct epoll_event ready;
        if (epoll_wait(buttons->epoll, &ready, 1, -1) < 1)
            continue;
        if (!ready.data.ptr)
            break;
        pthread_mutex_lock(&buttons->lock);
        struct node *node = ready.data.ptr;
        if (node->fd && !node->gone)
            read_node(buttons, node);
        pthread_mutex_unlock(&buttons->lock);
    }
    journal_release(buttons->journal);
    return NULL;
}

static void watch(const struct buttons *buttons, int fd, struct node *node)
{
    epoll_ctl(buttons->epoll, EPOLL_CTL_ADD, fd, &(struct epoll_event){EPOLLIN, {.ptr = node}});
}

struct buttons *buttons_create(struct mailbox *mailbox, struct error *error)
{
    struct buttons *buttons = allocate(1, sizeof *buttons);
    buttons->mailbox = mailbox;
    buttons->epoll = epoll_create1(EPOLL_CLOEXEC);
    buttons->stop = eventfd(0, EFD_CLOEXEC);
    watch(buttons, buttons->stop, NULL);
    pthread_mutexattr_t inheriting;
    pthread_mutexattr_init(&inheriting);
    pthread_mutexattr_setprotocol(&inheriting, PTHREAD_PRIO_INHERIT);
    pthread_mutex_init(&buttons->lock, &inheriting);
    sem_init(&buttons->claimed, false, 0);

    struct estate *estate = &buttons->estate;
    estate_init(estate);
    buttons->journal = journal_map(estate->memory, error);
    for (int i = 0; i < estate->device_count; i++) {
        const int fd = estate->devices[i];
        buttons->nodes[i] = (struct node){.fd = fd, .source = journal_source(fd)};
        watch(buttons, fd, &buttons->nodes[i]);
    }
    if (!buttons->journal) {
        buttons_destroy(buttons);
        return NULL;
    }
    buttons->thread = thread_start("buttons", run, buttons);
    sem_wait(&buttons->claimed);
    estate_appoint_keeper(estate);
    return buttons;
}

static void close_node(const struct node *node)
{
    libevdev_free(node->evdev);
    if (node->fd)
        close(node->fd);
}

void buttons_destroy(struct buttons *buttons)
{
    if (!buttons)
        return;
    if (buttons->thread) {
        eventfd_write(buttons->stop, 1);
        pthread_join(buttons->thread, NULL);
    }
    for (int i = 0; i < NODES_MAX; i++)
        close_node(&buttons->nodes[i]);
    journal_unmap(buttons->journal);
    estate_finish(&buttons->estate);
    sem_destroy(&buttons->claimed);
    pthread_mutex_destroy(&buttons->lock);
    close(buttons->stop);
    close(buttons->epoll);
    free(buttons);
}

// Only this thread changes `fd` and `source`, so it may read them without the lock.
static struct node *find(struct buttons *buttons, uint64_t source)
{
    for (int i = 0; i < NODES_MAX; i++)
        if (buttons->nodes[i].source == source)
            return &buttons->nodes[i];
    return NULL;
}

bool buttons_add(struct buttons *buttons, struct probe *probe, struct event added)
{
    int fd = libevdev_get_fd(probe->evdev);
    const uint64_t source = journal_source(fd);
    struct node *node = find(buttons, source);
    if (node) {
        // The probe had a descriptor of its own, since asking for a device's keys discards the
        // edges that are waiting.
        close(fd);
        probe->info.inherited = true;
        fd = node->fd;
        libevdev_change_fd(probe->evdev, fd);
    } else {
        node = find(buttons, 0);
        libevdev_set_clock_id(probe->evdev, CLOCK_MONOTONIC);
        if (!node || libevdev_grab(probe->evdev, LIBEVDEV_GRAB) < 0)
            return false;
        if (probe->kind != NODE_PEN) // which carries no coins
            estate_add_device(&buttons->estate, fd);
    }
    probe->info.epoch = journal_epoch(buttons->journal);

    pthread_mutex_lock(&buttons->lock);
    if (!node->fd)
        watch(buttons, fd, node);
    *node =
        (struct node){fd, source, probe->evdev, added.device, node->gone, .pen = probe->info.touch};
    for (int axis = 0; axis < ABS_CNT && !node->pen; axis++)
        if (libevdev_has_event_code(node->evdev, EV_ABS, axis))
            journal_follow_axis(buttons->journal, source, axis,
                                libevdev_get_abs_info(node->evdev, axis));
    mailbox_post(buttons->mailbox, &added);
    journal_recall(buttons->journal, source, added.device, mailbox_post, buttons->mailbox);
    pthread_mutex_unlock(&buttons->lock);
    probe->evdev = NULL;
    return true;
}

void buttons_drop_pen(struct buttons *buttons, int device)
{
    pthread_mutex_lock(&buttons->lock);
    for (struct node *node = buttons->nodes; node < buttons->nodes + NODES_MAX; node++) {
        if (node->pen && node->device == device) {
            epoll_ctl(buttons->epoll, EPOLL_CTL_DEL, node->fd, NULL);
            node->gone = true;
        }
    }
    pthread_mutex_unlock(&buttons->lock);
}

void buttons_sweep(struct buttons *buttons)
{
    for (struct node *node = buttons->nodes; node < buttons->nodes + NODES_MAX; node++) {
        pthread_mutex_lock(&buttons->lock);
        if (node->fd && !node->gone)
            read_node(buttons, node);
        const struct node old = *node;
        if (old.gone) {
            journal_forget(buttons->journal, old.source);
            *node = (struct node){0};
        }
        pthread_mutex_unlock(&buttons->lock);
        if (old.gone)
            close_node(&old);
    }
}

void buttons_light(struct buttons *buttons, int led, bool on)
{
    pthread_mutex_lock(&buttons->lock);
    for (const struct node *node = buttons->nodes; node < buttons->nodes + NODES_MAX; node++)
        if (node->evdev)
            libevdev_kernel_set_led_value(node->evdev, led,
                                          on ? LIBEVDEV_LED_ON : LIBEVDEV_LED_OFF);
    pthread_mutex_unlock(&buttons->lock);
}
