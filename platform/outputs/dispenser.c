#include "platform/outputs/dispenser.h"

// A notch follows at least this much paper. Anything shorter is the sensor bouncing.
#define BOUNCE_TIME (2 * MILLISECOND)

// Paper that moves this long after the motor has stopped is still the motor's doing.
#define COAST_TIME (500 * MILLISECOND)

static void end_stall(struct dispenser *dispenser)
{
    dispenser->status.stalled = false;
    dispenser->run_time = dispenser->refilled_at = 0;
}

void dispenser_request(struct dispenser *dispenser, const struct dispenser_request *request,
                       nanos now)
{
    if (request->attempt != dispenser->status.attempt)
        end_stall(dispenser);
    dispenser->status.attempt = request->attempt;
    dispenser->request = *request;
    dispenser->requested_at = now;
}

// A time from another epoch is far outside this one's, and all of this one's notches are newer.
static bool is_unbooked(const struct dispenser *dispenser, nanos time)
{
    const struct dispenser_request *request = &dispenser->request;
    if (request->recall_after < 0)
        return false;
    const int64_t booked = request->recall_after - request->notch.epoch;
    return time / MICROSECOND > booked || booked > dispenser->requested_at / MICROSECOND;
}

bool dispenser_edge(struct dispenser *dispenser, const struct device_event *event)
{
    const struct notch_input *input = &dispenser->request.notch;
    struct dispenser_status *status = &dispenser->status;
    // An edge can be recalled twice.
    if (event->type != EVENT_KEY || event->code != input->code || event->time <= dispenser->edge_at)
        return false;
    const bool bounced = event->time - dispenser->edge_at < BOUNCE_TIME;
    dispenser->edge_at = event->time;
    if (status->stalled)
        dispenser->refilled_at = event->time;
    if (bounced || (event->value != 0) == input->inverted ||
        (event->recalled && !is_unbooked(dispenser, event->time)))
        return false;

    status->notch_time = input->epoch + event->time / MICROSECOND;
    if (event->recalled || event->time < dispenser->deadline + COAST_TIME) {
        dispenser->notch_times[status->fed++ % UNSAVED_NOTCHES_MAX] = event->time;
        dispenser->run_time = 0;
    } else {
        status->stray++;
    }
    return true;
}

// Returns zero if the motor has no reason to run.
static nanos wanted_deadline(const struct dispenser *dispenser)
{
    const struct dispenser_status *status = &dispenser->status;
    const struct dispenser_request *request = &dispenser->request;
    const int64_t unsaved = status->fed - request->saved;
    if (status->motor != MOTOR_READY || status->stalled || status->fed >= request->until ||
        unsaved > UNSAVED_NOTCHES_MAX)
        return 0;
    const nanos deadline = dispenser->requested_at + MOTOR_TIMEOUT;
    const nanos oldest_unsaved = dispenser->notch_times[request->saved % UNSAVED_NOTCHES_MAX];
    return unsaved > 0 ? MIN(deadline, oldest_unsaved + UNSAVED_TIMEOUT) : deadline;
}

nanos dispenser_update(struct dispenser *dispenser, nanos now)
{
    dispenser->run_time += MAX(MIN(now, dispenser->deadline) - dispenser->updated_at, 0);
    dispenser->updated_at = now;
    dispenser->status.stalled |= dispenser->run_time >= STALL_TIME;
    if (dispenser->refilled_at && now - dispenser->refilled_at >= REFILL_TIME)
        end_stall(dispenser);

    const nanos wanted = wanted_deadline(dispenser);
    dispenser->deadline = wanted > now ? wanted : MIN(dispenser->deadline, now);
    return MAX(dispenser->deadline - now, 0);
}
