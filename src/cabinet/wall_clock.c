#include "cabinet/wall_clock.h"

#include <inttypes.h>
#include <stdlib.h>
#include <time.h>

#include "settings/forms.h"

static const char OFFSET_KEY[] = "clock:offset";

enum { JUMP_SECONDS = 60 };

static int64_t offset(const struct cabinet *cabinet)
{
    const char *kept = ledger_kept(cabinet->parts.ledger, OFFSET_KEY);
    return kept ? strtoll(kept, NULL, 10) : 0;
}

void wall_clock_tick(struct cabinet *cabinet, const struct machine_status *status)
{
    const struct machine_status *before = &cabinet->status;
    const int64_t expected = before->calendar + (status->now - before->now) / SECOND;
    const bool jumped = llabs(status->calendar + offset(cabinet) - expected) > JUMP_SECONDS;
    // The tick on which the store opens brings the offset, and that is no jump.
    if (jumped && cabinet->ticks > 0 &&
        cabinet->tuning.edition == ledger_edition(cabinet->parts.ledger))
        wall_clock_reset(cabinet);

    cabinet->status = *status;
    cabinet->status.calendar += offset(cabinet);
    ledger_set_clock(cabinet->parts.ledger, status->now, cabinet->status.calendar);
}

void wall_clock_set(struct cabinet *cabinet, int64_t calendar)
{
    const int64_t corrected = offset(cabinet) + calendar - cabinet->status.calendar;
    ledger_keep(cabinet->parts.ledger, OFFSET_KEY, text_format("%" PRId64, corrected).chars);
    cabinet->status.calendar = calendar;
}

void wall_clock_reset(struct cabinet *cabinet)
{
    ledger_keep(cabinet->parts.ledger, OFFSET_KEY, NULL);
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
