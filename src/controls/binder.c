#include "controls/binder.h"

enum {
    PLAYER_STEPS = MAX_PLAYERS * BUTTONS_PER_PLAYER,
    QUIET_TICKS = TICKS_FROM_MS(300),
    COIN_QUIET_TICKS = TICKS_FROM_MS(1200), // longer than any pulse
};

enum action binder_action(int step)
{
    return step < PLAYER_STEPS ? ACTION_PLAYERS + step : ACTION_COIN1 + step - PLAYER_STEPS;
}

void binder_start(struct binder *binder, struct controls *controls)
{
    const struct activity *activity = controls_activity(controls);
    *binder = (struct binder){.seen = *activity};
    binder->opener = (struct bound_contact){activity->device, activity->contact,
                                            action_player(activity->action) >= 0};
    controls_capture(controls, true);
}

static bool is_pressed(struct bound_contact contact, const struct activity *activity)
{
    return contact.bound && contact.device == activity->device &&
           contact.contact == activity->contact;
}

// The button that works the menu is never made a coin or a switch: it is pressed to move on.
static bool means_skip(const struct binder *binder)
{
    for (int step = 0; step < binder->step; step++)
        if (is_pressed(binder->answers[step], &binder->seen))
            return true;
    return binder->step >= PLAYER_STEPS && is_pressed(binder->opener, &binder->seen);
}

static int step_after_skipping(const struct binder *binder)
{
    const enum action action = binder_action(binder->step);
    const int next_player = (action_player(action) + 1) * BUTTONS_PER_PLAYER;
    if (action_button(action) == BUTTON_UP)
        return next_player;
    if (action_button(action) == BUTTON_A && !binder->answers[binder->step - 1].bound)
        return action_player(action) == 0 ? next_player : PLAYER_STEPS;
    return binder->step + 1;
}

static void go_to(struct binder *binder, int step)
{
    binder->step = step;
    binder->ticks = 0;
    binder->answered = false;
}

static void await_answer(struct binder *binder, const struct activity *activity, bool touched)
{
    const bool pressed = activity->presses != binder->seen.presses;
    binder->seen = *activity;
    if (pressed && !means_skip(binder)) {
        binder->answered = true;
        binder->ticks = 0;
    } else if (pressed || touched || binder->ticks >= BINDER_WAIT_TICKS) {
        go_to(binder, step_after_skipping(binder));
    }
}

// The rest of a coin's pulses, or a stick's rattle, must not answer the next step.
static void await_quiet(struct binder *binder, struct controls *controls)
{
    const struct activity *activity = controls_activity(controls);
    const enum action action = binder_action(binder->step);
    if (activity->edges != binder->edges)
        binder->ticks = 0;
    if (binder->ticks < (action_chute(action) >= 0 ? COIN_QUIET_TICKS : QUIET_TICKS))
        return;
    controls_bind(controls, action, binder->seen.device, binder->seen.contact);
    binder->answers[binder->step] =
        (struct bound_contact){binder->seen.device, binder->seen.contact, true};
    binder->seen = *activity;
    go_to(binder, binder->step + 1);
}

bool binder_tick(struct binder *binder, struct controls *controls, const struct panel *panel)
{
    binder->ticks++;
    if (binder->answered)
        await_quiet(binder, controls);
    else
        await_answer(binder, controls_activity(controls), panel_new_finger(panel));
    binder->edges = controls_activity(controls)->edges;
    controls_capture(controls, binder->step < BINDER_STEPS);
    return binder->step < BINDER_STEPS;
}
