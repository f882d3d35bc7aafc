// Credits the pulses of each coin line to its chute, once. After a crash the latest edges are
// recalled and counted afresh, and the stamp that was booked last says which pulses are new.
#include <linux/input.h>
#include <stdlib.h>
#include <string.h>

#include "controls/state.h"

// An older pulse is not recalled. If the books lack it, that is for another reason than a crash.
#define RECALL_TIME (120 * SECOND)
#define FAULT_SHOWN (600 * SECOND)

// Stamps are the epoch plus microseconds. Those further apart than this are of different epochs.
#define STAMP_SPAN (86400 * SECOND / MICROSECOND)

// An encoder that reports without being touched has done so by then.
#define GREETING_TIME (5 * SECOND)

// How long an edge may be on its way from the kernel to here.
#define DELIVERY_TIME (30 * MILLISECOND)

static int chute_of(const struct device *device, int contact)
{
    return action_chute(device->map.actions[contact]);
}

static bool is_coin_input(const struct device *device, int contact)
{
    return chute_of(device, contact) >= 0 || device->map.actions[contact] == ACTION_REFUSED;
}

static bool rests_closed(const struct controls *controls, const struct device *device, int contact)
{
    if (chute_of(device, contact) < 0)
        return false;
    const struct binding *line =
        &controls->choices.closed_lines[device->map.actions[contact] - ACTION_COIN1];
    return line->contact == contact && seating_is_on(controls, line, device);
}

static void remember_rest(struct controls *controls, const struct device *device, int contact,
                          bool closed)
{
    if (chute_of(device, contact) < 0 || closed == rests_closed(controls, device, contact))
        return;
    controls->choices.closed_lines[device->map.actions[contact] - ACTION_COIN1] =
        closed ? seating_name_contact(controls, device, contact) : (struct binding){0};
    controls->choices_changed = true;
}

static int64_t stamp_of(const struct device *device, nanos time)
{
    return device->info.epoch + time / MICROSECOND;
}

static bool covers(int64_t latest, int64_t stamp)
{
    return stamp <= latest && latest < stamp + STAMP_SPAN;
}

// Keeps the next process from booking what has happened up to then.
static void dismiss(struct controls *controls, const struct device *device, nanos time)
{
    if (covers(controls->choices.dismissed_stamp, stamp_of(device, time)))
        return;
    controls->choices.dismissed_stamp = stamp_of(device, time);
    controls->choices_changed = true;
}

static bool is_new(const struct controls *controls, const struct device *device, int chute,
                   nanos ended)
{
    const int64_t stamp = stamp_of(device, ended), booked = controls->booked_stamps[MAX(chute, 0)];
    return ended >= device->added_at - (booked < 0 ? 0 : RECALL_TIME) &&
           !(chute >= 0 && covers(booked, stamp)) &&
           !(ended < device->added_at && covers(controls->dismissed_stamp, stamp));
}

void chutes_release(struct controls *controls, struct withheld *withheld)
{
    for (int chute = 0; chute < COIN_CHUTES; chute++) {
        controls->panel.coin_pulses[chute] += withheld->pulses[chute];
        controls->latest_stamps[chute] =
            MAX(controls->latest_stamps[chute], withheld->stamps[chute]);
    }
    controls->panel.stray_coin_pulses += withheld->stray_pulses;
    if (withheld->stray_pulses)
        controls->coin_notice = (struct notice){withheld->stray_fault, controls->now + FAULT_SHOWN};
    *withheld = (struct withheld){0};
}

static struct text stray_fault(const struct device *device, int contact)
{
    if (device->own_map.actions[contact] == ACTION_REFUSED && device->profile &&
        *device->profile->note.chars)
        return device->profile->note;
    return text_format("Coin pulses gave no credit, since %s on %s is not bound",
                       contact_name(contact).chars, device->info.name);
}

static void count_pulse(struct controls *controls, struct device *device,
                        const struct coin_input *input, nanos ended)
{
    if (!ended || !is_coin_input(device, input->contact))
        return;
    const int chute = chute_of(device, input->contact);
    if (!is_new(controls, device, chute, ended))
        return;
    if (controls->testing_coins || input->typed || chute < 0)
        dismiss(controls, device, ended);
    if (controls->testing_coins || (input->typed && !controls->typing))
        return;

    struct withheld plain = {0};
    const bool brief =
        input->contact < COUNT_OF(device->burst.seen) && device->burst.seen[input->contact];
    struct withheld *pulses = input->typed ? &device->in_typing
                              : brief      ? &device->in_burst
                                           : &plain;
    if (chute >= 0) {
        pulses->pulses[chute]++;
        pulses->stamps[chute] = stamp_of(device, ended);
    } else {
        pulses->stray_pulses++;
        pulses->stray_fault = stray_fault(device, input->contact);
    }
    chutes_release(controls, &plain);
    remember_rest(controls, device, input->contact, input->line.usual);
}

static struct coin_input *find_input(struct device *device, int contact)
{
    for (int i = 0; i < device->coin_input_count; i++)
        if (device->coin_inputs[i].contact == contact)
            return &device->coin_inputs[i];
    return NULL;
}

// Many encoders say nothing until something changes, and until then the kernel takes every line to
// be open. So it drops the edge that begins the first pulse on a closed line, and the first that we
// see is that pulse's end. But the same edge comes with no coin when anything else makes the
// encoder speak, and must then pay nothing. A GPIO pin (BUS_HOST) is read from the start, and hides
// no edge.
static bool is_end_of_unseen_pulse(const struct controls *controls, struct device *device,
                                   nanos time)
{
    for (int i = 0; i < COIN_INPUTS; i++) {
        const int contact = controls->choices.closed_lines[i].contact;
        if (rests_closed(controls, device, contact) && !find_input(device, contact))
            return false; // it is the other line that is still open
    }
    return device->info.bus != BUS_HOST &&
           (device->info.inherited || time - device->added_at > GREETING_TIME) &&
           llabs(time - device->first_heard_at) >= COIN_SETTLE_TIME;
}

