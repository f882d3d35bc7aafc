#include "cabinet/dispensing.h"

#include "cabinet/scene.h"
#include "controls/controls.h"

// It is longer than the ledger waits before it calls the disk slow, so no unsaved win is paid.
enum { RESULT_TICKS = TICKS_FROM_MS(1500) };

// An output takes a moment to open, and a disk may hesitate.
enum { TROUBLE_SHOWN_AFTER_TICKS = 3 * TICKS_PER_SECOND };

int64_t dispensing_owed(const struct cabinet *cabinet)
{
    return tickets_owed(&ledger_books(cabinet->parts.ledger)->money);
}

bool dispensing_needs_attendant(const struct cabinet *cabinet)
{
    return *cabinet->status.faults[PART_TICKETS].chars && dispensing_owed(cabinet) > 0;
}

void dispensing_await_result(struct cabinet *cabinet)
{
    cabinet->dispensing.start_tick = cabinet->ticks + RESULT_TICKS;
    cabinet->requests.paying_tickets =
        cabinet->settings.tickets.enabled && dispensing_owed(cabinet) > 0;
    dispensing_retry(cabinet);
}

void dispensing_retry(struct cabinet *cabinet)
{
    cabinet->requests.dispenser.attempt++;
}

static void book_notches(struct cabinet *cabinet)
{
    struct dispensing *dispensing = &cabinet->dispensing;
    const struct dispenser_status *status = &cabinet->status.dispenser;
    const int fed = (int)(status->fed - dispensing->fed);
    const int paid = (int)MIN(fed, dispensing_owed(cabinet));
    const int tested = MIN(fed - paid, dispensing->test_tickets);
    const struct dispensed tickets = {fed - tested, tested,
                                      (int)(status->stray - dispensing->stray)};
    if (!fed && !tickets.stray)
        return;
    dispensing->entry = ledger_dispense(cabinet->parts.ledger, tickets, status->notch_time);
    dispensing->fed = status->fed;
    dispensing->stray = status->stray;
    dispensing->test_tickets -= tested;
    dispensing->paid += paid;
    if (!fed)
        return;
    dispensing->paid_tick = cabinet->ticks;
    if (!cabinet->requests.in_play)
        scene_sound(cabinet, "tickets/paid");
}

// Returns the name of the words for what keeps the motor from running, or NULL.
static const char *find_trouble(const struct cabinet *cabinet)
{
    static const char *const motor_words[] = {
        [MOTOR_MISSING] = "tickets/motor-missing",
        [MOTOR_DENIED] = "tickets/motor-denied",
        [MOTOR_NO_TIMER] = "tickets/motor-no-timer",
        [MOTOR_NOT_AT_REST] = "tickets/motor-not-at-rest",
    };
    const struct dispenser_status *status = &cabinet->status.dispenser;
    const enum disk_condition disk = ledger_disk(cabinet->parts.ledger).condition;
    if (status->motor != MOTOR_READY)
        return motor_words[status->motor];
    if (!status->has_notch)
        return "tickets/no-notch";
    // A debt that stayed on the disk would be paid again at every start.
    return disk == DISK_WELL || disk == DISK_IN_RAM ? NULL : "tickets/unsaved";
}

static void report_fault(struct cabinet *cabinet, const char *trouble)
{
    struct dispensing *dispensing = &cabinet->dispensing;
    const struct dispenser_status *status = &cabinet->status.dispenser;
    dispensing->trouble_ticks =
        trouble ? MIN(dispensing->trouble_ticks + 1, TROUBLE_SHOWN_AFTER_TICKS) : 0;
    const char *words = NULL;
    if (dispensing->trouble_ticks == TROUBLE_SHOWN_AFTER_TICKS)
        words = trouble;
    else if (!trouble && status->stalled &&
             status->attempt == cabinet->requests.dispenser.attempt &&
             (dispensing_owed(cabinet) > 0 || dispensing->test_tickets > 0))
        words = "tickets/stalled";
    if (words)
        cabinet->status.faults[PART_TICKETS] =
            text_fill(scene_word(cabinet, words), cabinet->settings.tickets.motor.chars, NULL);
}

static void log_payout(struct cabinet *cabinet)
{
    struct dispensing *dispensing = &cabinet->dispensing;
    const int64_t owed = dispensing_owed(cabinet);
    const bool goes_on = owed > 0 && (cabinet->ticks < dispensing->start_tick ||
                                      !dispensing_needs_attendant(cabinet));
    if (goes_on || !(cabinet->requests.paying_tickets || dispensing->paid) ||
        !ledger_is_settled(cabinet->parts.ledger)) {
        cabinet->requests.paying_tickets |= goes_on;
        return;
    }
    scene_log(cabinet, (struct log_event){LOG_TICKETS, .tickets = {dispensing->paid, (int)owed}});
    cabinet->requests.paying_tickets = false;
    dispensing->paid = 0;
}

// Notches from before the notch input was first watched belong to an earlier process's payout, if
// the books still owe tickets. After that they can only be presses of some other key.
static void name_notch(struct cabinet *cabinet)
{
    struct dispensing *dispensing = &cabinet->dispensing;
    struct dispenser_request *request = &cabinet->requests.dispenser;
    dispensing->may_recall &= dispensing_owed(cabinet) > 0 && !dispensing->seeking_notch &&
                              !cabinet->status.dispenser.has_notch;
    request->recall_after =
        dispensing->may_recall ? ledger_books(cabinet->parts.ledger)->notch_time : -1;
    request->notch = dispensing->seeking_notch ? (struct notch_input){0}
                                               : controls_notch(cabinet->parts.controls);
    request->notch.inverted = cabinet->settings.tickets.notch_inverted;
}

void dispensing_tick(struct cabinet *cabinet)
{
    struct dispensing *dispensing = &cabinet->dispensing;
    struct dispenser_request *request = &cabinet->requests.dispenser;
    struct ledger *ledger = cabinet->parts.ledger;
    const struct settings *settings = &cabinet->settings;
    if (cabinet->store_state < STORE_EMPTY)
        return;
    book_notches(cabinet);
    if (ledger_has_saved(ledger, dispensing->entry))
        request->saved = dispensing->fed;
    request->until = dispensing->fed;
    if (!settings->tickets.enabled) {
        *request = (struct dispenser_request){.saved = request->saved, .attempt = request->attempt};
        dispensing->may_recall = cabinet->requests.paying_tickets = false;
        return;
    }
    // Booking none makes the audits list them.
    if (!tickets_are_booked(&ledger_books(ledger)->money))
        ledger_dispense(ledger, (struct dispensed){0}, ledger_books(ledger)->notch_time);

    request->motor = settings->tickets.motor;
    request->motor_inverted = settings->tickets.motor_inverted;
    name_notch(cabinet);
    const char *trouble = find_trouble(cabinet);
    if (dispensing->seeking_notch)
        request->until++;
    else if (!trouble && cabinet->ticks >= dispensing->start_tick &&
             cabinet->handover.exit == EXIT_NONE)
        request->until += dispensing_owed(cabinet) + dispensing->test_tickets;
    if (!dispensing->seeking_notch)
        report_fault(cabinet, trouble);
    log_payout(cabinet);
}
