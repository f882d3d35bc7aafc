#include "controls/chutes.h"

#include <linux/input.h>
#include <stdlib.h>

#include "controls/device_list.h"

// An older recalled pulse is not counted: if the books lack it, a crash is not the reason.
#define RECOVERY_TIME (120 * SECOND)
#define FAULT_SHOWN (600 * SECOND)

// Pulse times that are further apart than this belong to different epochs.
#define PULSE_TIME_SPAN (86400 * SECOND / MICROSECOND)

// An encoder that reports its state unprompted does so within this time of being found.
#define FIRST_REPORT_TIME (5 * SECOND)

// How long an edge may be on its way from the kernel to here.
#define DELIVERY_TIME (30 * MILLISECOND)

// A hand holds a key for longer, and a barcode reader pauses for less between its keys.
#define BURST_PRESS_MAX (40 * MILLISECOND)
#define BURST_PAUSE_MAX (50 * MILLISECOND)
enum { SCAN_KEYS_MIN = 3 };

static int chute_of(const struct device *device, int code)
{
    return action_chute(device->keymap.actions[code]);
}

static bool is_coin_input(const struct device *device, int code)
{
    return chute_of(device, code) >= 0 || device->keymap.actions[code] == ACTION_REFUSED;
}

static bool rests_closed(const struct chutes *chutes, const struct device *device, int code)
{
    if (chute_of(device, code) < 0)
        return false;
    const struct binding *line =
        &chutes->devices->saved->closed_lines[device->keymap.actions[code] - ACTION_COIN1];
    return line->code == code && device_list_has_binding(chutes->devices, line, device);
}

