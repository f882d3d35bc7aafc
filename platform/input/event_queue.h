// Carries events from the threads that read devices to the frame thread, which never waits for it.
#pragma once

#include <pthread.h>

#include "base/queue.h"
#include "types/device_event.h"

struct event_queue {
    struct queue items;
    pthread_mutex_t posting;
};

void event_queue_init(struct event_queue *queue);
void event_queue_finish(struct event_queue *queue);

// An `event_sink`. It copies the event's `info`.
void event_queue_post(void *context, const struct device_event *event);

// Passes on all that has been posted, oldest first. Only one thread may call it.
void event_queue_drain(struct event_queue *queue, event_sink *sink, void *context);
