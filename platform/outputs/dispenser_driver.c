#include "platform/outputs/dispenser_driver.h"

#include "platform/system/clock.h"

void dispenser_driver_init(struct dispenser_driver *driver)
{
    *driver = (struct dispenser_driver){0};
    pthread_mutexattr_t inheriting;
    pthread_mutexattr_init(&inheriting);
    pthread_mutexattr_setprotocol(&inheriting, PTHREAD_PRIO_INHERIT);
    pthread_mutex_init(&driver->lock, &inheriting);
}

void dispenser_driver_finish(struct dispenser_driver *driver)
{
    motor_close(&driver->motor);
    pthread_mutex_destroy(&driver->lock);
}

static bool same_motor(const struct dispenser_request *a, const struct dispenser_request *b)
{
    return text_equal(a->motor.chars, b->motor.chars) && a->motor_inverted == b->motor_inverted;
}

bool dispenser_driver_request(struct dispenser_driver *driver,
                              const struct dispenser_request *request)
{
    pthread_mutex_lock(&driver->lock);
    const bool changed = !same_motor(request, &driver->dispenser.request);
    if (changed)
        motor_close(&driver->motor);
    dispenser_request(&driver->dispenser, request, clock_now());
    pthread_mutex_unlock(&driver->lock);
    return changed;
}

static void drive(struct dispenser_driver *driver)
{
    driver->dispenser.status.motor = driver->motor.state;
    driver->dispenser.status.has_notch = driver->dispenser.request.notch.device != 0;
    motor_run(&driver->motor, dispenser_update(&driver->dispenser, clock_now()));
}

struct dispenser_status dispenser_driver_run(struct dispenser_driver *driver)
{
    pthread_mutex_lock(&driver->lock);
    drive(driver);
    const struct dispenser_status status = driver->dispenser.status;
    pthread_mutex_unlock(&driver->lock);
    return status;
}

void dispenser_driver_edge(void *context, const struct device_event *event)
{
    struct dispenser_driver *driver = context;
    pthread_mutex_lock(&driver->lock);
    if (dispenser_edge(&driver->dispenser, event) && !event->recalled)
        drive(driver);
    pthread_mutex_unlock(&driver->lock);
}

struct text dispenser_driver_open_motor(struct dispenser_driver *driver, const char *folder)
{
    pthread_mutex_lock(&driver->lock);
    const struct dispenser_request request = driver->dispenser.request;
    const bool is_open = driver->motor.state == MOTOR_READY;
    pthread_mutex_unlock(&driver->lock);
    if (is_open)
        return request.motor;

    struct motor motor = motor_open(folder, request.motor.chars, request.motor_inverted);
    pthread_mutex_lock(&driver->lock);
    if (same_motor(&request, &driver->dispenser.request))
        driver->motor = motor;
    else
        motor_close(&motor);
    pthread_mutex_unlock(&driver->lock);
    return request.motor;
}