static void remember_rest(struct chutes *chutes, const struct device *device, int code, bool closed)
{
    if (chute_of(device, code) < 0 || closed == rests_closed(chutes, device, code))
        return;
    chutes->devices->saved->closed_lines[device->keymap.actions[code] - ACTION_COIN1] =
        closed ? device_list_binding(chutes->devices, device, code) : (struct binding){0};
    chutes->devices->saved->changed = true;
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
static void dismiss(struct chutes *chutes, const struct device *device, nanos time)
{
    if (covers(chutes->devices->saved->dismissed_pulse_time, pulse_time_of(device, time)))
        return;
    chutes->devices->saved->dismissed_pulse_time = pulse_time_of(device, time);
    chutes->devices->saved->changed = true;
}

static bool is_new(const struct chutes *chutes, const struct device *device, int chute, nanos ended)
{
    const int64_t pulse_time = pulse_time_of(device, ended),
                  booked = chutes->booked_pulse_times[MAX(chute, 0)];
    return ended >= device->added_at - (booked < 0 ? 0 : RECOVERY_TIME) &&
           !(chute >= 0 && covers(booked, pulse_time)) &&
           !(ended < device->added_at && covers(chutes->dismissed_pulse_time, pulse_time));
}

static void set_fault(struct chutes *chutes, struct text fault, nanos time)
{
    chutes->fault = fault;
    chutes->fault_until = time + FAULT_SHOWN;
}

static void release(struct chutes *chutes, struct pending_pulses *pending)
{
    for (int chute = 0; chute < COIN_CHUTES; chute++) {
        chutes->input->coin_pulses[chute] += pending->pulses[chute];
        chutes->latest_pulse_times[chute] =
            MAX(chutes->latest_pulse_times[chute], pending->pulse_times[chute]);
    }
    chutes->input->stray_coin_pulses += pending->unbound_pulses;
    if (pending->unbound_pulses)
        set_fault(chutes, pending->unbound_fault, chutes->now);
    *pending = (struct pending_pulses){0};
}

static struct text unbound_fault(const struct device *device, int code)
{
    if (device->default_keymap.actions[code] == ACTION_REFUSED && device->profile &&
        *device->profile->note.chars)
        return device->profile->note;
    return text_format("Coin pulses gave no credit, since %s on %s is not bound",
                       input_code_name(code).chars, device->info.name);
}

static void count_pulse(struct chutes *chutes, struct device *device, const struct coin_input *coin,
                        nanos ended)
{
    if (!ended || !is_coin_input(device, coin->code))
        return;
    const int chute = chute_of(device, coin->code);
    if (!is_new(chutes, device, chute, ended))
        return;
    if (chutes->testing || coin->typed || chute < 0)
        dismiss(chutes, device, ended);
    if (chutes->testing || (coin->typed && !chutes->typing))
        return;

    struct pending_pulses plain = {0};
    const bool brief =
        coin->code < COUNT_OF(device->coins.burst.seen) && device->coins.burst.seen[coin->code];
    struct pending_pulses *pulses = coin->typed ? &device->coins.in_typing
                                    : brief     ? &device->coins.in_burst
                                                : &plain;
    if (chute >= 0) {
        pulses->pulses[chute]++;
        pulses->pulse_times[chute] = pulse_time_of(device, ended);
    } else {
        pulses->unbound_pulses++;
        pulses->unbound_fault = unbound_fault(device, coin->code);
    }
    release(chutes, &plain);
    remember_rest(chutes, device, coin->code, coin->line.usual);
}

static struct coin_input *find_coin_input(struct device *device, int code)
{
    for (int i = 0; i < device->coins.count; i++)
        if (device->coins.inputs[i].code == code)
            return &device->coins.inputs[i];
    return NULL;
}

// Many encoders send no report until something changes, and until then the kernel takes every line
// to be open. On a normally closed line it therefore drops the edge that begins the first pulse,
// and we see only its end. The same edge comes with no coin when anything else causes the first
// report. A GPIO pin (BUS_HOST) is read from the start, and hides no edge.
static bool is_end_of_unseen_pulse(const struct chutes *chutes, struct device *device, nanos time)
{
    for (int i = 0; i < COIN_INPUTS; i++) {
        const int code = chutes->devices->saved->closed_lines[i].code;
        if (rests_closed(chutes, device, code) && !find_coin_input(device, code))
            return false; // the report was caused by another closed line opening
    }
    return device->info.bus != BUS_HOST &&
           (device->info.inherited || time - device->added_at > FIRST_REPORT_TIME) &&
           llabs(time - device->coins.first_event_at) >= COIN_SETTLE_TIME;
}

static struct coin_input *add_coin_input(struct device *device, int code)
{
    // The array fills only after many changes of binding, and then starts over.
    const int index = device->coins.count % COUNT_OF(device->coins.inputs);
    device->coins.count = index + 1;
    device->coins.inputs[index] = (struct coin_input){.code = code};
    return &device->coins.inputs[index];
}

static void start_closed(struct chutes *chutes, const struct device *device,
                         struct coin_input *coin, bool ends_pulse, nanos time)
{
    coin_line_start_closed(&coin->line, ends_pulse, time);
    if (!ends_pulse)
        dismiss(chutes, device, time);
}

static void take_level(struct chutes *chutes, struct device *device, int code, bool level,
                       const struct coin_edge *edge)
{
    const nanos time = edge->event.time;
    struct coin_input *coin = find_coin_input(device, code);
    if (!coin && is_coin_input(device, code)) {
        coin = add_coin_input(device, code);
        const bool seen_open =
            device->coins.first_event_at && time - device->coins.first_event_at > COIN_PULSE_MAX;
        if (level && !seen_open && rests_closed(chutes, device, code)) {
            start_closed(chutes, device, coin, is_end_of_unseen_pulse(chutes, device, time), time);
            coin->first_closed_at = time;
        }
    }
    if (!coin)
        return;
    count_pulse(chutes, device, coin, coin_line_edge(&coin->line, level, time));
    if (level)
        coin->typed = edge->typed;
}

// If a closed line's first edge is followed by another in the same report, that other caused the
// report, and the edge was no coin.
static void note_event(struct chutes *chutes, struct device *device, int code, nanos time)
{
    if (!device->coins.first_event_at || time < device->coins.first_event_at)
        device->coins.first_event_at = time;
    for (int i = 0; i < device->coins.count; i++) {
        struct coin_input *coin = &device->coins.inputs[i];
        if (coin->code != code && coin->first_closed_at &&
            llabs(time - coin->first_closed_at) < COIN_SETTLE_TIME)
            start_closed(chutes, device, coin, false, time);
    }
}

static void barcode_edge(struct barcode_burst *burst, int key, bool down, nanos time)
{
    // A reader may hold Shift across several capitals.
    if (key >= COUNT_OF(burst->seen) || key == KEY_LEFTSHIFT)
        return;
    burst->last_edge_at = time;
    if (down) {
        burst->pressed_at[key] = time;
    } else if (time - burst->pressed_at[key] >= BURST_PRESS_MAX) {
        burst->by_hand = true;
    } else {
        burst->presses++;
        burst->distinct += !burst->seen[key];
        burst->seen[key] = true;
    }
}

// A reader sends several different keys, or ends with Enter or Tab. An acceptor repeats one key.
static bool barcode_is_scan(const struct barcode_burst *burst)
{
    const bool terminated =
        burst->seen[KEY_ENTER] || burst->seen[KEY_KPENTER] || burst->seen[KEY_TAB];
    return !burst->by_hand && (terminated ? burst->presses : burst->distinct) >= SCAN_KEYS_MIN;
}

// Every edge of the device up to `time` must have been taken.
static void settle(struct chutes *chutes, struct device *device, nanos time)
{
    for (int i = 0; i < device->coins.count; i++) {
        struct coin_input *coin = &device->coins.inputs[i];
        count_pulse(chutes, device, coin, coin_line_wait(&coin->line, time));
    }
    struct barcode_burst *burst = &device->coins.burst;
    if (!burst->by_hand && (!burst->last_edge_at || time - burst->last_edge_at <= BURST_PAUSE_MAX))
        return;
    if (barcode_is_scan(burst))
        device->coins.in_burst = (struct pending_pulses){0};
    release(chutes, &device->coins.in_burst);
    *burst = (struct barcode_burst){0};
}

static void take_key(struct chutes *chutes, struct device *device, const struct coin_edge *edge)
{
    const struct device_event *event = &edge->event;
    settle(chutes, device, event->time);
    if (device->is_keyboard)
        barcode_edge(&device->coins.burst, event->code, event->value, event->time);
    take_level(chutes, device, event->code, event->value, edge);
    note_event(chutes, device, event->code, event->time);
}

static void take_axis(struct chutes *chutes, struct device *device, const struct coin_edge *edge)
{
    const struct device_event *event = &edge->event;
    int changed = input_code_of_axis(event->code, true);
    for (int positive = 0; positive < 2; positive++) {
        const int code = input_code_of_axis(event->code, positive);
        const struct coin_input *coin = find_coin_input(device, code);
        const bool closed = coin && coin->line.raw;
        if (axis_is_pressed(&device->info.axes[event->code], event->value, positive, closed) !=
            closed) {
            take_level(chutes, device, code, !closed, edge);
            changed = code;
        }
    }
    note_event(chutes, device, changed, event->time);
}

static void take_overflow(struct chutes *chutes, const struct device *device, nanos time)
{
    for (int code = 0; code < INPUT_CODE_COUNT; code++)
        if (chute_of(device, code) >= 0)
            set_fault(chutes,
                      text_format("Coin pulses may have been lost: the queue of %s overflowed",
                                  device->info.name),
                      time);
}

void chutes_take(struct chutes *chutes, struct device *device, const struct coin_edge *edge)
{
    if (edge->event.type == EVENT_KEY)
        take_key(chutes, device, edge);
    else if (edge->event.type == EVENT_AXIS)
        take_axis(chutes, device, edge);
    else
        take_overflow(chutes, device, edge->event.time);
}

void chutes_wait(struct chutes *chutes, struct device *device, nanos now)
{
    settle(chutes, device, now - DELIVERY_TIME);
}

void chutes_learn_rest(struct chutes *chutes, struct device *device, int code)
{
    struct coin_input *coin = find_coin_input(device, code);
    if (coin)
        *coin = (struct coin_input){.code = code};
    if (device->closed[code])
        coin_line_start_closed(&(coin ? coin : add_coin_input(device, code))->line, false,
                               chutes->now);
    remember_rest(chutes, device, code, device->closed[code]);
    dismiss(chutes, device, chutes->now);
}

void chutes_end_typing(struct chutes *chutes, struct device *device, bool were_coins)
{
    if (were_coins)
        release(chutes, &device->coins.in_typing);
    device->coins.in_typing = (struct pending_pulses){0};
    for (int i = 0; were_coins && i < device->coins.count; i++)
        device->coins.inputs[i].typed = false; // a pulse may be under way
}

struct text chutes_fault(const struct chutes *chutes)
{
    for (int i = 0; i < chutes->devices->count; i++) {
        const struct device *device = chutes->devices->items[i];
        for (int j = 0; j < device->coins.count; j++) {
            const enum action action = device->keymap.actions[device->coins.inputs[j].code];
            if (action_chute(action) >= 0 &&
                coin_line_is_stuck(&device->coins.inputs[j].line, chutes->now))
                return text_format("Coin line %d is stuck: check the acceptor and its wire",
                                   action - ACTION_COIN1 + 1);
        }
    }
    return chutes->now < chutes->fault_until ? chutes->fault : (struct text){0};
}
