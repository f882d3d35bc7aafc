#include "app/loops/model_dispenser.h"

#define TICKET_TIME (100 * MILLISECOND)
#define NOTCH_TIME (20 * MILLISECOND)

static void advance(struct model_dispenser *model)
{
    model->travel += MILLISECOND;
    const nanos phase = model->travel % TICKET_TIME;
    if (phase != 0 && phase != NOTCH_TIME)
        return;
    model->issued += phase == 0;
    dispenser_edge(&model->dispenser,
                   &(struct device_event){EVENT_KEY, .time = model->now,
                                          .code = model->dispenser.request.notch.code,
                                          .value = phase == 0});
}

struct dispenser_status model_dispenser_run(struct model_dispenser *model,
                                            const struct dispenser_request *request, nanos now)
{
    struct dispenser *dispenser = &model->dispenser;
    dispenser->status.has_notch = true;
    dispenser->status.motor =
        text_equal(request->motor.chars, DEFAULT_MOTOR) ? MOTOR_READY : MOTOR_MISSING;
    dispenser_request(dispenser, request, model->now);
    while (model->now < now && dispenser_update(dispenser, model->now) > 0) {
        model->now += MILLISECOND;
        if (!model->jammed)
            advance(model);
    }
    model->now = MAX(model->now, now);
    return dispenser->status;
}
