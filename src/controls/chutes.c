// Credits the pulses of each coin line to its chute, once. After a crash the latest edges are
// recalled and counted afresh, and the stamp that was booked last says which pulses are new.
#include <linux/input.h>
#include <stdlib.h>
#include <string.h>

#include "controls/state.h"

// An older pulse is not recalled. If the books lack it, that is for another reason than a crash.
#define RECOVERY_TIME (120 * SECOND)
#define FAULT_SHOWN (600 * SECOND)

// Stamps are the epoch plus microseconds. Those further apart than this are of different epochs.
#define PULSE_TIME_SPAN (86400 * SECOND / MICROSECOND)

// An encoder that reports without being touched has done so by then.
#define FIRST_REPORT_TIME (5 * SECOND)

// How long an edge may be on its way from the kernel to here.
#define DELIVERY_TIME (30 * MILLISECOND)

static int chute_of(const struct device *device, int code)
{
    return action_chute(device->map.actions[code]);
}

static bool is_coin_input(const struct device *device, int code)
{
    return chute_of(device, code) >= 0 || device->map.actions[code] == ACTION_REFUSED;
}

static bool rests_closed(const struct controls *controls, const struct device *device, int code)
{
    if (chute_of(device, code) < 0)
        return false;
    const struct binding *line =
        &controls->saved.closed_lines[device->map.actions[code] - ACTION_COIN1];
    return line->code == code && seating_is_on(controls, line, device);
}

static void remember_rest(struct controls *controls, const struct device *device, int code,
                          bool closed)
{
    if (chute_of(device, code) < 0 || closed == rests_closed(controls, device, code))
        return;
    controls->saved.closed_lines[device->map.actions[code] - ACTION_COIN1] =
        closed ? seating_name_input_code(controls, device, code) : (struct binding){0};
    controls->saved_changed = true;
}

static int64_t pulse_time_of(const struct device *device, nanos time)
{
    return device->info.epoch + time / MICROSECOND;
}

static bool covers(int64_t latest, int64_t pulse_time)
{
    return pulse_time <= latest && latest < pulse_time + PULSE_TIME_SPAN;
}

// Keeps the next process from booking what has happened up to then.
static void dismiss(struct controls *controls, const struct device *device, nanos time)
{
    if (covers(controls->saved.dismissed_pulse_time, pulse_time_of(device, time)))
        return;
    controls->saved.dismissed_pulse_time = pulse_time_of(device, time);
    controls->saved_changed = true;
}

static bool is_new(const struct controls *controls, const struct device *device, int chute,
                   nanos ended)
{
    const int64_t pulse_time = pulse_time_of(device, ended),
                  booked = controls->booked_pulse_times[MAX(chute, 0)];
    return ended >= device->added_at - (booked < 0 ? 0 : RECOVERY_TIME) &&
           !(chute >= 0 && covers(booked, pulse_time)) &&
           !(ended < device->added_at && covers(controls->dismissed_pulse_time, pulse_time));
}

void chutes_release(struct controls *controls, struct pending_pulses *pending)
{
    for (int chute = 0; chute < COIN_CHUTES; chute++) {
        controls->input.coin_pulses[chute] += pending->pulses[chute];
        controls->latest_pulse_times[chute] =
            MAX(controls->latest_pulse_times[chute], pending->pulse_times[chute]);
    }
    controls->input.stray_coin_pulses += pending->stray_pulses;
    if (pending->stray_pulses)
        controls->coin_fault =
            (struct timed_fault){pending->stray_fault, controls->now + FAULT_SHOWN};
    *pending = (struct pending_pulses){0};
}

static struct text stray_fault(const struct device *device, int code)
{
    if (device->default_keymap.actions[code] == ACTION_REFUSED && device->profile &&
        *device->profile->note.chars)
        return device->profile->note;
    return text_format("Coin pulses gave no credit, since %s on %s is not bound",
                       input_code_name(code).chars, device->info.name);
}

static void count_pulse(struct controls *controls, struct device *device,
                        const struct coin_input *coin, nanos ended)
{
    if (!ended || !is_coin_input(device, coin->code))
        return;
    const int chute = chute_of(device, coin->code);
    if (!is_new(controls, device, chute, ended))
        return;
    if (controls->testing_coins || coin->typed || chute < 0)
        dismiss(controls, device, ended);
    if (controls->testing_coins || (coin->typed && !controls->typing))
        return;

    struct pending_pulses plain = {0};
    const bool brief = coin->code < COUNT_OF(device->burst.seen) && device->burst.seen[coin->code];
    struct pending_pulses *pulses = coin->typed ? &device->in_typing
                                    : brief     ? &device->in_burst
                                                : &plain;
    if (chute >= 0) {
        pulses->pulses[chute]++;
        pulses->pulse_times[chute] = pulse_time_of(device, ended);
    } else {
        pulses->stray_pulses++;
        pulses->stray_fault = stray_fault(device, coin->code);
    }
    chutes_release(controls, &plain);
    remember_rest(controls, device, coin->code, coin->line.usual);
}

static struct coin_input *find_coin_input(struct device *device, int code)
{
    for (int i = 0; i < device->coin_input_count; i++)
        if (device->coin_inputs[i].code == code)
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
        const int code = controls->saved.closed_lines[i].code;
        if (rests_closed(controls, device, code) && !find_coin_input(device, code))
            return false; // it is the other line that is still open
    }
    return device->info.bus != BUS_HOST &&
           (device->info.inherited || time - device->added_at > FIRST_REPORT_TIME) &&
           llabs(time - device->first_event_at) >= COIN_SETTLE_TIME;
}

