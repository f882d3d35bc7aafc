#include "cabinet/till.h"

#include "controls/controls.h"

struct prices till_prices(const struct cabinet *cabinet)
{
    const struct settings *settings = &cabinet->settings;
    return (struct prices){
        .per_credit = settings->coins.per_credit,
        .chute_value = {settings->coins.chute1_value, settings->coins.chute2_value},
        .bonus_every = settings->coins.bonus_every,
        .max_credits = settings->coins.max_credits,
    };
}

static void announce(struct cabinet *cabinet, const struct coin_news *news)
{
    scene_log(cabinet, "%s credits=%d", news->pulses ? "coin" : "service-credit", news->credits);
    scene_sound(cabinet, news->gained ? "cabinet/credit" : "cabinet/coin");
    cabinet->requests.lamps.meter_pulses += news->pulses;
    cabinet->coin_tick = cabinet->ticks;
    if (cabinet->scene)
        cabinet->scene->idle_ticks = 0;
}

void till_tick(struct cabinet *cabinet, const struct panel *panel)
{
    struct ledger *ledger = cabinet->parts.ledger;
    const struct prices prices = till_prices(cabinet);
    for (int chute = 0; chute < COIN_CHUTES; chute++)
        if (panel->coin_pulses[chute])
            ledger_coin(ledger, &prices, chute, panel->coin_pulses[chute],
                        controls_coin_stamp(cabinet->parts.controls, chute));

    // Half the tick's events are left for the screens; more coins wait for the next.
    struct coin_news news;
    while (cabinet->requests.event_count < EVENTS_PER_TICK / 2 && ledger_next_coin(ledger, &news))
        announce(cabinet, &news);
}

void till_light_lamps(struct cabinet *cabinet)
{
    struct lamps *lamps = &cabinet->requests.lamps;
    const struct roster *roster = &cabinet->roster;
    const bool blink = cabinet->ticks % TICKS_PER_SECOND < TICKS_PER_SECOND / 2;
    const bool inviting = roster->open && till_can_pay_for(cabinet, roster_count(roster) + 1);
    for (int i = 0; i < MAX_PLAYERS; i++)
        lamps->start[i] = roster->seats[i].taken || (inviting && blink);
    lamps->accept_coins =
        till_is_paid(cabinet) && ledger_can_save(cabinet->parts.ledger) &&
        ledger_credits(cabinet->parts.ledger).count < cabinet->settings.coins.max_credits;
}

bool till_is_undecided(const struct cabinet *cabinet)
{
    return cabinet->tuning.edition == 0 && cabinet->settings.coins.mode == COINS_FREE &&
           !config_is_overridden(cabinet->parts.config, SETTING(coins.mode));
}

bool till_is_paid(const struct cabinet *cabinet)
{
    return cabinet->settings.coins.mode == COINS_PAID || till_is_undecided(cabinet);
}

bool till_can_pay_for(const struct cabinet *cabinet, int players)
{
    return !till_is_paid(cabinet) || ledger_credits(cabinet->parts.ledger).count >= players;
}

void till_deny(struct cabinet *cabinet)
{
    scene_sound(cabinet, "cabinet/denied");
    cabinet->denied_tick = cabinet->ticks;
}
