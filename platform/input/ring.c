#include "platform/input/ring.h"

#include <errno.h>
#include <pthread.h>
#include <stdatomic.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>
#include <sys/stat.h>
#include <unistd.h>

enum { ENTRIES = 2048, AXES = 128 };

// An axis is recorded when it has moved by this part of its range, so that jitter takes no room.
enum { AXIS_STEPS = 8 };

struct followed_axis {
    uint64_t source;
    int32_t code, recorded_value;
    int64_t step;
};

struct ring_entry {
    uint64_t source;
    struct input_event raw;
};

struct input_ring {
    uint32_t layout; // its size, by which another version's ring is told apart
    _Atomic uint32_t written;
    int64_t epoch;
    pthread_mutex_t claim;
    uint64_t read_source;
    struct input_event read_buffer[INPUT_RING_BATCH]; // zero once its events are recorded
    struct ring_entry entries[ENTRIES];
    struct followed_axis axes[AXES];
};

nanos input_ring_time(const struct input_event *raw)
{
    return (nanos)raw->input_event_sec * SECOND + (nanos)raw->input_event_usec * MICROSECOND;
}

bool input_ring_translate(const struct input_event *raw, int device, struct device_event *event)
{
    enum { KEY_REPEATED = 2 };
    *event = (struct device_event){
        .type = raw->type == EV_KEY   ? EVENT_KEY
                : raw->type == EV_ABS ? EVENT_AXIS
                                      : EVENT_OVERFLOW,
        .device = device,
        .time = input_ring_time(raw),
        .code = raw->code,
        .value = raw->value,
    };
    return (raw->type == EV_KEY && raw->value != KEY_REPEATED) || raw->type == EV_ABS ||
           (raw->type == EV_SYN && raw->code == SYN_DROPPED);
}

static struct followed_axis *find_axis(struct input_ring *ring, uint64_t source, int code)
{
    for (struct followed_axis *axis = ring->axes; axis < ring->axes + AXES; axis++)
        if (axis->source == source && axis->code == code)
            return axis;
    return NULL;
}

void input_ring_follow_axis(struct input_ring *ring, uint64_t source, int code,
                            const struct input_absinfo *range)
{
    struct followed_axis *const unused = find_axis(ring, 0, 0);
    if (unused && !find_axis(ring, source, code))
        *unused = (struct followed_axis){source, code, range->value,
                                         ((int64_t)range->maximum - range->minimum) / AXIS_STEPS};
}

void input_ring_forget(struct input_ring *ring, uint64_t source)
{
    for (int i = 0; i < AXES; i++)
        if (ring->axes[i].source == source)
            ring->axes[i] = (struct followed_axis){0};
}

static void record_event(struct input_ring *ring, const struct input_event *raw)
{
    struct followed_axis *axis =
        raw->type == EV_ABS ? find_axis(ring, ring->read_source, raw->code) : NULL;
    if (raw->type == EV_ABS &&
        (!axis || llabs((int64_t)raw->value - axis->recorded_value) <= axis->step))
        return;
    ring->entries[ring->written % ENTRIES] = (struct ring_entry){ring->read_source, *raw};
    ring->written++;
    if (axis)
        axis->recorded_value = raw->value;
}

static void record_read_buffer(struct input_ring *ring, int count)
{
    for (int i = 0; i < count; i++)
        if (input_ring_translate(&ring->read_buffer[i], 0, &(struct device_event){0}))
            record_event(ring, &ring->read_buffer[i]);
    memset(ring->read_buffer, 0, count * sizeof(ring->read_buffer[0]));
}

static void reset(struct input_ring *ring)
{
    memset(ring, 0, sizeof *ring);
    const uint64_t bits = (uint64_t)arc4random() << 32 | arc4random();
    ring->epoch = (int64_t)(bits >> 2); // which leaves room to add any time to it
    pthread_mutexattr_t kind;
    pthread_mutexattr_init(&kind);
    pthread_mutexattr_setpshared(&kind, PTHREAD_PROCESS_SHARED);
    pthread_mutexattr_setrobust(&kind, PTHREAD_MUTEX_ROBUST);
    pthread_mutex_init(&ring->claim, &kind);
    ring->layout = sizeof *ring;
}

struct input_ring *input_ring_map(int memory, struct error *error)
{
    struct input_ring *ring = MAP_FAILED;
    if (ftruncate(memory, sizeof *ring) == 0)
        ring =
            mmap(NULL, sizeof *ring, PROT_READ | PROT_WRITE, MAP_SHARED | MAP_POPULATE, memory, 0);
    if (ring == MAP_FAILED) {
        error_set(error, "no memory for the input ring: %m");
        return NULL;
    }
    if (!input_ring_is_ours(ring))
        reset(ring);
    return ring;
}

bool input_ring_is_ours(const struct input_ring *ring)
{
    return ring->layout == sizeof *ring;
}

bool input_ring_claim(struct input_ring *ring, bool wait)
{
    const int result = (wait ? pthread_mutex_lock : pthread_mutex_trylock)(&ring->claim);
    if (result != EOWNERDEAD)
        return result == 0;
    record_read_buffer(ring, INPUT_RING_BATCH);
    pthread_mutex_consistent(&ring->claim);
    return true;
}

void input_ring_release(struct input_ring *ring)
{
    pthread_mutex_unlock(&ring->claim);
}

uint64_t input_ring_source(int fd)
{
    struct stat status;
    return fstat(fd, &status) == 0 ? status.st_ino : 0;
}

void input_ring_unmap(struct input_ring *ring)
{
    if (ring)
        munmap(ring, sizeof *ring);
}

int64_t input_ring_epoch(const struct input_ring *ring)
{
    return ring->epoch;
}

int input_ring_read(struct input_ring *ring, int fd, uint64_t source,
                    struct input_event events[INPUT_RING_BATCH])
{
    ring->read_source = source;
    const ssize_t size = read(fd, ring->read_buffer, sizeof(ring->read_buffer));
    if (size < 0)
        return -1;
    const int count = (int)(size / (ssize_t)sizeof(events[0]));
    memcpy(events, ring->read_buffer, size);
    record_read_buffer(ring, count);
    return count;
}

void input_ring_recall(const struct input_ring *ring, uint64_t source, int device, event_sink *sink,
                       void *context)
{
    for (uint32_t age = ENTRIES; age > 0; age--) {
        const struct ring_entry *entry = &ring->entries[(ring->written - age) % ENTRIES];
        struct device_event event;
        if (entry->source == source && input_ring_translate(&entry->raw, device, &event)) {
            event.recalled = true;
            sink(context, &event);
        }
    }
}
