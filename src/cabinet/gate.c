#include "cabinet/gate.h"

#include "cabinet/till.h"

enum { HOLD_TICKS = 5 * TICKS_PER_SECOND, TOGETHER_TICKS = TICKS_FROM_MS(100) };

// In a set of switches, each player's buttons take a byte, above the fingers' bits.
enum { BITS_PER_PAD = 8 };
_Static_assert(MAX_FINGERS + MAX_PLAYERS * BITS_PER_PAD <= 64, "the switches fit a uint64_t");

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

static struct switches read_switches(const struct cabinet *cabinet, const struct panel *panel)
{
    const struct rect screen = scene_screen(cabinet).bounds;
    struct switches all = {0};
    for (int i = 0; i < MAX_FINGERS; i++) {
        const struct finger *finger = &panel->fingers[i];
        all.held |= (uint64_t)finger->held << i;
        all.pressed |= (uint64_t)finger->pressed << i;
        all.corners |= (uint64_t)is_in_corner(screen, finger->at) << i;
    }
    for (int i = 0; i < MAX_PLAYERS; i++) {
        const int shift = MAX_FINGERS + i * BITS_PER_PAD;
        all.held |= (uint64_t)panel->pads[i].held << shift;
        all.pressed |= (uint64_t)panel->pads[i].pressed << shift;
        all.buttons |= (uint64_t)BUTTONS_PUSH << shift;
    }
    return all;
}

static void follow_hold(struct cabinet *cabinet, const struct panel *panel)
{
    struct gate *gate = &cabinet->gate;
    const struct switches now = read_switches(cabinet, panel);
    const bool was_complete = gate->complete;
    if (now.pressed && gate->switches && !gate->complete && !(now.pressed & gate->switches))
        gate->switches |= now.pressed;
    else if (now.pressed)
        *gate = (struct gate){.switches = cabinet->scene->screen->is_attract ? now.pressed : 0};

    const int count = __builtin_popcountll(gate->switches);
    const bool all_buttons = !(gate->switches & ~now.buttons);
    gate->complete = count == 1 ? gate->switches & now.corners : count == 2 && all_buttons;
    gate->ticks = gate->complete && !was_complete ? 1 : gate->ticks + 1;
    const bool awaits_second = count == 1 && all_buttons && gate->ticks <= TOGETHER_TICKS;
    if (gate->switches & ~now.held || !(gate->complete || awaits_second) ||
        cabinet->pulse_tick == cabinet->ticks)
        *gate = (struct gate){0};
}

// Whoever runs a free cabinet by hand, or any cabinet in a window, has the machine anyway.
static bool is_locked(const struct cabinet *cabinet)
{
    return cabinet->status.under_unit || (cabinet->status.on_kms && till_is_paid(cabinet));
}

bool gate_tick(struct cabinet *cabinet, const struct panel *panel, bool *needs_pin)
{
    const struct screen *screen = cabinet->scene->screen;
    if (screen->is_operators)
        return false;
    follow_hold(cabinet, panel);
    // A passer-by who finds the service key must not be able to end someone's play with it.
    *needs_pin = !panel->door_switch && is_locked(cabinet);
    return gate_progress(&cabinet->gate) >= 1 ||
           (panel->service && !(*needs_pin && cabinet->scene->is_busy));
}

float gate_progress(const struct gate *gate)
{
    return gate->complete ? (float)gate->ticks / HOLD_TICKS : 0;
}