static struct coin_input *add_coin_input(struct device *device, int code)
{
    // They are all taken only after many changes of binding.
    const int index = device->coin_input_count % COUNT_OF(device->coin_inputs);
    device->coin_input_count = index + 1;
    device->coin_inputs[index] = (struct coin_input){.code = code};
    return &device->coin_inputs[index];
}

static void start_closed(struct controls *controls, const struct device *device,
                         struct coin_input *coin, bool ends_pulse, nanos time)
{
    coin_line_start_closed(&coin->line, ends_pulse, time);
    if (!ends_pulse)
        dismiss(controls, device, time);
}

static void take_level(struct controls *controls, struct device *device, int code, bool level,
                       const struct coin_edge *edge)
{
    const nanos time = edge->event.time;
    struct coin_input *coin = find_coin_input(device, code);
    if (!coin && is_coin_input(device, code)) {
        coin = add_coin_input(device, code);
        const bool seen_open =
            device->first_event_at && time - device->first_event_at > COIN_PULSE_MAX;
        if (level && !seen_open && rests_closed(controls, device, code)) {
            start_closed(controls, device, coin, is_end_of_unseen_pulse(controls, device, time),
                         time);
            coin->first_closed_at = time;
        }
    }
    if (!coin)
        return;
    count_pulse(controls, device, coin, coin_line_edge(&coin->line, level, time));
    if (level)
        coin->typed = edge->typed;
}

// What made an encoder speak may come after the coin line in the same report.
static void note_event(struct controls *controls, struct device *device, int code, nanos time)
{
    if (!device->first_event_at || time < device->first_event_at)
        device->first_event_at = time;
    for (int i = 0; i < device->coin_input_count; i++) {
        struct coin_input *coin = &device->coin_inputs[i];
        if (coin->code != code && coin->first_closed_at &&
            llabs(time - coin->first_closed_at) < COIN_SETTLE_TIME)
            start_closed(controls, device, coin, false, time);
    }
}

// Every edge of the device up to `time` must have been taken.
static void settle(struct controls *controls, struct device *device, nanos time)
{
    for (int i = 0; i < device->coin_input_count; i++) {
        struct coin_input *coin = &device->coin_inputs[i];
        count_pulse(controls, device, coin, coin_line_wait(&coin->line, time));
    }
    if (!barcode_burst_is_over(&device->burst, time))
        return;
    if (barcode_is_scan(&device->burst))
        device->in_burst = (struct pending_pulses){0};
    chutes_release(controls, &device->in_burst);
    device->burst = (struct barcode_burst){0};
}

static void take_key(struct controls *controls, struct device *device, const struct coin_edge *edge)
{
    const struct device_event *event = &edge->event;
    settle(controls, device, event->time);
    if (device->is_keyboard)
        barcode_edge(&device->burst, event->code, event->value, event->time);
    take_level(controls, device, event->code, event->value, edge);
    note_event(controls, device, event->code, event->time);
}

static void take_axis(struct controls *controls, struct device *device,
                      const struct coin_edge *edge)
{
    const struct device_event *event = &edge->event;
    int heard = input_code_of_axis(event->code, true);
    for (int positive = 0; positive < 2; positive++) {
        const int code = input_code_of_axis(event->code, positive);
        const struct coin_input *coin = find_coin_input(device, code);
        const bool closed = coin && coin->line.raw;
        if (axis_closes(&device->info.axes[event->code], event->value, positive, closed) !=
            closed) {
            take_level(controls, device, code, !closed, edge);
            heard = code;
        }
    }
    note_event(controls, device, heard, event->time);
}

static void take_overflow(struct controls *controls, const struct device *device, nanos time)
{
    for (int code = 0; code < INPUT_CODE_COUNT; code++)
        if (chute_of(device, code) >= 0)
            controls->coin_fault = (struct timed_fault){
                text_format("Coin pulses may have been lost: the queue of %s overflowed",
                            device->info.name),
                time + FAULT_SHOWN};
}

void chutes_take(struct controls *controls, struct device *device, const struct coin_edge *edge)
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

void chutes_learn_rest(struct controls *controls, struct device *device, int code)
{
    struct coin_input *coin = find_coin_input(device, code);
    if (coin)
        *coin = (struct coin_input){.code = code};
    if (device->closed[code])
        coin_line_start_closed(&(coin ? coin : add_coin_input(device, code))->line, false,
                               controls->now);
    remember_rest(controls, device, code, device->closed[code]);
    dismiss(controls, device, controls->now);
}

struct text chutes_fault(const struct controls *controls)
{
    for (int i = 0; i < controls->device_count; i++) {
        const struct device *device = controls->devices[i];
        for (int j = 0; j < device->coin_input_count; j++) {
            const enum action action = device->map.actions[device->coin_inputs[j].code];
            if (action_chute(action) >= 0 &&
                coin_line_is_stuck(&device->coin_inputs[j].line, controls->now))
                return text_format("Coin line %d is stuck: check the acceptor and its wire",
                                   action - ACTION_COIN1 + 1);
        }
    }
    return controls->now < controls->coin_fault.until ? controls->coin_fault.text
                                                      : (struct text){0};
}
