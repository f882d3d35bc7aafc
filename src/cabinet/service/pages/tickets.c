// The attendant's page for tickets: what is owed, how much is paid out, and the dispenser's tests.
#include "cabinet/service/pages/tickets.h"

#include <inttypes.h>

#include "cabinet/service/word_rows.h"
#include "controls/controls.h"
#include "settings/formats.h"

enum { TEST_TICKETS = 5, NOTCHES_TO_FIND = 3 };

struct notch_search {
    struct input_activity opener; // the press that began it, which cannot be the sensor
    struct input_activity last;
    int repeats; // of that last input
    bool failed;
};

bool tickets_page_applies(const struct cabinet *cabinet)
{
    return cabinet->settings.tickets.enabled || dispensing_owed(cabinet) > 0;
}

static void list_debt(struct cabinet *cabinet, struct menu *menu)
{
    const int64_t owed = dispensing_owed(cabinet);
    menu_note(menu, scene_word(cabinet, "tickets/owed-row"), text_format("%" PRId64, owed).chars);
    const char *fault = cabinet->status.faults[PART_TICKETS].chars;
    menu_help(menu, *fault ? fault : scene_word(cabinet, "tickets/owed-help"));
    // These rows stay when nothing is owed, so that no other moves under the cursor.
    if (word_row_button(cabinet, menu, "tickets/pay", "", NULL))
        dispensing_retry(cabinet);
    if (menu_confirmed(menu, scene_word(cabinet, "tickets/clear"), "",
                       text_fill_number(scene_word(cabinet, "tickets/clear-warning"), owed).chars))
        ledger_void_tickets(cabinet->parts.ledger);
    menu_help(menu, scene_word(cabinet, "tickets/clear-help"));
}

// Returns it in minor units, of which it can be less than one.
static double ticket_worth(const struct settings *settings)
{
    const char *currency = settings_currency(settings);
    return (double)form_sum_thousandths(settings->tickets.worth.chars, currency) *
           currency_scale(currency) / 1000;
}

static struct text ratio(const char *pattern, double part, int64_t whole)
{
    return whole ? text_fill_number(pattern, llround(part / (double)whole)) : text_format("-");
}

// Returns `won` times `scale` for each of `whole`, in the period and in the machine's life.
static struct text ratios(const char *pattern, struct amount won, double scale, struct amount whole)
{
    return text_format("%s  /  %s", ratio(pattern, (double)won.period * scale, whole.period).chars,
                       ratio(pattern, (double)won.lifetime * scale, whole.lifetime).chars);
}

static void list_payout(const struct cabinet *cabinet, struct menu *menu)
{
    const struct money *money = &ledger_books(cabinet->parts.ledger)->money;
    const char *currency = settings_currency(&cabinet->settings);
    const struct payout_totals totals = tickets_payout_totals(money, currency);
    menu_note(menu, scene_word(cabinet, "tickets/percentage"),
              *currency ? ratios(scene_word(cabinet, "tickets/per-cent"), totals.won_for_takings,
                                 100 * ticket_worth(&cabinet->settings), totals.takings)
                              .chars
                        : scene_word(cabinet, "tickets/percentage-needs-currency"));
    menu_help(menu, scene_word(cabinet, "tickets/percentage-help"));
    menu_note(menu, scene_word(cabinet, "tickets/per-play"),
              ratios("{1}", totals.won, 1, totals.plays).chars);
    menu_help(menu, scene_word(cabinet, "tickets/per-play-help"));
}

static void seek_notch(struct cabinet *cabinet, bool seeking)
{
    cabinet->dispensing.seeking_notch = seeking;
    controls_capture(cabinet->parts.controls, seeking);
    dispensing_retry(cabinet);
}

static bool same_input(const struct input_activity *a, const struct input_activity *b)
{
    return a->device == b->device && a->code == b->code;
}

