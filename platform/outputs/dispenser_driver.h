// Joins the dispenser's logic (dispenser.h) to its motor (motor.h), for the three threads that
// share them. The thread that reads buttons stops the motor at a notch, so no frame can delay that.
#pragma once

#include <pthread.h>

#include "platform/outputs/dispenser.h"
#include "platform/outputs/motor.h"

struct dispenser_driver {
    pthread_mutex_t lock; // over the rest; never held while the motor is opened
    struct dispenser dispenser;
    struct motor motor;
};

void dispenser_driver_init(struct dispenser_driver *driver);

// Stops the motor.
void dispenser_driver_finish(struct dispenser_driver *driver);

// For the frame thread: takes a request without yet acting on it, so that notches can be recalled
// first. Returns true if it names another motor, which must then be opened.
bool dispenser_driver_request(struct dispenser_driver *driver,
                              const struct dispenser_request *request);

// For the frame thread: renews the motor's deadline, or stops it.
struct dispenser_status dispenser_driver_run(struct dispenser_driver *driver);

// For the thread that reads buttons: an `event_sink`, with the driver as its context.
void dispenser_driver_edge(void *context, const struct device_event *event);

// For a thread that may wait: opens the motor in that folder of LEDs, unless it is open. Returns
// its name.
struct text dispenser_driver_open_motor(struct dispenser_driver *driver, const char *folder);
