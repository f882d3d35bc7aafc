// Credits the pulses of each coin line to its chute, once. After a crash the latest edges are
// recalled and counted afresh, and the stamp that was booked last says which pulses are new.
#include <linux/input.h>
#include <stdlib.h>
#include <string.h>

#include "controls/state.h"

// An older pulse is not recalled. If the books lack it, that is for another reason than a crash.
#define RECALL_TIME (120 * SECOND)
#define OVERFLOW_SHOWN (600 * SECOND)

// Stamps are the epoch plus microseconds. Those further apart than this are of different epochs.
#define STAMP_SPAN (86400 * SECOND / MICROSECOND)

// An encoder that reports without being touched has done so by then.
#define GREETING_TIME (5 * SECOND)

static int chute_of(const struct device *device, int contact)
{
    return action_chute(device->map.actions[contact]);
}

static bool rests_closed(const struct controls *controls, const struct device *device, int contact)
{
    const int chute = chute_of(device, contact);
    return chute >= 0 && controls->choices.closed_lines[chute].contact == contact &&
           seating_is_on(controls, &controls->choices.closed_lines[chute], device);
}

static void remember_rest(struct controls *controls, const struct device *device,
                          const struct coin_input *input)
{
    if (input->line.usual == rests_closed(controls, device, input->contact))
        return;
    controls->choices.closed_lines[chute_of(device, input->contact)] =
        input->line.usual ? seating_name_contact(controls, device, input->contact)
                          : (struct binding){0};
    controls->choices_changed = true;
}

static void count_pulse(struct controls *controls, const struct device *device,
                        const struct coin_input *input, nanos ended)
{
    const int chute = chute_of(device, input->contact);
    if (!ended || chute < 0)
        return;
    const int64_t stamp = device->info.epoch + ended / MICROSECOND;
    const int64_t booked = controls->booked_stamps[chute];
    if (ended < device->added_at - (booked < 0 ? 0 : RECALL_TIME) ||
        (stamp <= booked && booked < stamp + STAMP_SPAN))
        return;
    controls->panel.coin_pulses[chute]++;
    controls->latest_stamps[chute] = MAX(controls->latest_stamps[chute], stamp);
    remember_rest(controls, device, input);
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
    for (int chute = 0; chute < COIN_CHUTES; chute++) {
        const int contact = controls->choices.closed_lines[chute].contact;
        if (rests_closed(controls, device, contact) && !find_input(device, contact))
            return false; // it is the other line that is still open
    }
    return device->info.bus != BUS_HOST && time - device->added_at > GREETING_TIME &&
           llabs(time - device->first_heard_at) >= COIN_SETTLE_TIME;
}

static struct coin_input *add_input(const struct controls *controls, struct device *device,
                                    int contact, bool level, nanos time)
{
    // They are all taken only after many changes of binding.
    const int index = device->coin_input_count % COUNT_OF(device->coin_inputs);
    struct coin_input *input = &device->coin_inputs[index];
    device->coin_input_count = index + 1;
    *input = (struct coin_input){.contact = contact};

    const bool seen_open = device->first_heard_at && time - device->first_heard_at > COIN_PULSE_MAX;
    if (level && !seen_open && rests_closed(controls, device, contact)) {
        coin_line_start_closed(&input->line, is_end_of_unseen_pulse(controls, device, time), time);
        input->first_closed_at = time;
    }
    return input;
}

void chutes_edge(struct controls *controls, struct device *device, int contact, bool level,
                 nanos time)
{
    struct coin_input *input = find_input(device, contact);
    if (!input && chute_of(device, contact) >= 0)
        input = add_input(controls, device, contact, level, time);
    if (input)
        count_pulse(controls, device, input, coin_line_edge(&input->line, level, time));
}

// What made an encoder speak may come after the coin line in the same report.
void chutes_hear(struct device *device, int contact, nanos time)
{
    if (!device->first_heard_at || time < device->first_heard_at)
        device->first_heard_at = time;
    for (int i = 0; i < device->coin_input_count; i++) {
        struct coin_input *input = &device->coin_inputs[i];
        if (input->contact != contact && input->first_closed_at &&
            llabs(time - input->first_closed_at) < COIN_SETTLE_TIME)
            coin_line_start_closed(&input->line, false, time);
    }
}

void chutes_wait(struct controls *controls, struct device *device, nanos now)
{
    for (int i = 0; i < device->coin_input_count; i++) {
        struct coin_input *input = &device->coin_inputs[i];
        count_pulse(controls, device, input, coin_line_wait(&input->line, now));
    }
}

void chutes_overflow(struct controls *controls, struct device *device, nanos time)
{
    const uint8_t *actions = device->map.actions;
    if (memchr(actions, ACTION_COIN1, CONTACT_COUNT) ||
        memchr(actions, ACTION_COIN2, CONTACT_COUNT))
        controls->coin_notice = (struct notice){
            text_format("Coin pulses may have been lost: the queue of %s overflowed",
                        device->info.name),
            time + OVERFLOW_SHOWN};
}

struct text chutes_fault(const struct controls *controls)
{
    for (int i = 0; i < controls->device_count; i++) {
        const struct device *device = controls->devices[i];
        for (int j = 0; j < device->coin_input_count; j++) {
            const int chute = chute_of(device, device->coin_inputs[j].contact);
            if (chute >= 0 && coin_line_is_stuck(&device->coin_inputs[j].line, controls->now))
                return text_format("Coin line %d is stuck: check the acceptor and its wire",
                                   chute + 1);
        }
    }
    return controls->now < controls->coin_notice.until ? controls->coin_notice.text
                                                       : (struct text){0};
}
