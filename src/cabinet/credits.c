#include "cabinet/credits.h"

#include "cabinet/enabled_games.h"
#include "cabinet/payout.h"
#include "controls/controls.h"

enum {
    PULSE_GAP_TICKS = TICKS_FROM_MS(1100), // longer than any acceptor takes from pulse to pulse
    BONUS_LAPSE_TICKS = 120 * TICKS_PER_SECOND,
};

// A cap below the price of a game would take coins for a play that could never begin.
static int most_credits(const struct settings *settings)
{
    int most = settings->coins.max_credits;
    for (int i = 0; i < games_count(); i++)
        most = MAX(most, settings->games[i].credits);
    return most;
}

struct prices credits_prices_of(const struct settings *settings)
{
    struct prices prices = {
        .per_credit = settings->coins.per_credit,
        .chute_value = {settings->coins.chute1_value, settings->coins.chute2_value},
        .bonus_every = settings->coins.bonus_every,
        .max_credits = most_credits(settings),
        .pays_tickets = payout_applies(settings),
    };
    for (int chute = 0; chute < COIN_CHUTES; chute++)
        prices.payments[chute] =
            settings->coins.cashless >> chute & 1 ? PAID_CASHLESS : PAID_IN_CASH;
    if (settings_pulse_worth(settings, &prices.worth, &(struct error){0}))
        TEXT_COPY(prices.currency, settings_currency(settings));
    return prices;
}

struct prices credits_prices(const struct cabinet *cabinet)
{
    return credits_prices_of(&cabinet->settings);
}

static void greet_coin(struct cabinet *cabinet, const char *sound)
{
    scene_sound(cabinet, sound);
    cabinet->coin_tick = cabinet->ticks;
    if (cabinet->scene)
        cabinet->scene->idle_ticks = 0;
}

static void announce(struct cabinet *cabinet, const struct saved_coin *coin)
{
    scene_log(cabinet, (struct log_event){coin->pulses ? LOG_COIN : LOG_SERVICE_CREDIT,
                                          .number = coin->credits});
    greet_coin(cabinet, coin->gained ? "cabinet/credit" : "cabinet/coin");
}

static void take_pulses(struct cabinet *cabinet, int chute, int pulses)
{
    cabinet->unbooked_pulses[chute] += pulses;
    // The meter is the record that is left when the disk fails, so it does not wait for the disk.
    cabinet->requests.lamps.meter_pulses += pulses;
    cabinet->pulse_tick = cabinet->ticks;
    const enum disk_condition disk = ledger_disk(cabinet->parts.ledger).condition;
    if (disk_in_trouble(disk) && disk != DISK_IN_RAM)
        greet_coin(cabinet, "cabinet/coin");
}

static void book_pulses(struct cabinet *cabinet, const struct prices *prices)
{
    for (int chute = 0; chute < COIN_CHUTES; chute++) {
        ledger_coin(cabinet->parts.ledger, prices, chute, cabinet->unbooked_pulses[chute],
                    controls_pulse_time(cabinet->parts.controls, chute));
        cabinet->unbooked_pulses[chute] = 0;
    }
}

void credits_tick(struct cabinet *cabinet, const struct input_frame *input)
{
    struct ledger *ledger = cabinet->parts.ledger;
    const struct money *money = &ledger_books(ledger)->money;
    const struct prices prices = credits_prices(cabinet);
    if (money_needs_repricing(money, &prices))
        ledger_reprice(ledger, &prices);
    if (money->towards_bonus &&
        cabinet->ticks - MAX(cabinet->pulse_tick, cabinet->press_tick) >= BONUS_LAPSE_TICKS)
        ledger_lapse_bonus(ledger);
    for (int chute = 0; chute < COIN_CHUTES; chute++)
        if (input->coin_pulses[chute])
            take_pulses(cabinet, chute, input->coin_pulses[chute]);
    // The menu's prices are in the store, so coins wait for its answer.
    if (cabinet->store_state >= STORE_EMPTY)
        book_pulses(cabinet, &prices);
    if (input->stray_coin_pulses)
        ledger_unbound_pulses(ledger, input->stray_coin_pulses);

    // Half the tick's events are left for the screens; more coins wait for the next.
    struct saved_coin coin;
    while (cabinet->requests.event_count < EVENTS_PER_TICK / 2 && ledger_next_coin(ledger, &coin))
        announce(cabinet, &coin);
}

void credits_drive_outputs(struct cabinet *cabinet)
{
    struct lamps *lamps = &cabinet->requests.lamps;
    const struct roster *roster = &cabinet->roster;
    const bool blink = cabinet->ticks % TICKS_PER_SECOND < TICKS_PER_SECOND / 2;
    const bool inviting = roster->open && credits_suffice_for(cabinet, roster_count(roster) + 1);
    for (int i = 0; i < MAX_PLAYERS; i++)
        lamps->start[i] = roster->seats[i].taken || (inviting && blink);
    const bool wanted =
        credits_are_needed(cabinet) && !credits_cover(cabinet, most_credits(&cabinet->settings));
    lamps->accept_coins =
        credits_can_book_coins(cabinet) &&
        (cabinet->lockout == LOCKOUT_USUAL ? wanted : cabinet->lockout == LOCKOUT_OPEN);
}

bool credits_can_book_coins(const struct cabinet *cabinet)
{
    return ledger_can_save(cabinet->parts.ledger);
}

bool credits_coin_is_arriving(const struct cabinet *cabinet)
{
    return cabinet->ticks - cabinet->pulse_tick < PULSE_GAP_TICKS;
}

bool credits_mode_is_unknown(const struct cabinet *cabinet)
{
    return cabinet->store_state < STORE_EMPTY && cabinet->settings.coins.mode == COINS_FREE &&
           !config_is_overridden(cabinet->parts.config, SETTING(coins.mode));
}

bool credits_are_needed(const struct cabinet *cabinet)
{
    return cabinet->settings.coins.mode == COINS_PAID || credits_mode_is_unknown(cabinet);
}

bool credits_are_in_use(const struct cabinet *cabinet)
{
    static const char *const incomings[] = {"coins", "coins_unbound", "value_carried",
                                            "credits_carried", "credits_service"};
    const struct money *money = &ledger_books(cabinet->parts.ledger)->money;
    for (int i = 0; i < COUNT_OF(incomings); i++)
        if (money_counter(money, incomings[i]).lifetime)
            return true;
    return credits_are_needed(cabinet);
}

int credits_game_price(const struct cabinet *cabinet, const struct game *game)
{
    return credits_are_needed(cabinet) ? cabinet->settings.games[games_index(game)].credits : 0;
}

int credits_seat_price(const struct cabinet *cabinet)
{
    const struct scene *scene = cabinet->scene;
    if (!scene->screen->precedes_choice)
        return credits_game_price(cabinet, scene->game);
    const struct enabled_games enabled = enabled_games_list(cabinet);
    int least = credits_game_price(cabinet, enabled.games[0]);
    for (int i = 1; i < enabled.count; i++)
        least = MIN(least, credits_game_price(cabinet, enabled.games[i]));
    return least;
}

bool credits_suffice_for(const struct cabinet *cabinet, int players)
{
    return credits_cover(cabinet, players * credits_seat_price(cabinet));
}

bool credits_cover(const struct cabinet *cabinet, int credits)
{
    return ledger_credits(cabinet->parts.ledger).count >= credits;
}

void credits_deny(struct cabinet *cabinet)
{
    scene_sound(cabinet, "cabinet/denied");
    cabinet->denied_tick = cabinet->ticks;
}
