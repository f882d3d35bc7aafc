#include "platform/input/ring.h"

#include <signal.h>
#include <sys/mman.h>
#include <sys/syscall.h>
#include <sys/wait.h>
#include <unistd.h>

#include "platform/input/event_queue.h"
#include "tests/unit/support/test.h"

enum { SOURCE = 42, EDGES = 1500 };

// Counts edges whose times are 1, 2, 3... microseconds, allowing repeats but no gaps.
static void follow(void *context, const struct device_event *event)
{
    nanos *latest = context;
    assert_true(event->recalled && event->time <= *latest + MICROSECOND);
    *latest = MAX(*latest, event->time);
}

static void write_edge(int fd, int number)
{
    const struct input_event edge = {
        .input_event_usec = number, .type = EV_KEY, .code = KEY_5, .value = number % 2};
    assert_int_equal(write(fd, &edge, sizeof(edge)), sizeof(edge));
}

static void read_to_the_end(int memory, int fd)
{
    struct error error;
    struct input_ring *ring = input_ring_map(memory, &error);
    struct input_event events[INPUT_RING_BATCH];
    input_ring_claim(ring, true);
    while (input_ring_read(ring, fd, SOURCE, events) > 0)
        continue;
    input_ring_release(ring);
    input_ring_unmap(ring);
}

TEST(no_edge_is_lost_when_readers_are_killed_as_they_read)
{
    void *locks;
    size_t size;
    if (syscall(SYS_get_robust_list, 0, &locks, &size) < 0)
        skip(); // under qemu-user, which frees no dead process's locks
    const int memory = memfd_create("ring", 0);
    int line[2];
    assert_int_equal(pipe(line), 0);
    for (int edge = 1; edge <= EDGES;) {
        const pid_t reader = fork();
        if (reader == 0) {
            read_to_the_end(memory, line[0]);
            _exit(0);
        }
        usleep(1000);
        for (int i = 0; i < 30; i++)
            write_edge(line[1], edge++);
        kill(reader, SIGKILL);
        waitpid(reader, NULL, 0);
    }
    close(line[1]);
    read_to_the_end(memory, line[0]);

    struct error error;
    struct input_ring *ring = input_ring_map(memory, &error);
    nanos latest = 0, others = 0;
    input_ring_recall(ring, SOURCE, 1, follow, &latest);
    input_ring_recall(ring, SOURCE + 1, 1, follow, &others);
    assert_true(latest == EDGES * MICROSECOND && others == 0);
    input_ring_unmap(ring);
}

static void count_recalled(void *count, const struct device_event *event)
{
    *(int *)count += event->type == EVENT_AXIS;
}

TEST(an_axis_is_remembered_for_its_pulses_and_not_for_its_jitter)
{
    struct error error;
    struct input_ring *ring = input_ring_map(memfd_create("ring", 0), &error);
    input_ring_follow_axis(ring, SOURCE, ABS_X,
                           &(struct input_absinfo){.value = 127, .maximum = 255});
    int line[2], recalled = 0;
    assert_int_equal(pipe(line), 0);
    for (int i = 0; i < 5000; i++) {
        const struct input_event move = {
            .type = EV_ABS, .code = ABS_X, .value = i == 9 || i == 19 ? 255 : 120 + i % 15};
        assert_int_equal(write(line[1], &move, sizeof(move)), sizeof(move));
        input_ring_read(ring, line[0], SOURCE, (struct input_event[INPUT_RING_BATCH]){0});
    }
    input_ring_recall(ring, SOURCE, 1, count_recalled, &recalled);
    assert_int_equal(recalled, 4);
    input_ring_unmap(ring);
}

static void tally(void *counts, const struct device_event *event)
{
    ((int *)counts)[event->type]++;
}

TEST(a_flood_of_stick_events_costs_no_coin_and_a_flood_of_keys_is_reported)
{
    struct event_queue queue;
    event_queue_init(&queue);
    const enum device_event_type floods[] = {EVENT_AXIS, EVENT_KEY};
    for (int flood = 0; flood < COUNT_OF(floods); flood++) {
        for (int i = 0; i < 20000; i++)
            event_queue_post(&queue,
                             &(struct device_event){.type = i % 50 ? floods[flood] : EVENT_KEY});
        event_queue_post(&queue, &(struct device_event){.type = EVENT_REMOVED});
        int counts[EVENT_OVERFLOW + 1] = {0};
        event_queue_drain(&queue, tally, counts);
        assert_true(flood ? counts[EVENT_OVERFLOW] > 0 : counts[EVENT_KEY] == 400);
        assert_int_equal(counts[EVENT_REMOVED], 1);
    }
    event_queue_finish(&queue);
}

RUN_TESTS(cmocka_unit_test(no_edge_is_lost_when_readers_are_killed_as_they_read),
          cmocka_unit_test(an_axis_is_remembered_for_its_pulses_and_not_for_its_jitter),
          cmocka_unit_test(a_flood_of_stick_events_costs_no_coin_and_a_flood_of_keys_is_reported))
