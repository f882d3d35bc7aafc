#include "games/hop/rules/motion.h"

// Returns how much gravity has taken from the height after that many ticks.
static int gravity_drop(int ticks)
{
    return HOP_GRAVITY * ticks * (ticks - 1) / 2;
}

int hop_jump_height(int hold, int ticks)
{
    const int rising = MIN(hold, ticks);
    return HOP_JUMP_SPEED * rising - gravity_drop(rising) - gravity_drop(ticks - rising);
}

int hop_jump_hold(int height)
{
    int hold = 1;
    while (hold < HOP_FULL_HOLD && hop_jump_height(hold, hold) < height)
        hold++;
    return hold;
}

int hop_fall_ticks(int height)
{
    int ticks = 0;
    while (gravity_drop(ticks) < height)
        ticks++;
    return ticks;
}

static int nose_column(int x)
{
    return (x + HOP_GOPHER_SIZE - 1) / HOP_TILE;
}

static int ground_under(const struct hop_course *course, int x)
{
    int ground = 0;
    for (int i = x / HOP_TILE; i <= nose_column(x); i++)
        ground = MAX(ground, hop_column_ground(hop_course_column(course, i)));
    return ground;
}

struct hop_motion hop_motion_standing(const struct hop_course *course, int x)
{
    return (struct hop_motion){.x = x, .height = ground_under(course, x)};
}

static unsigned apply_button(struct hop_motion *motion, struct hop_button button)
{
    if (button.pressed && !motion->in_air) {
        motion->rise = HOP_JUMP_SPEED;
        motion->in_air = true;
        return HOP_EVENT_JUMP;
    }
    if (button.pressed && !motion->flapped) {
        motion->rise = HOP_FLAP_SPEED;
        motion->flapped = true;
        return HOP_EVENT_FLAP;
    }
    if (!button.held)
        motion->rise = MIN(motion->rise, 0);
    return 0;
}

static unsigned advance(struct hop_motion *motion, const struct hop_course *course, int x)
{
    unsigned events = 0;
    for (int i = nose_column(motion->x) + 1; i <= nose_column(x); i++) {
        const int step = hop_column_ground(hop_course_column(course, i)) - motion->height;
        events |= step > HOP_MAX_STEP ? HOP_EVENT_CLIFF : 0;
        motion->height += MAX(step, 0);
    }
    const int head = motion->height + HOP_GOPHER_SIZE * HOP_TENTHS;
    for (int i = (motion->x + HOP_HEAD_INSET) / HOP_TILE; i <= nose_column(x - HOP_HEAD_INSET);
         i++) {
        const int saw = hop_course_column(course, i)->saw;
        events |= saw && head > saw * HOP_TENTHS ? HOP_EVENT_SAW : 0;
    }
    motion->x = x;
    return events;
}

unsigned hop_motion_tick(struct hop_motion *motion, const struct hop_course *course, int x,
                         struct hop_button button)
{
    unsigned events = apply_button(motion, button);
    if (motion->in_air) {
        motion->height = MAX(motion->height + motion->rise, ground_under(course, motion->x));
        motion->rise -= HOP_GRAVITY;
    }
    events |= advance(motion, course, x);

    // Stay on the ground down a small step, or a press there would be a flap and not a jump.
    const int above = motion->height - ground_under(course, x);
    if (motion->rise > 0 || above > (motion->in_air ? 0 : HOP_MAX_STEP)) {
        motion->in_air = true;
        return events;
    }
    events |= motion->in_air ? HOP_EVENT_LANDING : 0;
    *motion = hop_motion_standing(course, x);
    return events;
}
