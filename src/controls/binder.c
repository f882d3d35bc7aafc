#include "controls/binder.h"

enum {
    WAIT_TICKS = 8 * TICKS_PER_SECOND,
    COIN_WAIT_TICKS = 30 * TICKS_PER_SECOND,
    QUIET_TICKS = TICKS_FROM_MS(300),
    COIN_QUIET_TICKS = TICKS_FROM_MS(1200), // longer than any pulse
};

bool binder_is_for_coins(const struct binder *binder)
{
    return action_chute(binder->first) >= 0;
}

void binder_ask(struct binder *binder, enum action action)
{
    binder->state = BINDER_ASKING;
    binder->asking = action;
    binder->ticks = 0;
    binder->answers[action] = (struct binder_answer){.asked = true};
}

void binder_start(struct binder *binder, struct controls *controls, enum action first,
                  enum action last)
{
    *binder = (struct binder){.first = first, .last = last};
    binder_ask(binder, first);
    controls_test_coins(controls, binder_is_for_coins(binder));
    controls_capture(controls, true);
}

void binder_start_one_button_each(struct binder *binder, struct controls *controls)
{
    binder_start(binder, controls, action_of_button(0, BUTTON_A),
                 action_of_button(MAX_PLAYERS - 1, BUTTON_A));
    binder->one_button_each = true;
}

void binder_stop(struct controls *controls)
{
    controls_test_coins(controls, false);
    controls_capture(controls, false);
}

// The switches follow the last player.
static void go_on_to(struct binder *binder, enum action next)
{
    if (binder->asking == binder->last)
        binder_finish(binder);
    else
        binder_ask(binder, next == ACTION_COUNT ? ACTION_SERVICE : next);
}

void binder_skip(struct binder *binder)
{
    const enum action action = binder->asking;
    const int player = action_player(action);
    const enum action next_player = action_of_button(player + 1, BUTTON_START);
    if (binder->one_button_each || (binder_is_for_coins(binder) && action != ACTION_COIN1))
        binder_finish(binder);
    else if (action_button(action) == BUTTON_UP)
        go_on_to(binder, next_player);
    else if (action_button(action) == BUTTON_A && !binder->answers[action - 1].given)
        go_on_to(binder, player == 0 ? next_player : ACTION_SERVICE);
    else
        go_on_to(binder, action + 1);
}

void binder_go_back(struct binder *binder)
{
    enum action action = binder->asking;
    if (binder->state != BINDER_FINISHED && action != binder->first) {
        binder->answers[action] = (struct binder_answer){0};
        while (!binder->answers[action].asked)
            action = action == ACTION_SERVICE ? ACTION_COUNT - 1 : action - 1;
    }
    binder_ask(binder, action);
}

void binder_accept(struct binder *binder)
{
    binder->answers[binder->asking] =
        (struct binder_answer){true, true, binder->press.device, binder->press.code};
    go_on_to(binder, binder->asking + (binder->one_button_each ? BUTTONS_PER_PLAYER : 1));
}

void binder_finish(struct binder *binder)
{
    binder->state = BINDER_FINISHED;
}

bool binder_has_answers(const struct binder *binder)
{
    for (enum action action = 0; action < ACTION_COUNT; action++)
        if (binder->answers[action].given)
            return true;
    return false;
}

void binder_save(const struct binder *binder, struct controls *controls)
{
    for (enum action action = 0; action < ACTION_COUNT; action++) {
        const struct binder_answer *answer = &binder->answers[action];
        if (answer->given)
            controls_bind(controls, action, answer->device, answer->code);
    }
    if (binder_is_for_coins(binder) && binder_has_answers(binder))
        controls_refuse_unbound_coins(controls);
}

static bool repeats_an_answer(const struct binder *binder)
{
    for (enum action action = 0; action < ACTION_COUNT; action++) {
        const struct binder_answer *answer = &binder->answers[action];
        if (answer->given && answer->device == binder->press.device &&
            answer->code == binder->press.code)
            return true;
    }
    return false;
}

// The roles are a player's button, a coin input, and each switch.
static bool changes_role(const struct binder *binder)
{
    const enum action now = binder->press.action, asked = binder->asking;
    if (action_chute(asked) >= 0 && now == ACTION_REFUSED)
        return binder->press.shared;
    return now && now != asked && !(action_player(now) >= 0 && action_player(asked) >= 0) &&
           !(action_chute(now) >= 0 && action_chute(asked) >= 0);
}

static int wait_ticks(const struct binder *binder)
{
    return binder_is_for_coins(binder) ? COIN_WAIT_TICKS : WAIT_TICKS;
}

float binder_waited(const struct binder *binder)
{
    return (float)binder->ticks / wait_ticks(binder);
}

static void await_press(struct binder *binder, const struct input_activity *activity)
{
    if (activity->presses != binder->presses) {
        binder->press = *activity;
        binder->state = BINDER_SETTLING;
        binder->ticks = 0;
    } else if (binder->ticks >= wait_ticks(binder)) {
        binder->state = BINDER_PAUSED;
    }
}

// The rest of a coin's pulses, or a stick's rattle, must not answer the next question.
static void await_quiet(struct binder *binder, const struct input_activity *activity)
{
    if (activity->edges != binder->edges)
        binder->ticks = 0;
    if (binder->ticks < (binder_is_for_coins(binder) ? COIN_QUIET_TICKS : QUIET_TICKS))
        return;
    if (repeats_an_answer(binder))
        binder->state = BINDER_PAUSED;
    else if (changes_role(binder))
        binder->state = BINDER_CONFIRMING;
    else
        binder_accept(binder);
}

void binder_tick(struct binder *binder, struct controls *controls)
{
    const struct input_activity *activity = controls_activity(controls);
    // The press that chose to ask, in this same tick, is no answer.
    if (binder->state == BINDER_ASKING && binder->ticks > 0)
        await_press(binder, activity);
    else if (binder->state == BINDER_SETTLING)
        await_quiet(binder, activity);
    binder->ticks++;
    binder->presses = activity->presses;
    binder->edges = activity->edges;
    controls_capture(controls, binder->state <= BINDER_SETTLING);
}
