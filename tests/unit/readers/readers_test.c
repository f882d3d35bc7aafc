// The threads that read buttons and follow devices, with this one as the frame thread.
#include <linux/input.h>
#include <stdlib.h>
#include <unistd.h>

#include "base/rng.h"
#include "platform/input/backend.h"
#include "tests/unit/readers/fake_nodes.h"
#include "tests/unit/support/test.h"

enum { SOCKETS = 3, NODES_MAX = 256, STEPS = 600, PAUSE_MICROSECONDS = 100, MOST_PAUSES = 200000 };

struct reader_fixture {
    struct input_backend *backend;
    int nodes;
    int numbers[NODES_MAX + 1]; // of the node that each device is
    struct {
        int sent, received;
        bool added, removed;
    } of[NODES_MAX];
    int removals, overflows_sent, overflows;
};

// A node's edges have the times 1, 2, 3... microseconds.
static void receive(void *context, const struct device_event *event)
{
    struct reader_fixture *fixture = context;
    if (event->type == EVENT_ADDED) {
        fixture->numbers[event->device] = (int)strtol(event->info->name, NULL, 10);
        fixture->of[fixture->numbers[event->device]].added = true;
    }
    const int number = fixture->numbers[event->device];
    assert_true(fixture->of[number].added && !fixture->of[number].removed);
    if (event->type == EVENT_KEY)
        assert_int_equal(event->time, ++fixture->of[number].received * MICROSECOND);
    fixture->overflows += event->type == EVENT_OVERFLOW;
    fixture->removals += fixture->of[number].removed = event->type == EVENT_REMOVED;
}

static void send_raw(const struct fake_node *node, struct input_event raw)
{
    assert_int_equal(write(node->ends[1], &raw, sizeof raw), sizeof raw);
}

static void send_edge(struct reader_fixture *fixture, const struct fake_node *node)
{
    const int count = ++fixture->of[node->number].sent;
    send_raw(node,
             (struct input_event){
                 .input_event_usec = count, .type = EV_KEY, .code = KEY_5, .value = count % 2});
}

static void run_frame(struct reader_fixture *fixture, bool lamp)
{
    const struct lamp_names names = {{[LAMP_START1] = {"capslock"}}};
    input_backend_drain(fixture->backend, receive, fixture);
    input_backend_set_lamps(fixture->backend, &names, (struct lamps){.start = {lamp}});
    assert_string_equal(input_backend_lamp_fault(fixture->backend).chars, "");
    usleep(PAUSE_MICROSECONDS);
}

static void random_step(struct reader_fixture *fixture, struct fake_node *node, struct rng *rng)
{
    for (int edges = rng_int(rng, 0, 3); edges > 0; edges--)
        send_edge(fixture, node);
    if (rng_chance(rng, 0.02f)) {
        send_raw(node, (struct input_event){.type = EV_SYN, .code = SYN_DROPPED});
        fixture->overflows_sent++;
    }
    if (rng_chance(rng, 0.05f)) {
        fake_node_unplug(node);
        *node = fake_node_make(fixture->nodes++);
        fake_node_plug(node);
    }
    run_frame(fixture, rng_chance(rng, 0.5f));
}

TEST(every_edge_comes_once_and_in_order_while_devices_come_and_go_and_lamps_blink)
{
    for (uint64_t seed = 0; seed < 3; seed++) {
        struct rng rng = rng_seeded(seed, 0);
        struct reader_fixture fixture = {0};
        struct fake_node nodes[SOCKETS];
        for (int i = 0; i < SOCKETS; i++)
            nodes[i] = fake_node_make(fixture.nodes++);
        // This one is being read, into the ring alone, before udev has named it.
        fake_node_leave_open(&nodes[0]);
        fixture.backend = input_backend_create(&(struct error){0});
        assert_non_null(fixture.backend);
        for (int i = 0; i < SOCKETS; i++) {
            for (int edge = 0; edge < 20; edge++)
                send_edge(&fixture, &nodes[0]);
            fake_node_plug(&nodes[i]);
        }
        for (int step = 0; step < STEPS; step++)
            random_step(&fixture, &nodes[rng_int(&rng, 0, SOCKETS - 1)], &rng);

        for (int i = 0; i < SOCKETS; i++)
            fake_node_unplug(&nodes[i]);
        for (int i = 0; i < MOST_PAUSES && fixture.removals < fixture.nodes; i++)
            run_frame(&fixture, true);
        input_backend_destroy(fixture.backend);

        assert_int_equal(fixture.removals, fixture.nodes);
        assert_int_equal(fixture.overflows, fixture.overflows_sent);
        for (int i = 0; i < fixture.nodes; i++)
            assert_int_equal(fixture.of[i].received, fixture.of[i].sent);
    }
    assert_true(fake_lamp_writes > 0);
}

RUN_TESTS(
    cmocka_unit_test(every_edge_comes_once_and_in_order_while_devices_come_and_go_and_lamps_blink))
