#include "cabinet/service_entry.h"

#include "cabinet/credits.h"

enum { HOLD_TICKS = 5 * TICKS_PER_SECOND, TOGETHER_TICKS = TICKS_FROM_MS(100) };

// In a set of switches, above the fingers' bits, each player has one for each button and one for
// the stick.
enum { BITS_PER_PAD = 4 };
static_assert(MAX_FINGERS + MAX_PLAYERS * BITS_PER_PAD <= 64, "the switches fit a uint64_t");

static const float CORNER_UNITS = 72;

struct switches {
    uint64_t held, pressed;
    uint64_t buttons; // which of the bits are buttons, as opposed to fingers and directions
    uint64_t corners; // which are fingers in a corner
};

static bool is_in_corner(struct rect screen, vec2 at)
{
    return fminf(at.x, 1 - at.x) * screen.width < CORNER_UNITS &&
           fminf(at.y, 1 - at.y) * screen.height < CORNER_UNITS;
}

static uint64_t pad_switches(unsigned buttons)
{
    return (buttons & BUTTONS_PUSH) | (buttons & ~BUTTONS_PUSH ? 1 << (BITS_PER_PAD - 1) : 0);
}

static struct switches read_switches(const struct cabinet *cabinet, const struct input_frame *input)
{
    const struct rect screen = scene_screen(cabinet).bounds;
    struct switches all = {0};
    for (int i = 0; i < MAX_FINGERS; i++) {
        const struct finger *finger = &input->fingers[i];
        all.held |= (uint64_t)finger->held << i;
        all.pressed |= (uint64_t)finger->pressed << i;
        all.corners |= (uint64_t)is_in_corner(screen, finger->at) << i;
    }
    for (int i = 0; i < MAX_PLAYERS; i++) {
        const int shift = MAX_FINGERS + i * BITS_PER_PAD;
        all.held |= pad_switches(input->pads[i].held) << shift;
        all.pressed |= pad_switches(input->pads[i].pressed) << shift;
        all.buttons |= (uint64_t)BUTTONS_PUSH << shift;
    }
    return all;
}

static void follow_hold(struct cabinet *cabinet, const struct input_frame *input)
{
    struct service_entry *service_entry = &cabinet->service_entry;
    const struct switches now = read_switches(cabinet, input);
    const bool was_complete = service_entry->complete;
    if (now.pressed && service_entry->switches && !service_entry->complete &&
        !(now.pressed & service_entry->switches))
        service_entry->switches |= now.pressed;
    else if (now.pressed)
        *service_entry = (struct service_entry){
            .switches = cabinet->scene->screen->is_attract ? now.pressed : 0};

    const int count = __builtin_popcountll(service_entry->switches);
    const bool all_buttons = !(service_entry->switches & ~now.buttons);
    service_entry->complete =
        count == 1 ? service_entry->switches & now.corners : count == 2 && all_buttons;
    service_entry->ticks = service_entry->complete && !was_complete ? 1 : service_entry->ticks + 1;
    const bool awaits_second = count == 1 && all_buttons && service_entry->ticks <= TOGETHER_TICKS;
    if (service_entry->switches & ~now.held || !(service_entry->complete || awaits_second) ||
        cabinet->pulse_tick == cabinet->ticks)
        *service_entry = (struct service_entry){0};
}

// Whoever runs a free cabinet by hand, or any cabinet in a window, has the machine anyway.
bool service_entry_is_locked(const struct cabinet *cabinet)
{
    const struct machine_status *status = &cabinet->status;
    if (credits_are_needed(cabinet))
        return status->under_unit || status->on_kms;
    return status->under_unit && cabinet->settings.cabinet.ask_for_pin;
}

bool service_entry_tick(struct cabinet *cabinet, const struct input_frame *input, bool *needs_pin)
{
    const struct screen *screen = cabinet->scene->screen;
    if (screen->is_operators)
        return false;
    follow_hold(cabinet, input);
    // A passer-by who finds the service key must not be able to end someone's play with it.
    *needs_pin = !input->door_switch && service_entry_is_locked(cabinet);
    return service_entry_progress(&cabinet->service_entry) >= 1 ||
           (input->service && !(*needs_pin && cabinet->scene->is_busy));
}

float service_entry_progress(const struct service_entry *service_entry)
{
    return service_entry->complete ? (float)service_entry->ticks / HOLD_TICKS : 0;
}