// The sensor is the key that keeps closing while the motor runs.
static void follow_search(struct cabinet *cabinet, struct notch_search *search)
{
    struct ledger *ledger = cabinet->parts.ledger;
    const struct input_activity *press = controls_activity(cabinet->parts.controls);
    if (press->presses != search->last.presses && press->code < KEY_CNT &&
        !same_input(press, &search->opener)) {
        search->repeats = same_input(press, &search->last) ? search->repeats + 1 : 1;
        search->last = *press;
    }
    if (search->repeats == NOTCHES_TO_FIND) {
        controls_bind(cabinet->parts.controls, ACTION_NOTCH, press->device, press->code);
        ledger_dispense(ledger, (struct dispensed){.for_test = NOTCHES_TO_FIND},
                        PULSE_TIME_UNKNOWN);
        scene_log(cabinet, (struct log_event){LOG_BOUND, .name = "notch"});
    }
    const struct dispenser_status *status = &cabinet->status.dispenser;
    // A stall from before the search lasts until the dispenser has heard of it.
    const bool stalled = status->stalled && status->attempt == cabinet->requests.dispenser.attempt;
    search->failed = search->repeats < NOTCHES_TO_FIND && (stalled || status->motor != MOTOR_READY);
    if (search->failed || search->repeats == NOTCHES_TO_FIND)
        seek_notch(cabinet, false);
}

static struct text notch_words(const struct cabinet *cabinet, const struct notch_search *search)
{
    const struct notch_input notch = controls_notch(cabinet->parts.controls);
    if (cabinet->dispensing.seeking_notch || search->failed)
        return text_format(
            "%s", scene_word(cabinet, search->failed ? "tickets/not-found" : "tickets/finding"));
    return notch.device ? input_code_name(notch.code) : (struct text){0};
}

static void list_dispenser(struct cabinet *cabinet, struct notch_search *search, struct menu *menu)
{
    struct dispensing *dispensing = &cabinet->dispensing;
    const char *fault = cabinet->status.faults[PART_TICKETS].chars;
    const char *state = !cabinet->settings.tickets.enabled ? "tickets/dispenser-off"
                        : *fault                           ? "tickets/dispenser-fault"
                        : cabinet->requests.dispenser.until > dispensing->fed
                            ? "tickets/dispenser-running"
                            : "tickets/dispenser-ready";
    menu_note(menu, scene_word(cabinet, "tickets/dispenser"), scene_word(cabinet, state));
    menu_tone(menu, *fault ? TONE_BAD : TONE_PLAIN);
    menu_help(menu, *fault ? fault : scene_word(cabinet, "tickets/dispenser-help"));
    if (!cabinet->settings.tickets.enabled)
        return;

    if (menu_button(menu, scene_word(cabinet, "tickets/test"),
                    dispensing->test_tickets ? text_format("%d", dispensing->test_tickets).chars
                                             : "")) {
        dispensing->test_tickets = TEST_TICKETS;
        dispensing_retry(cabinet);
    }
    menu_help(menu, *fault ? fault : scene_word(cabinet, "tickets/test-help"));
    if (word_row_button(cabinet, menu, "tickets/find-notch", notch_words(cabinet, search).chars,
                        NULL)) {
        const struct input_activity *press = controls_activity(cabinet->parts.controls);
        const bool by_button = action_player(press->action) >= 0;
        *search = (struct notch_search){.opener = by_button ? *press : (struct input_activity){0},
                                        .last = *press};
        seek_notch(cabinet, true);
    }
}

static void list(struct service *service, void *state, struct menu *menu)
{
    struct cabinet *cabinet = service_cabinet(service);
    if (cabinet->dispensing.seeking_notch)
        follow_search(cabinet, state);
    list_debt(cabinet, menu);
    list_payout(cabinet, menu);
    list_dispenser(cabinet, state, menu);
}

static void leave(struct service *service, void *state)
{
    (void)state;
    struct cabinet *cabinet = service_cabinet(service);
    cabinet->dispensing.test_tickets = 0;
    seek_notch(cabinet, false);
}

const struct page tickets_page = {.title = "tickets/page",
                                  .icon = "service/ticket",
                                  .state_size = sizeof(struct notch_search),
                                  .list = list,
                                  .leave = leave};
