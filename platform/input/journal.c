#include "platform/input/journal.h"

#include <errno.h>
#include <pthread.h>
#include <stdatomic.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>
#include <sys/stat.h>
#include <unistd.h>

enum { ENTRIES = 2048, AXES = 128 };

// An axis is filed when it has moved by this part of its range, so that jitter fills no entries.
enum { AXIS_STEPS = 8 };

struct followed_axis {
    uint64_t source;
    int32_t code, filed_value;
    int64_t step;
};

struct entry {
    uint64_t source;
    struct input_event raw;
};

struct journal {
    uint32_t layout; // its size, by which another version's journal is told apart
    _Atomic uint32_t written;
    int64_t epoch;
    pthread_mutex_t claim;
    uint64_t landing_source;
    struct input_event landing[JOURNAL_BATCH]; // zero except between a read and its filing
    struct entry entries[ENTRIES];
    struct followed_axis axes[AXES];
};

nanos journal_time(const struct input_event *raw)
{
    return (nanos)raw->input_event_sec * SECOND + (nanos)raw->input_event_usec * MICROSECOND;
}

bool journal_translate(const struct input_event *raw, int device, struct event *event)
{
    enum { KEY_REPEATED = 2 };
    *event = (struct event){
        .type = raw->type == EV_KEY   ? EVENT_KEY
                : raw->type == EV_ABS ? EVENT_AXIS
                                      : EVENT_OVERFLOW,
        .device = device,
        .time = journal_time(raw),
        .code = raw->code,
        .value = raw->value,
    };
    return (raw->type == EV_KEY && raw->value != KEY_REPEATED) || raw->type == EV_ABS ||
           (raw->type == EV_SYN && raw->code == SYN_DROPPED);
}

static struct followed_axis *find_axis(struct journal *journal, uint64_t source, int code)
{
    for (struct followed_axis *axis = journal->axes; axis < journal->axes + AXES; axis++)
        if (axis->source == source && axis->code == code)
            return axis;
    return NULL;
}

void journal_follow_axis(struct journal *journal, uint64_t source, int code,
                         const struct input_absinfo *range)
{
    struct followed_axis *const unused = find_axis(journal, 0, 0);
    if (unused && !find_axis(journal, source, code))
        *unused = (struct followed_axis){source, code, range->value,
                                         ((int64_t)range->maximum - range->minimum) / AXIS_STEPS};
}

void journal_forget(struct journal *journal, uint64_t source)
{
    for (int i = 0; i < AXES; i++)
        if (journal->axes[i].source == source)
            journal->axes[i] = (struct followed_axis){0};
}

static void file_event(struct journal *journal, const struct input_event *raw)
{
    struct followed_axis *axis =
        raw->type == EV_ABS ? find_axis(journal, journal->landing_source, raw->code) : NULL;
    if (raw->type == EV_ABS &&
        (!axis || llabs((int64_t)raw->value - axis->filed_value) <= axis->step))
        return;
    journal->entries[journal->written % ENTRIES] = (struct entry){journal->landing_source, *raw};
    journal->written++;
    if (axis)
        axis->filed_value = raw->value;
}

static void file_landing(struct journal *journal, int count)
{
    for (int i = 0; i < count; i++)
        if (journal_translate(&journal->landing[i], 0, &(struct event){0}))
            file_event(journal, &journal->landing[i]);
    memset(journal->landing, 0, count * sizeof(journal->landing[0]));
}

static void start_afresh(struct journal *journal)
{
    memset(journal, 0, sizeof *journal);
    const uint64_t bits = (uint64_t)arc4random() << 32 | arc4random();
    journal->epoch = (int64_t)(bits >> 2); // which leaves room to add any time to it
    pthread_mutexattr_t kind;
    pthread_mutexattr_init(&kind);
    pthread_mutexattr_setpshared(&kind, PTHREAD_PROCESS_SHARED);
    pthread_mutexattr_setrobust(&kind, PTHREAD_MUTEX_ROBUST);
    pthread_mutex_init(&journal->claim, &kind);
    journal->layout = sizeof *journal;
}

struct journal *journal_map(int memory, struct error *error)
{
    struct journal *journal = MAP_FAILED;
    if (ftruncate(memory, sizeof *journal) == 0)
        journal = mmap(NULL, sizeof *journal, PROT_READ | PROT_WRITE, MAP_SHARED | MAP_POPULATE,
                       memory, 0);
    if (journal == MAP_FAILED) {
        error_set(error, "no memory for the input journal: %m");
        return NULL;
    }
    if (!journal_is_ours(journal))
        start_afresh(journal);
    return journal;
}

bool journal_is_ours(const struct journal *journal)
{
    return journal->layout == sizeof *journal;
}

bool journal_claim(struct journal *journal, bool wait)
{
    const int result = (wait ? pthread_mutex_lock : pthread_mutex_trylock)(&journal->claim);
    if (result != EOWNERDEAD)
        return result == 0;
    file_landing(journal, JOURNAL_BATCH);
    pthread_mutex_consistent(&journal->claim);
    return true;
}

void journal_release(struct journal *journal)
{
    pthread_mutex_unlock(&journal->claim);
}

uint64_t journal_source(int fd)
{
    struct stat status;
    return fstat(fd, &status) == 0 ? status.st_ino : 0;
}

void journal_unmap(struct journal *journal)
{
    if (journal)
        munmap(journal, sizeof *journal);
}

int64_t journal_epoch(const struct journal *journal)
{
    return journal->epoch;
}

int journal_read(struct journal *journal, int fd, uint64_t source,
                 struct input_event events[JOURNAL_BATCH])
{
    journal->landing_source = source;
    const ssize_t size = read(fd, journal->landing, sizeof(journal->landing));
    if (size < 0)
        return -1;
    const int count = (int)(size / (ssize_t)sizeof(events[0]));
    memcpy(events, journal->landing, size);
    file_landing(journal, count);
    return count;
}

void journal_recall(const struct journal *journal, uint64_t source, int device, event_sink *sink,
                    void *context)
{
    for (uint32_t age = ENTRIES; age > 0; age--) {
        const struct entry *entry = &journal->entries[(journal->written - age) % ENTRIES];
        struct event event;
        if (entry->source == source && journal_translate(&entry->raw, device, &event)) {
            event.recalled = true;
            sink(context, &event);
        }
    }
}