static struct coin_input *add_input(struct device *device, int contact)
{
    // They are all taken only after many changes of binding.
    const int index = device->coin_input_count % COUNT_OF(device->coin_inputs);
    device->coin_input_count = index + 1;
    device->coin_inputs[index] = (struct coin_input){.contact = contact};
    return &device->coin_inputs[index];
}

static void start_closed(struct controls *controls, const struct device *device,
                         struct coin_input *input, bool ends_pulse, nanos time)
{
    coin_line_start_closed(&input->line, ends_pulse, time);
    if (!ends_pulse)
        dismiss(controls, device, time);
}

static void take_level(struct controls *controls, struct device *device, int contact, bool level,
                       const struct edge *edge)
{
    const nanos time = edge->event.time;
    struct coin_input *input = find_input(device, contact);
    if (!input && is_coin_input(device, contact)) {
        input = add_input(device, contact);
        const bool seen_open =
            device->first_heard_at && time - device->first_heard_at > COIN_PULSE_MAX;
        if (level && !seen_open && rests_closed(controls, device, contact)) {
            start_closed(controls, device, input, is_end_of_unseen_pulse(controls, device, time),
                         time);
            input->first_closed_at = time;
        }
    }
    if (!input)
        return;
    count_pulse(controls, device, input, coin_line_edge(&input->line, level, time));
    if (level)
        input->typed = edge->typed;
}

// What made an encoder speak may come after the coin line in the same report.
static void hear(struct controls *controls, struct device *device, int contact, nanos time)
{
    if (!device->first_heard_at || time < device->first_heard_at)
        device->first_heard_at = time;
    for (int i = 0; i < device->coin_input_count; i++) {
        struct coin_input *input = &device->coin_inputs[i];
        if (input->contact != contact && input->first_closed_at &&
            llabs(time - input->first_closed_at) < COIN_SETTLE_TIME)
            start_closed(controls, device, input, false, time);
    }
}

// Every edge of the device up to `time` must have been taken.
static void settle(struct controls *controls, struct device *device, nanos time)
{
    for (int i = 0; i < device->coin_input_count; i++) {
        struct coin_input *input = &device->coin_inputs[i];
        count_pulse(controls, device, input, coin_line_wait(&input->line, time));
    }
    if (!burst_is_over(&device->burst, time))
        return;
    if (burst_is_scan(&device->burst))
        device->in_burst = (struct withheld){0};
    chutes_release(controls, &device->in_burst);
    device->burst = (struct burst){0};
}

static void take_key(struct controls *controls, struct device *device, const struct edge *edge)
{
    const struct event *event = &edge->event;
    settle(controls, device, event->time);
    if (device->is_keyboard)
        burst_edge(&device->burst, event->code, event->value, event->time);
    take_level(controls, device, event->code, event->value, edge);
    hear(controls, device, event->code, event->time);
}

static void take_axis(struct controls *controls, struct device *device, const struct edge *edge)
{
    const struct event *event = &edge->event;
    int heard = contact_of_axis(event->code, true);
    for (int positive = 0; positive < 2; positive++) {
        const int contact = contact_of_axis(event->code, positive);
        const struct coin_input *input = find_input(device, contact);
        const bool closed = input && input->line.raw;
        if (axis_closes(&device->info.axes[event->code], event->value, positive, closed) !=
            closed) {
            take_level(controls, device, contact, !closed, edge);
            heard = contact;
        }
    }
    hear(controls, device, heard, event->time);
}

static void take_overflow(struct controls *controls, const struct device *device, nanos time)
{
    for (int contact = 0; contact < CONTACT_COUNT; contact++)
        if (chute_of(device, contact) >= 0)
            controls->coin_notice = (struct notice){
                text_format("Coin pulses may have been lost: the queue of %s overflowed",
                            device->info.name),
                time + FAULT_SHOWN};
}

void chutes_take(struct controls *controls, struct device *device, const struct edge *edge)
{
    if (edge->event.type == EVENT_KEY)
        take_key(controls, device, edge);
    else if (edge->event.type == EVENT_AXIS)
        take_axis(controls, device, edge);
    else
        take_overflow(controls, device, edge->event.time);
}

void chutes_wait(struct controls *controls, struct device *device, nanos now)
{
    settle(controls, device, now - DELIVERY_TIME);
}

void chutes_learn_rest(struct controls *controls, struct device *device, int contact)
{
    struct coin_input *input = find_input(device, contact);
    if (input)
        *input = (struct coin_input){.contact = contact};
    if (device->closed[contact])
        coin_line_start_closed(&(input ? input : add_input(device, contact))->line, false,
                               controls->now);
    remember_rest(controls, device, contact, device->closed[contact]);
    dismiss(controls, device, controls->now);
}

struct text chutes_fault(const struct controls *controls)
{
    for (int i = 0; i < controls->device_count; i++) {
        const struct device *device = controls->devices[i];
        for (int j = 0; j < device->coin_input_count; j++) {
            const enum action action = device->map.actions[device->coin_inputs[j].contact];
            if (action_chute(action) >= 0 &&
                coin_line_is_stuck(&device->coin_inputs[j].line, controls->now))
                return text_format("Coin line %d is stuck: check the acceptor and its wire",
                                   action - ACTION_COIN1 + 1);
        }
    }
    return controls->now < controls->coin_notice.until ? controls->coin_notice.text
                                                       : (struct text){0};
}
