#include "cabinet/wall_clock.h"

#include <inttypes.h>
#include <stdlib.h>
#include <time.h>

#include "settings/formats.h"

enum { JUMP_SECONDS = 2, HOUR_SECONDS = 60 * 60, DAY_SECONDS = 24 * HOUR_SECONDS };

static int64_t stored(const struct books *books, const char *key)
{
    const char *text = books_kv_get(books, key);
    return text ? strtoll(text, NULL, 10) : 0;
}

static int64_t recall(const struct cabinet *cabinet, const char *key)
{
    return stored(ledger_books(cabinet->parts.ledger), key);
}

static void keep(struct cabinet *cabinet, const char *key, int64_t seconds)
{
    ledger_kv_set(cabinet->parts.ledger, key,
                  seconds ? text_format("%" PRId64, seconds).chars : NULL);
}

// Says whether the machine's clock was put right while the program was not running: by itself it
// carries on from the corrected time, and with the offset it would run backwards or skip days.
static bool was_set_meanwhile(const struct books *books, int64_t machine)
{
    const int64_t offset = stored(books, CLOCK_OFFSET_KEY), seen = stored(books, CLOCK_SEEN_KEY);
    return seen && machine >= seen - JUMP_SECONDS &&
           (machine + offset < seen - JUMP_SECONDS || offset > DAY_SECONDS);
}

int64_t wall_clock_correct(const struct books *books, int64_t machine)
{
    return machine + (was_set_meanwhile(books, machine) ? 0 : stored(books, CLOCK_OFFSET_KEY));
}

// It goes on during a suspend, as the calendar does, so that waking is not taken for a jump.
static nanos uptime(const struct machine_status *status)
{
    return status->now + status->suspended;
}

static bool has_jumped(const struct cabinet *cabinet, const struct machine_status *status)
{
    const struct machine_status *before = &cabinet->status;
    const int64_t expected = before->calendar + (uptime(status) - uptime(before)) / SECOND;
    return llabs(status->calendar + recall(cabinet, CLOCK_OFFSET_KEY) - expected) > JUMP_SECONDS;
}

void wall_clock_tick(struct cabinet *cabinet, const struct machine_status *status)
{
    // The tick on which the store opens brings the offset, and that is no jump.
    const bool opening =
        cabinet->ticks == 0 || cabinet->store_state != ledger_state(cabinet->parts.ledger);
    if (recall(cabinet, CLOCK_OFFSET_KEY) &&
        (opening ? was_set_meanwhile(ledger_books(cabinet->parts.ledger), status->calendar)
                 : has_jumped(cabinet, status)))
        wall_clock_reset(cabinet);

    const int64_t offset = recall(cabinet, CLOCK_OFFSET_KEY);
    cabinet->status = *status;
    cabinet->status.calendar += offset;
    ledger_set_clock(cabinet->parts.ledger, uptime(status), cabinet->status.calendar);
    if (offset && opening)
        cabinet->requests.set_clock = cabinet->status.calendar;
    if (offset && cabinet->status.calendar - recall(cabinet, CLOCK_SEEN_KEY) >= HOUR_SECONDS)
        keep(cabinet, CLOCK_SEEN_KEY, cabinet->status.calendar);
}

void wall_clock_set(struct cabinet *cabinet, int64_t calendar)
{
    keep(cabinet, CLOCK_OFFSET_KEY,
         recall(cabinet, CLOCK_OFFSET_KEY) + calendar - cabinet->status.calendar);
    keep(cabinet, CLOCK_SEEN_KEY, calendar);
    cabinet->status.calendar = cabinet->requests.set_clock = calendar;
}

void wall_clock_reset(struct cabinet *cabinet)
{
    keep(cabinet, CLOCK_OFFSET_KEY, 0);
    keep(cabinet, CLOCK_SEEN_KEY, 0);
}

bool wall_clock_is_within(const struct cabinet *cabinet, const char *hours)
{
    struct daily_hours span;
    struct error error;
    if (!form_parse_hours(hours, &span, &error) || span.from == span.until ||
        !calendar_moment(cabinet->status.calendar).date)
        return false;
    struct tm local;
    localtime_r(&(time_t){(time_t)cabinet->status.calendar}, &local);
    const int minute = local.tm_hour * 60 + local.tm_min;
    return wrap(minute - span.from, MINUTES_PER_DAY) <
           wrap(span.until - span.from, MINUTES_PER_DAY);
}
