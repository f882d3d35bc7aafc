#include "games/hop/bot.h"

enum {
    START_TICKS = 70, // it reads "Get ready" first
    FORESIGHT_TICKS = 70,
    FLAP_TICKS = HOP_FLAP_SPEED / HOP_GRAVITY,
    USUAL_OVERSHOOT = 14,
};

struct hop_press {
    int wait, hold; // ticks
};

static const struct hop_press NO_PRESS = {REFLEXES_NO_PRESS, 0};

// Returns the height in units to peak at, for a cliff whose top begins at that column.
static int choose_peak(const struct hop_course *course, int cliff, int last_seen)
{
    const int top = hop_course_column(course, cliff)->level * HOP_TILE;
    int peak = top + USUAL_OVERSHOOT;
    for (int i = cliff - 2; i <= MIN(cliff + 1, last_seen); i++) {
        const struct hop_column *column = hop_course_column(course, i);
        if (column->saw && i >= cliff)
            return top + MIN((column->saw - HOP_GOPHER_SIZE - top) / 2 - 3, 2 * USUAL_OVERSHOOT);
        peak = MAX(peak, column->crystal - HOP_GOPHER_SIZE / 2 - 4);
    }
    return peak;
}

// Simulates running with no input, and returns the press that clears the first cliff it hits.
static struct hop_press plan(const struct hop_rules *rules, int player, int last_seen)
{
    const struct hop_motion now = rules->gophers[player].motion;
    struct hop_motion motion = now;
    int landed = now.in_air ? REFLEXES_NO_PRESS : 0;
    for (int tick = 1; tick <= FORESIGHT_TICKS; tick++) {
        const int x = hop_rules_x_after(rules, player, tick), base = motion.height;
        const int nose = (x + HOP_GOPHER_SIZE - 1) / HOP_TILE;
        if (nose > last_seen)
            break;
        const unsigned events = hop_motion_tick(&motion, &rules->course, x, (struct hop_button){0});
        if (events & HOP_EVENT_CLIFF) {
            if (landed > tick) {
                const bool near = motion.height - now.height < FLAP_TICKS * HOP_TENTHS;
                return near && !now.flapped
                           ? (struct hop_press){MAX(tick - FLAP_TICKS, 0), FLAP_TICKS}
                           : NO_PRESS;
            }
            const int peak = choose_peak(&rules->course, nose, last_seen);
            const int hold = hop_jump_hold(peak * HOP_TENTHS - base);
            return now.in_air ? NO_PRESS
                              : (struct hop_press){MAX(tick - hold - HOP_LEAD_TICKS, landed), hold};
        }
        if (motion.in_air)
            landed = REFLEXES_NO_PRESS;
        else if (events & HOP_EVENT_LANDING)
            landed = tick;
    }
    return NO_PRESS;
}

struct hop_button hop_bot_play(struct hop_bot *bot, const struct hop_rules *rules, int player)
{
    struct hop_press press = NO_PRESS;
    if (!rules->party.started_at) {
        press = (struct hop_press){START_TICKS - rules->party.tick, 8};
    } else if (party_is_alive(&rules->party, player)) {
        reflexes_tire(&bot->reflexes);
        const int seen = hop_rules_x_after(rules, player, -reflexes_delay(&bot->reflexes));
        if (bot->hold_ticks == 0)
            press = plan(rules, player, (seen + HOP_GOPHER_SIZE + HOP_SIGHT) / HOP_TILE);
    }

    const bool pressed = reflexes_press(&bot->reflexes, press.wait);
    if (pressed)
        bot->hold_ticks = press.hold + reflexes_jitter(&bot->reflexes);
    const bool held = bot->hold_ticks > 0;
    bot->hold_ticks = MAX(bot->hold_ticks - 1, 0);
    return (struct hop_button){pressed, held};
}
